"""Finds the hands that came before: in the club, or earlier in the import.

Two walks may be alike in everything, so likeness alone settles nothing. A sitting must first prove to be the *twin* of
an earlier one, by a hand that could not be alike by chance. Then each of its hands may stand for one of the twin's.
"""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import msgspec

from accounts.models import Club
from accounts.names import fold
from tables import engine
from tables.history.formats.record import Person
from tables.history.importing.likeness import holes_agree, likeness_of
from tables.history.importing.sittings import HOUR, Sitting
from tables.history.importing.spool import Outline, hands_of, pack
from tables.history.recording import moment, setup_of

SAME_MOMENT = 1500  # Most formats have only whole seconds.
WRONG_ZONE = 20 * HOUR  # A converter may write any clock's time, and call it ET.
_MINUTE = 60_000
_IN_UTC = ("poker-now", "ohh")
_MOST_CANDIDATES = 30

_SCHEMA = (
    """CREATE TEMP TABLE earlier (
        hand INTEGER PRIMARY KEY, sitting INTEGER, source TEXT, at INTEGER, holes TEXT, people BLOB,
        shape INTEGER, taken INTEGER DEFAULT 0
    )""",
    "CREATE INDEX temp.by_time ON earlier (shape, taken, at)",
    "CREATE INDEX temp.by_holes ON earlier (shape, holes, taken, at)",
    "CREATE INDEX temp.those_taken ON earlier (taken) WHERE taken = 1",
    "CREATE TEMP TABLE twins (sitting INTEGER PRIMARY KEY)",
)
_REMEMBER = "INSERT OR IGNORE INTO earlier VALUES (?, ?, ?, ?, ?, ?, ?, 0)"
_read_people = msgspec.msgpack.Decoder(list[Person]).decode


class _Earlier(NamedTuple):
    hand: int  # The ids of the club's hands and tables are negated.
    sitting: int
    source: str
    at: int | None
    holes: str
    packed_people: bytes  # None of them, if the file names nobody.

    @property
    def people(self) -> list[Person]:
        return _read_people(self.packed_people)


