"""Between hands: where the button and blinds go, who is dealt in, and who posts or has missed a blind."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from .setup import MIN_PLAYERS, Positions, Post, PostKind

if TYPE_CHECKING:
    from random import Random


class Candidate(Struct, frozen=True):
    """A seated player with chips. An absent tournament player still posts, so is not `sitting_out`."""

    seat: int
    new: bool = False  # Not yet dealt in at this table. A cash newcomer also owes the big blind.
    owes_small: bool = False
    owes_big: bool = False
    will_post: bool = False  # Would sooner post what they owe than wait for the big blind.
    sitting_out: bool = False

    @property
    def owes(self) -> bool:
        return self.owes_small or self.owes_big


class LineUp(Struct, frozen=True):
    """The next hand's seats. Whoever is dealt in is no longer new, and owes nothing."""

    positions: Positions
    dealt_in: list[int]
    posts: list[Post] = []
    missed_small: list[int] = []
    missed_big: list[int] = []


def next_big_blind(previous: Positions, seats: Iterable[int]) -> int:
    """The big blind moves on one player each hand (WSOP 85)."""
    return min(seats, key=lambda seat: (seat <= previous.big_blind, seat))


def line_up(previous: Positions | None, candidates: Sequence[Candidate], *, rng: "Random") -> LineUp | None:
    """Line up the hand after the one played at `previous`, or a game's first. None if fewer than two can play."""
    ready = sorted((each for each in candidates if not each.sitting_out), key=lambda each: each.seat)
    seats = [each.seat for each in ready]
    if len(seats) < MIN_PLAYERS:
        return None
    if previous is None:
        return LineUp(_closed_up(rng.choice(seats), seats), seats)  # Drawing the big blind draws the button.

    # WSOP 85: the small blind and the button follow the big blind, even onto empty seats.
    big_blind = next_big_blind(previous, seats)
    positions = Positions(button=previous.small_blind, small_blind=previous.big_blind, big_blind=big_blind)
    playing = [each for each in ready if _is_dealt_in(each, positions)]
    dealt_in = [each.seat for each in playing]
    posts = [post for each in playing if each.seat != big_blind for post in _posts(each)]

    if len(dealt_in) < MIN_PLAYERS or (len(dealt_in) == MIN_PLAYERS and posts):
        # There would be no game without those who wait or post, so they come in free.
        dealt_in, posts = seats, []
        positions = _closed_up(big_blind, seats)
    elif len(dealt_in) == MIN_PLAYERS or not _between(positions.small_blind, big_blind, positions.button):
        # Heads-up (WSOP 87), or so many have left that the big blind has caught up with the button.
        positions = _closed_up(big_blind, dealt_in)

    away = [each for each in candidates if each.sitting_out]
    missed_small = sorted(each.seat for each in away if _misses_small_blind(each, previous))
    missed_big = sorted(each.seat for each in away if _between(previous.big_blind, each.seat, big_blind))
    return LineUp(positions, dealt_in, posts, missed_small, missed_big)


def seats_in_order(order: Sequence[int]) -> dict[int, int]:
    """Where the players in these seats must go to sit clockwise in this order. They share the seats that they have,
    and as few move as can."""
    seats = sorted(order)
    ways = (dict(zip(order, seats[start:] + seats[:start], strict=True)) for start in range(len(seats)))
    return min(({old: new for old, new in way.items() if old != new} for way in ways), key=len, default={})


def reseated(previous: Positions, came_from: Mapping[int, int]) -> Positions:
    """What `line_up` must go on from once players have changed seats. `came_from` has each one's old seat by their new.

    The big blind goes where it leaves everyone's wait for it nearest to what it was, but not to whoever just paid it.
    """
    seats = sorted(came_from)
    due = sorted(seats, key=lambda seat: (came_from[seat] <= previous.big_blind, came_from[seat]))

    def unfairness(first: int) -> tuple[bool, int]:
        waits = ((seats.index(seat) - seats.index(first)) % len(seats) for seat in due)
        return came_from[first] == previous.big_blind, sum((wait - was) ** 2 for was, wait in enumerate(waits))

    place = seats.index(min(due, key=unfairness))
    return Positions(*(seats[(place - behind) % len(seats)] for behind in (3, 2, 1)))


def _closed_up(big_blind: int, seats: list[int]) -> Positions:
    """Positions with no dead seat behind this big blind. Heads-up, the button posts the small blind."""
    place = seats.index(big_blind)
    small_blind = seats[place - 1]
    return Positions(small_blind if len(seats) == MIN_PLAYERS else seats[place - 2], small_blind, big_blind)


def _is_dealt_in(candidate: Candidate, positions: Positions) -> bool:
    if candidate.seat == positions.big_blind or not (candidate.new or candidate.owes):
        return True
    if _between(positions.button, candidate.seat, positions.small_blind):
        return False  # TDA 10
    # A small blind is too cheap a way back in for someone who owes.
    return not candidate.owes or (candidate.will_post and candidate.seat != positions.small_blind)


def _posts(candidate: Candidate) -> list[Post]:
    owed = {PostKind.LIVE_BIG_BLIND: candidate.owes_big, PostKind.DEAD_SMALL_BLIND: candidate.owes_small}
    return [(candidate.seat, kind) for kind, owes in owed.items() if owes]


def _misses_small_blind(candidate: Candidate, previous: Positions) -> bool:
    """The small blind lands on their seat, or passes it as the big blind did a hand ago."""
    passed = candidate.owes_big and _between(previous.small_blind, candidate.seat, previous.big_blind)
    return not candidate.new and (candidate.seat == previous.big_blind or passed)


def _between(start: int, seat: int, end: int) -> bool:
    """Whether `seat` comes after `start` and before `end`, going clockwise."""
    return start < seat < end if start < end else seat > start or seat < end
