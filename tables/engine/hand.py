"""Plays a hand: `deal` starts it, and `step` takes one action and runs on to the next decision."""

from collections.abc import Iterator, Mapping, Sequence

from . import betting, boards
from .all_in import run_out
from .boards import board_cards_needed as board_cards_needed
from .cards import BOARD_CARDS, DECK, UNKNOWN
from .errors import Refusal
from .events import Act, Dealt, Started, Street
from .forced_bets import post_forced_bets
from .pots import collect_bets
from .setup import Setup
from .showdown import pay_out, show_hands
from .state import Hand, Player, Step

_CARDS = frozenset(DECK)


def deal(setup: Setup, deck: Sequence[str], *, at: int) -> Step:
    """Post the forced bets and deal from the top of `deck`. If the blinds leave no choice, the hand plays itself out.

    Raises ValueError for a setup or a deck that no hand can be played from.
    """
    setup.validate()
    order = setup.dealing_order()
    dealt = setup.variant.hole_cards * len(order)
    _validate_deck(deck, needed=dealt + board_cards_needed(setup))
    players = [
        Player(entrant.seat, entrant.member, entrant.stack, list(deck[place : dealt : len(order)]))
        for place, entrant in enumerate(order)
    ]
    empty: list[list[str]] = [[] for _ in range(setup.board_count)]
    hand = Hand(setup=setup, players=players, deck=list(deck[dealt:]), boards=empty, events=[Started(setup, at=at)])
    post_forced_bets(hand, at)
    hand.events += [Dealt(player.seat, player.cards, at=at) for player in players]
    betting.open_betting(hand)
    _run_on(hand, hand.player(setup.straddled_by or setup.positions.big_blind), at)
    return Step(hand, hand.events.copy())


def step(state: Hand, act: Act) -> Step | Refusal:
    """Take one action. `state` is left as it was."""
    allowed = betting.options(state)
    if state.finished:
        return Refusal.because("hand_is_over")
    if allowed is None or act.seat != state.to_act:
        return Refusal.because("not_your_turn")
    hand = state.copy()
    player = hand.player(act.seat)
    if refusal := betting.refusal(hand, player, act, allowed):
        return refusal
    betting.apply(hand, player, act, allowed)
    _run_on(hand, player, act.at)
    return Step.since(state, hand)


def stacked_deck(setup: Setup, holes: Mapping[int, Sequence[str]], board: Sequence[str] = ()) -> list[str]:
    """A deck that deals these seats these cards, and then this board. Unused cards fill the gaps.

    A second board's or a second run's own cards follow the first one's five in `board`.
    """
    chosen = set(board).union(*holes.values())
    spare = iter([card for card in DECK if card not in chosen])
    size = setup.variant.hole_cards
    hands = [_filled(holes.get(entrant.seat, ()), size, spare) for entrant in setup.dealing_order()]
    shared = boards.in_dealing_order(setup, list(_filled(board, BOARD_CARDS * setup.board_count, spare)))
    return [*(cards[turn] for turn in range(size) for cards in hands), *shared, *spare]


def _filled(cards: Sequence[str], size: int, spare: Iterator[str]) -> Sequence[str]:
    return cards if len(cards) >= size else [*cards, *(next(spare) for _ in range(size - len(cards)))]


def _validate_deck(deck: Sequence[str], *, needed: int) -> None:
    if len(deck) < needed:
        raise ValueError("the deck is too short for this hand")
    known = set(deck) - {UNKNOWN}
    if not known <= _CARDS:
        raise ValueError("the deck holds something that is not a card")
    if len(known) + deck.count(UNKNOWN) != len(deck):
        raise ValueError("a card is in the deck twice")


def _run_on(hand: Hand, last: Player, at: int) -> None:
    """Go on from `last`'s action until someone has a choice to make or the hand is over."""
    hand.to_act = None
    live = hand.live()
    if len(live) == 1:
        collect_bets(hand, at)
        pay_out(hand, at)
        return
    while (seat := betting.next_to_act(hand, last)) is None:
        collect_bets(hand, at)
        if hand.street == Street.RIVER:
            show_hands(hand, at)
            pay_out(hand, at)
            return
        if sum(1 for player in live if player.stack) < 2:
            run_out(hand, at)
            return
        boards.deal_street(hand, at)
        betting.open_betting(hand)
        last = hand.players[-1]
    hand.to_act = seat
