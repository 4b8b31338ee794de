"""How a bot plays: a pure function of the view that a person in its seat would get."""

import math
import random
from statistics import fmean
from typing import Any, NamedTuple

from tables.bots.spot import Spot
from tables.bots.strength import low_outs, low_strength, made_strength, outs, starting_percentile
from tables.bots.temperament import Temperament, temperament_of

PUSH_OR_FOLD_BLINDS = 10
# A bet of this share of the stack would leave too little behind to fold, so it all goes in.
COMMITTED = 0.6
CHANCE_PER_OUT = 1 / 46


class Decision(NamedTuple):
    """The `action` and `to` of an `act` message."""

    action: str
    to: int | None = None


class Claim(NamedTuple):
    """A share of the pot that is won by itself, such as one board's low, and how strong a hand is for it."""

    share: float
    strength: float


def decide(view: dict[str, Any], rng: random.Random) -> Decision:
    """Choose a legal action from a `state` message whose `you.options` is set."""
    spot = Spot.from_view(view)
    temperament = temperament_of(spot.name)
    if spot.board:
        return _after_the_flop(spot, temperament, rng)
    if spot.call_to > spot.big_blind and spot.to_call:  # A straddler with nothing to call has the option.
        return _facing_a_raise(spot, temperament, rng)
    if spot.effective_stack <= PUSH_OR_FOLD_BLINDS * spot.big_blind:
        return _push_or_fold(spot, temperament)
    return _open(spot, temperament, rng)


def _opening_range(spot: Spot, temperament: Temperament) -> float:
    """The share of hands worth playing in an unraised pot: it widens as the players ahead fold."""
    return temperament.looseness * (0.07 + 0.6 / spot.opponents) * (1 if spot.behind else 1.2)


def _open(spot: Spot, temperament: Temperament, rng: random.Random) -> Decision:
    hand, playable = starting_percentile(spot.cards, spot.variant), _opening_range(spot, temperament)
    limpers = max(0, spot.callers - 1)
    if hand < 0.04 or (hand < playable / (1 + limpers / 2) and rng.random() < temperament.aggression):
        return _raise(spot, spot.big_blind * (rng.choice((2.5, 3)) + limpers))
    return _call(spot) if hand < playable * (1.5 if spot.pot_odds < 0.2 else 1) else _give_up(spot)


def _push_or_fold(spot: Spot, temperament: Temperament) -> Decision:
    desperation = math.sqrt(PUSH_OR_FOLD_BLINDS * spot.big_blind / spot.effective_stack)
    if starting_percentile(spot.cards, spot.variant) < 0.8 * desperation * _opening_range(spot, temperament):
        return _raise(spot, spot.all_in_to)
    return _call(spot) if spot.pot_odds < 0.15 else _give_up(spot)


def _raiser_range(spot: Spot) -> float:
    """The share of hands that would make this raise: fewer for a bigger one, and fewer at a fuller table."""
    blinds = spot.call_to / spot.big_blind
    if spot.facing_all_in:
        return min(1, (0.15 + 1 / spot.dealt_in) * math.sqrt(PUSH_OR_FOLD_BLINDS / blinds))
    return max(0.06, (0.3 + 1.4 / spot.dealt_in) / math.pow(blinds, 0.7))


def _facing_a_raise(spot: Spot, temperament: Temperament, rng: random.Random) -> Decision:
    hand = starting_percentile(spot.cards, spot.variant)
    raiser_range = _raiser_range(spot)
    # A better price is worth a worse hand.
    playable = raiser_range * math.sqrt(temperament.looseness) * (0.33 / spot.pot_odds) ** 1.5
    for_value = hand < 0.01 or (hand < raiser_range / 5 and rng.random() < temperament.aggression)
    as_bluff = hand < playable and spot.call_to < spot.effective_stack / 15 and rng.random() < temperament.bluffing / 3
    if for_value or as_bluff:
        return _raise(spot, spot.call_to * (2 + spot.callers))
    if hand >= playable:
        return _give_up(spot)
    return _raise(spot, spot.all_in_to) if spot.call_to > spot.all_in_to / 3 else _call(spot)


