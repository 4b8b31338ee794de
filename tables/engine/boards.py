"""Dealing the board, or two: a double board a street at a time, and a second run after the first one's river."""

from .cards import BOARD_CARDS, DECK
from .events import Board, Street
from .setup import Setup
from .state import Hand

_NEXT_STREET = {Street.PREFLOP: (Street.FLOP, 3), Street.FLOP: (Street.TURN, 1), Street.TURN: (Street.RIVER, 1)}


def board_cards_needed(setup: Setup) -> int:
    most = BOARD_CARDS * (2 if setup.double_board or setup.run_twice or setup.ask_twice else 1)
    return min(most, _undealt(setup))


def holds_a_second_run(hand: Hand) -> bool:
    """Counted from a whole deck, since a replayed hand's has only the cards that came."""
    return 2 * BOARD_CARDS - len(hand.board) <= _undealt(hand.setup)


def in_dealing_order(setup: Setup, cards: list[str]) -> list[str]:
    """`cards` are the first board's five, and then the second's own."""
    if not setup.double_board:
        return cards
    first, second, rest = cards[:BOARD_CARDS], cards[BOARD_CARDS : 2 * BOARD_CARDS], cards[2 * BOARD_CARDS :]
    return [*first[:3], *second[:3], first[3], second[3], first[4], second[4], *rest]


def deal_street(hand: Hand, at: int) -> None:
    hand.street, count = _NEXT_STREET[hand.street]
    hand.boards = hand.boards.copy()
    for run in (0, 1) if hand.setup.double_board else (len(hand.boards) - 1,):
        cards, hand.deck = hand.deck[:count], hand.deck[count:]
        hand.boards[run] = hand.boards[run] + cards
        hand.events.append(Board(hand.street, cards, run, at=at))


def finish_board(hand: Hand, at: int) -> None:
    while hand.street != Street.RIVER:
        deal_street(hand, at)


def run_twice(hand: Hand, at: int) -> None:
    street, shared = hand.street, hand.board
    finish_board(hand, at)
    hand.street, hand.boards = street, [hand.board, shared]
    finish_board(hand, at)


def _undealt(setup: Setup) -> int:
    return len(DECK) - setup.variant.hole_cards * len(setup.entrants)
