"""The end of a hand: who shows, who wins each pot, and payment."""

from .cards import UNKNOWN
from .errors import Refusal, UnknownCards
from .events import Ended, FinalStack, Mucked, Share, Shown, Won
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
            _turn_over(hand, player, at)


def may_show(state: Hand) -> int | None:
    """The seat that won this hand uncalled and has not shown, if any."""
    winner, *callers = state.live()
    return winner.seat if state.finished and not callers and not winner.shown else None


def show(state: Hand, seat: int, *, at: int) -> Step | Refusal:
    """Turn over a hand that won uncalled. `state` is left as it was."""
    if seat != may_show(state):
        return Refusal.because("cannot_show")
    hand = state.copy()
    _turn_over(hand, hand.player(seat), at)
    return Step(hand, hand.events[len(state.events) :])


def pay_out(hand: Hand, at: int) -> None:
    """Award each pot on its own (WSOP 74), and end the hand."""
    whole_pots = pots(hand)
    for run, board in enumerate(hand.boards):
        for number, pot in enumerate(whole_pots):
            if amount := split(pot.amount, len(hand.boards))[run]:  # A pot of one chip has no second half.
                shares = _pay(_winners(hand, pot, board), amount, board)
                hand.events.append(Won(number, amount, pot.seats, shares, run, at=at))
    hand.dead_money = 0
    for player in hand.players:
        player.in_pot = 0
    hand.finished = True
    stacks = [FinalStack(entrant.seat, hand.player(entrant.seat).stack) for entrant in hand.setup.entrants]
    hand.events.append(Ended(stacks, at=at))


def _turn_over(hand: Hand, player: Player, at: int) -> None:
    player.shown = True
    hand.events.append(Shown(player.seat, player.cards, at=at))


def _pay(winners: list[Player], amount: int, board: list[str]) -> list[Share]:
    shares = []
    for winner, part in zip(winners, split(amount, len(winners)), strict=True):
        winner.stack += part
        winner.won += part
        shares.append(_share(winner, part, board))
    return shares


def _mucks_beaten_hand(hand: Hand, player: Player) -> bool:
    if not hand.setup.stakes.muck_beaten:
        return False
    live = hand.live()
    if not all(other.stack for other in live):
        return False  # WSOP 70: with someone all-in, every hand is shown.
    shown = [_strength(other, hand.board) for other in live if other.shown]
    # A viewer's history lacks a hand's cards only when it was not shown.
    return bool(shown) and (UNKNOWN in player.cards or _strength(player, hand.board) < max(shown))


def _winners(hand: Hand, pot: Pot, board: list[str]) -> list[Player]:
    contenders = [player for player in map(hand.player, pot.seats) if not player.mucked]
    if not contenders and hand.setup.recorded:
        # The pot was theirs as soon as the others had given it up.
        return [hand.player(max(pot.seats, key=hand.setup.recorded.concede.index))]
    if len(contenders) == 1:
        return contenders
    best = max(_strength(player, board) for player in contenders)
    return [player for player in contenders if _strength(player, board) == best]


def _strength(player: Player, board: list[str]) -> int:
    cards = player.cards + board
    if UNKNOWN in cards:
        raise UnknownCards("the showdown depends on cards that are not known")
    return rank(cards)


def _share(winner: Player, amount: int, board: list[str]) -> Share:
    cards = winner.cards + board
    if not winner.shown or UNKNOWN in cards:
        return Share(winner.seat, amount)
    return Share(winner.seat, amount, describe(cards), best_five(cards))