def _claims(spot: Spot, board: tuple[str, ...], rng: random.Random) -> list[Claim]:
    """Weighed apart, since a lock on half of the pot is worth more than a middling hand for all of it."""
    high = made_strength(spot.cards, board, rng, spot.variant)
    low = low_strength(spot.cards, board, rng, spot.variant)
    strengths = [high] if low is None else [high, low]
    return [Claim(1 / len(spot.boards) / len(strengths), strength) for strength in strengths]


def _outs(spot: Spot, board: tuple[str, ...]) -> float:
    """A low wins half at most."""
    return outs(spot.cards, board, spot.variant) + low_outs(spot.cards, board, spot.variant) / 2


def _after_the_flop(spot: Spot, temperament: Temperament, rng: random.Random) -> Decision:
    claims = [claim for board in spot.boards for claim in _claims(spot, board, rng)]
    strength = sum(claim.share * claim.strength for claim in claims)
    cards_to_come = 5 - len(spot.board) if spot.call_to == spot.all_in_to else 1
    draw = fmean(_outs(spot, board) for board in spot.boards) * CHANCE_PER_OUT * cards_to_come
    # Someone who bets holds better than random cards, the more so the bigger the bet, or if it is a raise.
    pressure = 4 * spot.pot_odds + (1.5 if spot.bet else 0)
    ahead = sum(claim.share * claim.strength ** (1 + 0.7 * (spot.opponents - 1) + pressure) for claim in claims)
    if spot.to_call:
        return _facing_a_bet(spot, temperament, rng, ahead=ahead, draw=draw)

    if ahead > 0.68:
        eagerness = 1.0 if len(spot.board) == 5 and not spot.behind else temperament.aggression
    elif draw > 0.15:
        eagerness = temperament.aggression / 2
    elif strength < 0.45:
        eagerness = temperament.bluffing / spot.opponents * (0.7 if spot.behind else 1.3)
    else:
        eagerness = 0  # A middling hand wants a cheap showdown.
    # Bluffs and value bets come in the same sizes, so that the size gives nothing away.
    return _raise(spot, spot.pot * rng.choice((0.5, 0.66, 0.75))) if rng.random() < eagerness else _call(spot)


def _facing_a_bet(spot: Spot, temperament: Temperament, rng: random.Random, *, ahead: float, draw: float) -> Decision:
    for_value = ahead > 0.85 and rng.random() < temperament.aggression
    as_bluff = draw > 0.15 and not spot.bet and rng.random() < temperament.bluffing
    if for_value or as_bluff:
        return _raise(spot, spot.call_to + 0.7 * (spot.pot + spot.to_call))
    # A draw that comes in wins later bets too.
    chances = ahead + (1 - ahead) * draw * 1.3
    return _call(spot) if chances + temperament.curiosity > spot.pot_odds else _give_up(spot)


def _raise(spot: Spot, wanted: float) -> Decision:
    """Raise to the legal amount nearest a round `wanted`, or call where no raise is allowed."""
    if spot.min_raise_to is None or spot.max_raise_to is None:
        return _call(spot)
    to = spot.all_in_to if wanted >= COMMITTED * spot.all_in_to else _round_bet(wanted, spot.small_blind or 1)
    return Decision("raise", max(spot.min_raise_to, min(to, spot.max_raise_to)))


def _round_bet(amount: float, small_blind: int) -> int:
    """What a person would say: whole small blinds, and two significant digits once the bet is large."""
    chip = small_blind if amount < 20 * small_blind else 10 ** max(0, len(str(int(amount))) - 2)
    return int(round(amount / chip) * chip)


def _call(spot: Spot) -> Decision:
    return Decision("call" if spot.to_call else "check")


def _give_up(spot: Spot) -> Decision:
    return Decision("fold" if spot.to_call else "check")
