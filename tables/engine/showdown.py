"""The end of a hand: who shows, who wins each pot, and payment."""

from collections.abc import Iterator

from . import rituals
from .cards import UNKNOWN
from .errors import Refusal, UnknownCards
from .events import Ended, FinalStack, Half, Mucked, Share, Shown, Won
from .lows import low_rank, made_low
from .names import english_name
from .pots import Pot, pots, split
from .ranking import best_five, describe, rank
from .state import Hand, Player, Step


def show_hands(hand: Hand, at: int) -> None:
    """Turn over the live hands: the street's last aggressor first, else from the button's left (WSOP 72)."""
    live = hand.live()
    first = next((place for place, player in enumerate(live) if player.seat == hand.aggressor), 0)
    conceding = hand.setup.recorded.concede if hand.setup.recorded else ()
    for player in live[first:] + live[:first]:
        if player.shown or player.mucked:
            continue
        if player.seat in conceding or _mucks_beaten_hand(hand, player):
            player.mucked = True
            hand.events.append(Mucked(player.seat, at=at))
        else:
            player.shown = True
            hand.events.append(Shown(player.seat, player.cards, at=at))


def may_show(state: Hand) -> int | None:
    """The seat that won this hand uncalled and has not shown, if any."""
    winner, *callers = state.live()
    return winner.seat if state.finished and not callers and not winner.shown else None


def show(state: Hand, seat: int, *, at: int) -> Step | Refusal:
    """Turn over a hand that won uncalled, and no other: `show_cards` does that. `state` is left as it was."""
    return rituals.show_cards(state, seat, at=at) if seat == may_show(state) else Refusal.because("cannot_show")


def pay_out(hand: Hand, at: int) -> None:
    """Award each pot on its own (WSOP 74): between the boards, then high and low, then those who tie. End the hand."""
    whole_pots = pots(hand)
    boards = hand.boards if len(hand.live()) > 1 else [hand.board]
    for run, board in enumerate(boards):
        for number, pot in enumerate(whole_pots):
            for half, winners, amount in _awards(hand, pot, board, split(pot.amount, len(boards))[run]):
                if amount:  # A pot of one chip has no second half.
                    shares = _pay(hand, winners, amount, board, half)
                    hand.events.append(Won(number, amount, pot.seats, shares, run, half, at=at))
    hand.dead_money = 0
    for player in hand.players:
        player.in_pot = 0
    hand.finished = True
    stacks = [FinalStack(entrant.seat, hand.player(entrant.seat).stack) for entrant in hand.setup.entrants]
    hand.events.append(Ended(stacks, at=at))
    rituals.follow_the_end(hand, at)


def _awards(hand: Hand, pot: Pot, board: list[str], amount: int) -> Iterator[tuple[Half | None, list[Player], int]]:
    contenders = [player for player in map(hand.player, pot.seats) if not player.mucked]
    if not contenders and hand.setup.recorded:
        # The pot was theirs as soon as the others had given it up.
        contenders = [hand.player(max(pot.seats, key=hand.setup.recorded.concede.index))]
    if len(contenders) == 1:
        yield None, contenders, amount
    elif lows := _best(hand, contenders, board, Half.LOW):
        for_high, for_low = split(amount, 2)
        yield Half.HIGH, _best(hand, contenders, board, Half.HIGH), for_high
        yield Half.LOW, lows, for_low
    else:
        yield None, _best(hand, contenders, board, Half.HIGH), amount


def _best(hand: Hand, players: list[Player], board: list[str], half: Half) -> list[Player]:
    """Nobody, if none of them has a low."""
    strengths = [_strength(hand, player, board, half) for player in players]
    return [player for player, strength in zip(players, strengths, strict=True) if 0 < strength == max(strengths)]


def _strength(hand: Hand, player: Player, board: list[str], half: Half) -> int:
    if UNKNOWN in player.cards or UNKNOWN in board:
        raise UnknownCards("the showdown depends on cards that are not known")
    if half == Half.LOW:
        return low_rank(hand.setup.variant.low(player.cards, board) or ())
    return rank(hand.setup.variant.high(player.cards, board))


def _pay(hand: Hand, winners: list[Player], amount: int, board: list[str], half: Half | None) -> list[Share]:
    shares = []
    for winner, part in zip(winners, split(amount, len(winners)), strict=True):
        winner.stack += part
        winner.won += part
        shares.append(_share(hand, winner, part, board, half))
    return shares


def _share(hand: Hand, winner: Player, amount: int, board: list[str], half: Half | None) -> Share:
    if not winner.shown or UNKNOWN in winner.cards + board:
        return Share(winner.seat, amount)
    if half == Half.LOW:
        low = hand.setup.variant.low(winner.cards, board)
        return Share(winner.seat, amount, english_name(made_low(low)), low, low=True)
    cards = hand.setup.variant.high(winner.cards, board)
    return Share(winner.seat, amount, describe(cards), best_five(cards))


def _mucks_beaten_hand(hand: Hand, player: Player) -> bool:
    """A hand is beaten only if it can share in nothing: on no board, and neither high nor low."""
    if not hand.setup.stakes.muck_beaten:
        return False
    live = hand.live()
    if not all(other.stack for other in live):
        return False  # WSOP 70: with someone all-in, every hand is shown.
    if not (shown := [other for other in live if other.shown]):
        return False
    # A viewer's history lacks a hand's cards only when it was not shown.
    return UNKNOWN in player.cards or not any(
        player in _best(hand, [*shown, player], board, half) for board in hand.boards for half in Half
    )
