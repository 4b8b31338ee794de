"""How a night's new hands will be stored: at which tables, and under which numbers."""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct

from tables import engine
from tables.history.importing.sittings import Sitting
from tables.history.importing.spool import hands_of
from tables.models import Table

_LONGEST_NUMBER = 18


class TableLayout(Struct, frozen=True):
    sittings: list[int]
    size: int
    numbered: bool  # Whether the files' own hand numbers will do. If not, the hands count from 1.
    continues: int | None  # The number of the table of `Night.game` that has the rest of its hands.


class Source(Struct, frozen=True):
    """What storing needs of a sitting."""

    origin: str
    shift: int  # What its times lack, if another file has them right.


class Layout(Struct, frozen=True):
    tables: list[TableLayout]
    sources: dict[int, Source]  # By sitting.
    keys: dict[str, str]  # From each key in the files to the one in `Night.people`.


def lay_out(
    spool: sqlite3.Connection, sittings: Sequence[Sitting], keys: dict[str, str], stored: Mapping[int, Table]
) -> Layout:
    """`stored` has the tables that the night's game has already, by id."""
    tables = [
        _table(spool, new, next((stored[-twin] for each in same for twin in each.twins if -twin in stored), None))
        for same in _by_table(sittings)
        if (new := [each for each in same if each.new_hands])
    ]
    return Layout(tables, {each.number: Source(each.source, each.shift) for each in sittings}, keys)


def _by_table(sittings: Sequence[Sitting]) -> list[list[Sitting]]:
    if sittings[0].tournament is None:
        return [list(sittings)]
    names: dict[int, str | int] = {}
    tables: defaultdict[str | int, list[Sitting]] = defaultdict(list)
    for each in sittings:
        own = each.table or (each.file if each.hands > 1 else "")
        names[each.number] = next((names[twin] for twin in each.twins if twin in names), own)
        tables[names[each.number]].append(each)
    return [tables[name] for name in sorted(tables, key=lambda name: (len(str(name)), str(name)))]


def _table(spool: sqlite3.Connection, sittings: Sequence[Sitting], stored: Table | None) -> TableLayout:
    size, numbers = engine.MIN_PLAYERS, set()
    for sitting in sittings:
        for _hand, _at, outline in hands_of(spool, sitting.number, new_only=True):
            size = max(size, *outline.seats)
            if outline.name.isdecimal() and len(outline.name) <= _LONGEST_NUMBER:
                numbers.add(int(outline.name))
    numbered = len(numbers) == sum(sitting.new_hands for sitting in sittings)
    continues = None
    if stored and numbered and numbers.isdisjoint(stored.hands.values_list("number", flat=True).iterator()):
        continues = stored.number
    return TableLayout([sitting.number for sitting in sittings], size, numbered, continues)
