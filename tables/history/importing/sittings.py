"""Cuts a file's hands into sittings: the play at one table, with no long break."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations

from tables.history.formats.poker_now import Summary
from tables.history.importing.reading import Survey
from tables.history.importing.spool import Outline, read_outline

HOUR = 3_600_000
LONGEST_BREAK = 6 * HOUR


@dataclass(eq=False, slots=True)
class Sitting:
    number: int  # Counts from 1 in the import.
    file: int
    source: str
    place: str  # As in the spool.
    table: str
    tournament: str | None
    summary: Summary | None  # Poker Now's files have one, and are not cut.
    first_at: int | None
    last_at: int | None = None
    hands: int = 0
    in_cents: bool = False
    currency: str | None = None
    named: bool = False
    names: dict[str, str] = field(default_factory=dict)  # By key.
    rivals: set[tuple[str, str]] = field(default_factory=set)
    holders: set[str] = field(default_factory=set)  # Those whose hidden cards the file gives.

    # What it shares with earlier ones. A twin is a sitting's number or, below zero, the id of a table of the club's.
    repeats: int = 0
    twins: list[int] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)  # Its people's keys in its twins.
    shift: int = 0  # How far its first twin's clock is ahead.

    @property
    def new_hands(self) -> int:
        return self.hands - self.repeats

    def add(self, at: int | None, outline: Outline) -> None:
        self.first_at, self.last_at = self.first_at or at, at
        self.hands += 1
        self.in_cents |= outline.in_cents
        self.currency = self.currency or outline.currency
        self.named |= outline.named
        self.names.update(outline.people)
        self.rivals.update(combinations(sorted(person.key for person in outline.people), 2))
        self.holders.update(outline.people[place].key for place in outline.holders)

    def goes_on_with(self, place: str, at: int | None) -> bool:
        if self.summary:
            return True
        if at is None or self.last_at is None:
            return place == self.place and at == self.last_at
        return place == self.place and at - self.last_at <= LONGEST_BREAK


def sittings_in(spool: sqlite3.Connection, survey: Survey, numbers: Iterator[int]) -> Iterator[Sitting]:
    """Each is given as it begins, and filled in before the next."""
    sitting = None
    rows = spool.execute("SELECT id, place, at, outline FROM hands WHERE file = ? ORDER BY place, at", [survey.number])
    for hand, place, at, packed in rows:
        outline = read_outline(packed)
        if sitting is None or not sitting.goes_on_with(place, at):
            sitting = Sitting(
                next(numbers),
                survey.number,
                survey.source,
                place,
                outline.table,
                outline.tournament,
                survey.summary,
                at,
            )
            yield sitting
        sitting.add(at, outline)
        spool.execute("INSERT INTO sorted VALUES (?, ?, NULL)", [hand, sitting.number])
