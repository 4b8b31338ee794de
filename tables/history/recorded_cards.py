"""The cards that a recorded hand has given so far. Each may be dealt once, and a player shows only their own."""

from tables import engine
from tables.engine import UNKNOWN, Setup
from tables.engine.boards import board_cards_needed
from tables.engine.cards import BOARD_CARDS
from tables.history.formats.record import HoleCards, Rabbit, RecordedHand, Show

_COUNTS = {1: "one card", 2: "two cards", 3: "three cards", 4: "four cards", 5: "five cards"}


class IllegalMoveError(Exception):
    pass


def counted(cards: int) -> str:
    return _COUNTS.get(cards, f"{cards} cards")


class RecordedCards:
    def __init__(self, record: RecordedHand, hole_cards: int) -> None:
        self.record = record
        self.hole_cards = hole_cards
        self.holes: dict[int, tuple[str, ...]] = {}
        self.board: list[str] = []
        self.second_board: list[str] = []  # Without the cards that two runs share.
        self.shown: dict[int, set[str]] = {}  # By player, in the order in which they first showed.
        self.rabbits: tuple[tuple[str, ...], ...] = ()  # By board.
        self._seen: set[str] = set()

    def deal_hole(self, move: HoleCards) -> None:
        if move.player in self.holes:
            raise IllegalMoveError(f"{self.record.who(move.player)} already has cards")
        if len(move.cards) != self.hole_cards:
            raise IllegalMoveError(f"a player is dealt {counted(self.hole_cards)}")
        self._see(move.cards)
        self.holes[move.player] = move.cards

    def deal_board(self, cards: tuple[str, ...], run: int) -> None:
        self._see(cards)
        (self.second_board if run else self.board).extend(cards)

    def show(self, move: Show) -> None:
        size, hole = self.hole_cards, self.holes[move.player]
        if len(move.cards) > size:
            raise IllegalMoveError(f"a player holds {counted(size)}")
        held = [card for card in hole if card != UNKNOWN]
        showing = [card for card in move.cards if card != UNKNOWN]
        new = [card for card in showing if card not in held or showing.count(card) > 1]
        if len(held) + len(new) > size:
            raise IllegalMoveError(f"{self.record.who(move.player)} was dealt {''.join(hole)}")
        self._see(tuple(new))
        self.holes[move.player] = (*held, *new, *[UNKNOWN] * size)[:size]
        self.shown.setdefault(move.player, set()).update(showing if move.cards else held)

    def hunt(self, move: Rabbit) -> None:
        to_come = BOARD_CARDS - len(self.board)
        if self.rabbits or not to_come:
            raise IllegalMoveError("no cards are left to come")
        if len(move.boards) > 1 + self.record.double_board or any(len(cards) != to_come for cards in move.boards):
            raise IllegalMoveError(f"a rabbit hunt shows the {counted(to_come)} that would have come")
        for cards in move.boards:
            self._see(cards)
        self.rabbits = move.boards

    def all_shown(self, player: int) -> bool:
        return len(self.shown.get(player, ())) == self.hole_cards

    def deck(self, setup: Setup) -> list[str]:
        """One that deals these cards, and unknown ones where the record gives none."""
        first, second, *_ = *self.rabbits, (), ()
        boards = [*self.board, *first, *[UNKNOWN] * BOARD_CARDS][:BOARD_CARDS]
        boards += [*self.second_board, *second]
        boards += [UNKNOWN] * (board_cards_needed(setup) - len(boards))
        return engine.stacked_deck(setup, self.holes, boards)

    def _see(self, cards: tuple[str, ...]) -> None:
        for card in cards:
            if card in self._seen:
                raise IllegalMoveError(f"{card} is dealt twice")
            if card != UNKNOWN:
                self._seen.add(card)