class Repeats:
    def __init__(self, spool: sqlite3.Connection) -> None:
        self.spool = spool
        for statement in _SCHEMA:
            spool.execute(statement)

    def remember_the_clubs(self, club: Club, sittings: Sequence[Sitting]) -> None:
        """Only those from the times of the sittings. One with no time may repeat any hand that was imported."""
        names = dict(club.members.values_list("pk", "name"))
        wanted = [club.hands.filter(started_at__range=(moment(start), moment(end))) for start, end in _spans(sittings)]
        if any(sitting.first_at is None for sitting in sittings):
            wanted.append(club.hands.filter(batch__isnull=False))
        for hands in wanted:
            rows = hands.values_list("pk", "table", "origin", "events", "events_format")
            for pk, table, origin, stored, format in rows.iterator(200):
                try:
                    events = engine.decode_events(stored, format)
                except (engine.BrokenInvariant, msgspec.DecodeError):  # The audit says what is wrong with it.
                    continue
                people = [Person("", names.get(each.member, "")) for each in setup_of(events).dealing_order()]
                shape, _telling, holes = likeness_of(events)
                self.spool.execute(_REMEMBER, [-pk, -table, origin, events[0].at, holes, pack(people), shape])

    def sort_out(self, file: Sequence[Sitting]) -> None:
        """Mark the repeats among one file's sittings, and remember its other hands for the files to come."""
        for sitting in file:
            self._mark_own_repeats(sitting)
            if shifts := self._find_twins(sitting):
                self._mark_repeats(sitting, shifts)
        self.spool.execute("UPDATE earlier SET taken = 0 WHERE taken = 1")
        for sitting in file:
            for hand, at, outline in self._unmarked(sitting):
                people = pack(outline.people if outline.named else [])
                row = [
                    hand,
                    sitting.number,
                    sitting.source,
                    at and at + sitting.shift,
                    outline.holes,
                    people,
                    outline.shape,
                ]
                self.spool.execute(_REMEMBER, row)

    def _mark_own_repeats(self, sitting: Sitting) -> None:
        """In a file that was pasted together, a hand may be there twice with its number and its time."""
        rows = self.spool.execute(
            """SELECT id, first FROM (
                SELECT id, min(id) OVER (PARTITION BY at, mark) AS first
                FROM sorted JOIN hands ON id = hand WHERE sitting = ? AND at IS NOT NULL
            ) WHERE id > first""",
            [sitting.number],
        )
        for hand, first in rows:
            self._mark(sitting, hand, first)

    def _find_twins(self, sitting: Sitting) -> dict[int, int]:
        """By twin, how far its clock is ahead."""
        shifts: dict[int, int] = {}
        votes: Counter[int] = Counter()
        for _hand, at, outline in self._unmarked(sitting):
            voted = set()
            for other in self._candidates(outline, at, WRONG_ZONE if outline.telling else SAME_MOMENT):
                shift = 0 if at is None or other.at is None else round((other.at - at) / _MINUTE) * _MINUTE
                if other.sitting in shifts or (shift and other.source == sitting.source and other.source in _IN_UTC):
                    continue
                same_people = _share_a_name(outline.people, other.people)
                if outline.telling or (same_people and at is not None):
                    shifts[other.sitting] = shift
                elif same_people or other.hand < 0 or not (outline.named and other.people):
                    voted.add(other.sitting)
            votes.update(voted)
        # A sitting too short to have a telling hand is a twin if all of it is alike.
        return {twin: 0 for twin, count in votes.items() if count == sitting.new_hands} | shifts

    def _mark_repeats(self, sitting: Sitting, shifts: dict[int, int]) -> None:
        self.spool.execute("DELETE FROM twins")
        self.spool.executemany("INSERT INTO twins VALUES (?)", [(twin,) for twin in shifts])
        shared: Counter[int] = Counter()
        keys: defaultdict[str, set[str]] = defaultdict(set)
        for hand, at, outline in self._unmarked(sitting):
            if other := self._original(outline, at, shifts):
                self.spool.execute("UPDATE earlier SET taken = 1 WHERE hand = ?", [other.hand])
                self._mark(sitting, hand, other.hand)
                self.spool.execute(
                    "UPDATE sorted SET original = ? WHERE original = ? AND original > 0", [other.hand, hand]
                )
                shared[other.sitting] += 1
                for person, same in zip(outline.people, other.people if other.hand > 0 else (), strict=False):
                    keys[person.key].add(same.key)
        sitting.twins = [twin for twin, _count in shared.most_common()]
        sitting.shift = shifts[sitting.twins[0]] if sitting.twins else 0
        # A name is two ids of someone who signed in, but "Player 1" is whoever was first.
        sitting.aliases = {key: min(same) for key, same in keys.items() if sitting.named or len(same) == 1}

    def _original(self, outline: Outline, at: int | None, shifts: dict[int, int]) -> _Earlier | None:
        if at is None:
            return next(self._candidates(outline, None, 0, of_twins=True), None)
        reach = WRONG_ZONE if outline.telling else SAME_MOMENT
        found = [
            other
            for shift in ({0} if outline.telling else set(shifts.values()))
            for other in self._candidates(outline, at + shift, reach, of_twins=True)
            if outline.telling or shifts[other.sitting] == shift
        ]
        return min(found, key=lambda other: abs((other.at or 0) - at - shifts[other.sitting]), default=None)

    def _candidates(
        self, outline: Outline, at: int | None, reach: int, *, of_twins: bool = False
    ) -> Iterator[_Earlier]:
        """A few of the hands like this one that nothing in its file stands for yet, those with its very cards first."""
        query = "SELECT hand, sitting, source, at, holes, people FROM earlier WHERE shape = :shape AND taken = 0"
        query += "" if at is None else " AND at BETWEEN :at - :reach AND :at + :reach"
        query += " AND sitting IN twins" if of_twins else ""
        values = {"shape": outline.shape, "holes": outline.holes, "at": at, "reach": reach}
        rows = chain.from_iterable(
            self.spool.execute(f"{query} AND holes {same} :holes LIMIT {_MOST_CANDIDATES}", values).fetchall()
            for same in ("=", "<>")
        )
        return (other for other in map(_Earlier._make, rows) if holes_agree(outline.holes, other.holes))

    def _unmarked(self, sitting: Sitting) -> Iterator[tuple[int, int | None, Outline]]:
        return hands_of(self.spool, sitting.number, new_only=True)

    def _mark(self, sitting: Sitting, hand: int, original: int) -> None:
        self.spool.execute("UPDATE sorted SET original = ? WHERE hand = ?", [original, hand])
        sitting.repeats += 1


def _share_a_name(these: Iterable[Person], those: Iterable[Person]) -> bool:
    pairs = zip(these, those, strict=False)
    return any(one.key == other.key or fold(one.name) == fold(other.name) for one, other in pairs)


def _spans(sittings: Sequence[Sitting]) -> list[list[int]]:
    """The times at which their hands may be on record, without overlaps."""
    spans: list[list[int]] = []
    for first, last in sorted((each.first_at, each.last_at) for each in sittings if each.first_at and each.last_at):
        if spans and first - WRONG_ZONE <= spans[-1][1]:
            spans[-1][1] = max(spans[-1][1], last + WRONG_ZONE)
        else:
            spans.append([first - WRONG_ZONE, last + WRONG_ZONE])
    return spans
