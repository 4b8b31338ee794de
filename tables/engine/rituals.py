"""What players may do from a hand's end until the next deal: show cards, hunt the rabbit, collect the 7-2 bounty.

Each function that takes a `state` leaves it as it was.
"""

from collections.abc import Collection, Sequence

from . import boards
from .cards import BOARD_CARDS
from .errors import Refusal
from .events import NOBODY, Bounty, Payment, Rabbit, Shown, Won
from .state import Hand, Player, Step


def show_cards(state: Hand, seat: int, cards: Sequence[str] | None = None, *, at: int) -> Step | Refusal:
    """Turn over these cards, or all, of anyone who was dealt in. A bounty that this earns is collected apart."""
    if not state.finished:
        return Refusal.because("hand_not_over")
    if refusal := _not_theirs(state, seat, cards):
        return refusal
    hand = state.copy()
    _expose(hand, hand.player(seat), cards, at)
    return Step.since(state, hand) if len(hand.events) > len(state.events) else Refusal.because("already_shown")


def plan_to_show(state: Hand, seat: int, cards: Sequence[str] | None = None) -> Hand | Refusal:
    """Choose the cards to show as soon as the hand is over. None of them takes the choice back."""
    if state.finished:
        return Refusal.because("hand_is_over")
    if refusal := _not_theirs(state, seat, cards):
        return refusal
    hand = state.copy()
    chosen = [card for card in hand.player(seat).cards if cards is None or card in cards]
    hand.will_show = {each: plan for each, plan in {**hand.will_show, seat: chosen}.items() if plan}
    return hand


def may_hunt(state: Hand) -> bool:
    """Whether there are board cards that would have come, and have not been turned over."""
    return state.finished and len(state.board) < BOARD_CARDS and not state.rabbits


def hunt_rabbit(state: Hand, seat: int, *, at: int) -> Step | Refusal:
    if not state.finished:
        return Refusal.because("hand_not_over")
    unnamed = seat == NOBODY and state.setup.recorded is not None
    if not may_hunt(state) or not (unnamed or any(player.seat == seat for player in state.players)):
        return Refusal.because("no_rabbit")
    dealt_on, hand = state.copy(), state.copy()
    boards.finish_board(dealt_on, at)
    hand.rabbits = [board[len(state.board) :] for board in dealt_on.boards]
    hand.events += [Rabbit(seat, cards, run, at=at) for run, cards in enumerate(hand.rabbits)]
    return Step.since(state, hand)


def holds_seven_deuce(state: Hand, player: Player) -> bool:
    """Whether these cards could earn the bounty in this hand."""
    if (bounty := state.setup.seven_deuce) is None or sorted(card[0] for card in player.cards) != ["2", "7"]:
        return False
    return bounty.suited or len({card[1] for card in player.cards}) > 1


def bounty_winner(state: Hand) -> Player | None:
    """Who won the whole main pot with a seven and a deuce and is not yet paid. Unless they have shown, a secret."""
    if state.setup.seven_deuce is None or any(isinstance(event, Bounty) for event in state.events):
        return None
    main_pot = [event for event in state.events if isinstance(event, Won) and event.pot == 0]
    winners = [state.player(seat) for seat in {share.seat for won in main_pot for share in won.shares}]
    return winners[0] if len(winners) == 1 and holds_seven_deuce(state, winners[0]) else None


def collect_bounty(state: Hand, *, gone: Collection[int] = (), at: int) -> Step | Refusal:
    """The seats that are `gone` have left with their chips, and pay nothing."""
    hand = state.copy()
    return Step.since(state, hand) if _pay_bounty(hand, at, gone) else Refusal.because("no_bounty")


def follow_the_end(hand: Hand, at: int) -> None:
    """What needs no more asking: a bounty won at showdown, the shows that were planned, and a bounty that one earns."""
    _pay_bounty(hand, at)
    for seat, cards in sorted(hand.will_show.items()):
        _expose(hand, hand.player(seat), cards, at)
    hand.will_show = {}
    _pay_bounty(hand, at)


def _not_theirs(state: Hand, seat: int, cards: Sequence[str] | None) -> Refusal | None:
    held = next((player.cards for player in state.players if player.seat == seat), None)
    return Refusal.because("not_your_cards") if held is None or not set(cards or ()) <= set(held) else None


def _expose(hand: Hand, player: Player, cards: Sequence[str] | None, at: int) -> None:
    hidden = [] if player.shown else [card for card in player.cards if card not in player.showing]
    if new := [card for card in hidden if cards is None or card in cards]:
        player.shown = new == hidden
        if new != player.cards:
            player.showing = player.showing + new
        hand.events.append(Shown(player.seat, new, at=at))


def _pay_bounty(hand: Hand, at: int, gone: Collection[int] = ()) -> bool:
    bounty, winner = hand.setup.seven_deuce, bounty_winner(hand)
    if bounty is None or winner is None or not winner.shown:
        return False
    payers = [player for player in hand.players if player is not winner and player.stack and player.seat not in gone]
    payments = [Payment(player.seat, player.put_in(bounty.amount)) for player in payers]
    total = sum(payment.amount for payment in payments)
    winner.stack += total
    hand.events.append(Bounty(winner.seat, total, payments, at=at))
    return True
