"""One street's betting: whose turn it is, what they may do, and what that changes."""

from msgspec import Struct

from .errors import Refusal
from .events import Act, Acted, Action, Street
from .setup import Limit
from .state import Hand, Player


class Options(Struct, frozen=True, omit_defaults=True):
    """What the player to act may do besides folding. Amounts are their total for the street.

    They may check when `call_to` equals their bet. The raise fields are None when they may not bet or raise.
    """

    call_to: int
    min_raise_to: int | None = None
    max_raise_to: int | None = None


def options(state: Hand) -> Options | None:
    """What is legal now. Both the buttons and the validation come from here."""
    if state.to_act is None:
        return None
    player = state.player(state.to_act)
    everything = player.bet + player.stack
    call_to = min(_bet_to_match(state, player), everything)
    if everything <= state.current_bet or not _may_raise(state, player):
        return Options(call_to)
    least, most = _raise_range(state, player)
    if state.setup.recorded and _could_be_called(state, player):
        # Poker Now allows less than the minimum, if that puts every opponent all-in.
        least = min(least, max(other.bet + other.stack for other in state.live() if other is not player))
    return Options(call_to, min(least, everything), min(most or everything, everything))


def call_to(state: Hand, seat: int) -> int | None:
    """What a call would come to if it were this seat's turn. None if they have nothing left to decide."""
    player = state.player(seat)
    if state.finished or state.asking or player.folded or not player.stack:
        return None
    return min(_bet_to_match(state, player), player.bet + player.stack)


def default_action(state: Hand) -> Action:
    """What a timeout does: check if that is free, else fold (TDA 29)."""
    allowed = options(state)
    if allowed is None or state.to_act is None:
        raise ValueError("nobody is to act")
    return Action.CHECK if allowed.call_to == state.player(state.to_act).bet else Action.FOLD


def refusal(hand: Hand, player: Player, act: Act, allowed: Options) -> Refusal | None:
    """Why the player to act may not do this, if they may not."""
    to_call = allowed.call_to - player.bet
    match act.action:
        case Action.FOLD:
            return None
        case Action.CHECK:
            return Refusal.because("cannot_check", to_call) if to_call else None
        case Action.CALL:
            return None if to_call else Refusal.because("nothing_to_call")
        case Action.RAISE:
            return _raise_refusal(hand, act.to, allowed)
    return Refusal.because("no_such_action")


def _raise_refusal(hand: Hand, to: int | None, allowed: Options) -> Refusal | None:
    if allowed.min_raise_to is None or allowed.max_raise_to is None:
        return Refusal.because("cannot_raise")
    if type(to) is not int:
        return Refusal.because("bet_not_whole")
    if to < allowed.min_raise_to:
        return Refusal.because("raise_too_small" if hand.current_bet else "bet_too_small", allowed.min_raise_to)
    if to > allowed.max_raise_to:
        return Refusal.because("raise_too_large" if hand.current_bet else "bet_too_large", allowed.max_raise_to)
    return None


def apply(hand: Hand, player: Player, act: Act, allowed: Options) -> None:
    """Carry out an action that `refusal` let through."""
    action = act.action
    added, opening = 0, False
    if action == Action.FOLD:
        player.folded = True
    elif action == Action.RAISE and act.to is not None:
        added, opening = player.put_in(act.to - player.bet), not hand.current_bet
        _lift_bet(hand, act.to)
        hand.aggressor = player.seat
    else:
        added = player.put_in(allowed.call_to - player.bet)
    player.bet += added
    player.acted_at = hand.current_bet
    player.last_action, player.opening = action, opening
    hand.events.append(
        Acted(player.seat, action, added, player.bet, not player.stack, act.cause, opening, act.offline, at=act.at)
    )


