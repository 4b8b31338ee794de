"""Each hand's chance at an all-in, street by street, as someone who watches the table could work it out.

A chance is the hand's average share of a pot, so a tie or a half counts as its part. It is for the main pot or, once
the hand can win none of that, for the first side pot that it still can.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec import Struct

from . import equity
from .cards import BOARD_CARDS, DECK
from .events import Board, Event, Shown, Won
from .odds import winnings
from .projection import HandView
from .variants import VARIANTS, Variant

Cards = tuple[str, ...]
Seats = tuple[int, ...]

FLOP, TURN = 3, 4  # The cards on a board.


class AllIn(Struct, frozen=True):
    """All that a count is told. Every card in it is face up."""

    variant: str
    holes: tuple[tuple[int, Cards], ...]  # With each seat.
    pots: tuple[Seats, ...]  # Who can win each, the main pot first.
    boards: tuple[Cards, ...]
    dealt: int  # How many cards each board had when the hands went up.
    double_board: bool


class Outs(Struct, frozen=True):
    """The rivers that help a hand which is behind on one board."""

    run: int
    wins: list[str]  # All that this board decides.
    splits: list[str]  # A part of it, and more than the hand has on the turn.


class Chance(Struct, frozen=True):
    seat: int
    pot: int
    share: float  # 0 or 1 only if that is certain.
    outs: list[Outs]


class Stage(Struct, frozen=True):
    dealt: int  # How many different cards are face up on the boards.
    run: int  # A hand that is run twice has the chances of one board at a time.
    hands: list[Chance]


def all_in_of(variant: Variant, view: HandView, events: Sequence[Event], *, double_board: bool) -> AllIn | None:
    """From the public view and events of a hand, if its cards went up while some of the board was still to come."""
    play = list(takewhile(lambda event: not isinstance(event, Won), events))
    holes = {event.seat: tuple(event.cards) for event in play if isinstance(event, Shown)}
    betting = takewhile(lambda event: not isinstance(event, Shown), play)
    dealt = sum(len(event.cards) for event in betting if isinstance(event, Board) and not event.run)
    if len(holes) < 2 or dealt == BOARD_CARDS:
        return None
    pots = [pot.seats for pot in view.pots] or {won.pot: won.eligible for won in view.results}.values()
    boards = tuple(map(tuple, view.boards))
    return AllIn(variant.name, tuple(sorted(holes.items())), tuple(map(tuple, pots)), boards, dealt, double_board)


def stages(all_in: AllIn) -> list[Stage]:
    """One for when the hands go up, and one for each street after that."""
    found = []
    for run, boards, done_with in _streets(all_in):
        on_boards = set(done_with).union(*boards.values())
        found.append(Stage(len(on_boards), run, _chances(all_in, boards, on_boards)))
    return found


def _streets(all_in: AllIn) -> Iterator[tuple[int, dict[int, Cards], Cards]]:
    """The run, the boards that are being dealt as far as they have come, and the board that is done with."""
    first = all_in.boards[0]
    sizes = [size for size in (0, FLOP, TURN, BOARD_CARDS) if all_in.dealt <= size <= len(first)]
    together = all_in.boards if all_in.double_board else [first]
    for size in sizes:
        yield 0, {run: board[:size] for run, board in enumerate(together)}, ()
    for second in all_in.boards[len(together) :]:
        for size in sizes[1:]:
            yield 1, {1: second[:size]}, first


def _chances(all_in: AllIn, boards: dict[int, Cards], on_boards: set[str]) -> list[Chance]:
    variant, holes = VARIANTS[all_in.variant], dict(all_in.holes)
    seen = on_boards.union(*holes.values())
    deck = [card for card in DECK if card not in seen]
    found: dict[int, Chance] = {}
    for pot, seats in enumerate(all_in.pots):
        hopeless = [seat for seat in seats if seat not in found or not found[seat].share]
        if not hopeless or len(seats) < 2:
            break
        rivals = {seat: holes[seat] for seat in seats}
        shares = equity.chances_on_boards(rivals, list(boards.values()), list(seen), variant)
        outs = [_outs(variant, rivals, run, board, deck) for run, board in boards.items() if len(board) == TURN]
        for seat in hopeless:
            if shares[seat] or seat not in found:
                own = [on_board[seat] for on_board in outs if seat in on_board]
                found[seat] = Chance(seat, pot, shares[seat], own)
    return [found[seat] for seat in sorted(found)]


def _outs(variant: Variant, holes: dict[int, Cards], run: int, turn: Cards, deck: Sequence[str]) -> dict[int, Outs]:
    """For each seat that would get less than another if the hand ended on the turn, and that a river can help."""
    showdown_on = equity.judge(variant, list(holes.values()))

    def shares_on(board: Cards) -> dict[int, float]:
        shares = winnings(showdown_on(board), [(1, list(range(len(holes))))])
        return {seat: round(share, 9) for seat, share in zip(holes, shares, strict=True)}

    now = shares_on(turn)
    after = {river: shares_on((*turn, river)) for river in reversed(deck)}
    found = {}
    for seat, share in now.items():
        helping = [river for river in after if after[river][seat] > share]
        if helping and share < max(now.values()):
            wins = [river for river in helping if after[river][seat] == 1]
            found[seat] = Outs(run, wins, [river for river in helping if river not in wins])
    return found