def open_betting(hand: Hand) -> None:
    """Begin the street's betting. Before the flop a full big blind is the first bet, even if short (LA 150)."""
    stakes = hand.setup.stakes
    preflop = hand.street == Street.PREFLOP
    hand.current_bet = hand.full_bet = stakes.big_blind if preflop else 0
    hand.bet_count = 1 if preflop else 0
    if preflop and hand.setup.straddled_by is not None:
        # A straddle is a bigger blind, so a raise must double it (Robert's Rules 14). In fixed-limit it is a bet.
        hand.current_bet = hand.full_bet = stakes.straddle
        hand.bet_count = 2
    hand.aggressor = None
    if stakes.limit != Limit.FIXED_LIMIT:
        hand.increment = max(stakes.min_bet or stakes.big_blind, hand.current_bet)
    elif preflop or hand.street == Street.FLOP:
        hand.increment = stakes.small_bet or stakes.big_blind
    else:
        hand.increment = stakes.big_bet or 2 * (stakes.small_bet or stakes.big_blind)
    for player in hand.players:
        player.acted_at = player.last_action = None
        player.opening = False


def next_to_act(hand: Hand, after: Player) -> int | None:
    """The first seat to the left of `after` with a choice to make, or None when the street's betting is over."""
    if hand.setup.bomb_pot and hand.street == Street.PREFLOP:
        return None
    start = hand.players.index(after) + 1
    for player in hand.players[start:] + hand.players[:start]:
        if player.folded or not player.stack:
            continue
        if player.bet < _bet_to_match(hand, player) or (player.acted_at is None and _could_be_called(hand, player)):
            return player.seat
    return None


def _bet_to_match(hand: Hand, player: Player) -> int:
    """The current bet; but the last player with chips need only match the largest bet still in the hand."""
    largest = player.bet
    for other in hand.players:
        if other is not player and not other.folded:
            if other.stack:
                return hand.current_bet
            largest = max(largest, other.bet)
    return largest


def _could_be_called(hand: Hand, player: Player) -> bool:
    """Whether any opponent could put in more than the current bet."""
    for other in hand.players:
        if other is not player and not other.folded and other.bet + other.stack > hand.current_bet:
            return True
    return False


def _may_raise(hand: Hand, player: Player) -> bool:
    stakes = hand.setup.stakes
    if hand.setup.recorded is None and not _could_be_called(hand, player):
        return False
    if stakes.limit == Limit.FIXED_LIMIT and stakes.cap is not None and hand.bet_count >= stakes.cap:
        return False
    # TDA 47: betting reopens for each player on their own, and several short all-ins can add up to do it.
    return player.acted_at is None or _counts_as_full(hand, hand.current_bet - player.acted_at)


def _counts_as_full(hand: Hand, added: int) -> bool:
    """A full increment or, in fixed-limit, half of one (LA 129)."""
    return (2 * added if hand.setup.stakes.limit == Limit.FIXED_LIMIT else added) >= hand.increment


def _raise_range(hand: Hand, player: Player) -> tuple[int, int | None]:
    """The least and the most that a full raise can be to, whatever the player's stack."""
    limit = hand.setup.stakes.limit
    least = hand.current_bet + hand.increment
    if limit == Limit.NO_LIMIT:
        return least, None
    if limit == Limit.FIXED_LIMIT:
        return hand.full_bet + hand.increment, hand.full_bet + hand.increment
    pot_after_call = hand.pot + sum(other.bet for other in hand.players) + hand.current_bet - player.bet
    if hand.street == Street.PREFLOP:
        pot_after_call += hand.blinds_short  # TDA 54
    return least, max(least, hand.current_bet + pot_after_call)


def _lift_bet(hand: Hand, to: int) -> None:
    if hand.setup.stakes.limit != Limit.FIXED_LIMIT:
        # TDA 43: a short all-in lifts the call, not the increment.
        hand.increment = max(hand.increment, to - hand.current_bet)
    elif _counts_as_full(hand, to - hand.full_bet):
        hand.full_bet = to
        hand.bet_count += 1
    hand.current_bet = to
