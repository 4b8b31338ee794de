"""An import's hands while they wait in its folder: a scratch SQLite file, so that none need stay in memory.

It holds hidden cards, as the files beside it do, and goes when they go.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct

from tables import engine
from tables.history.formats.record import Person

NAME = "hands.spool"

_SCHEMA = """
PRAGMA temp_store = FILE;

-- What reading the files found.
-- `place` is a hand's table and tournament, and `mark` its number and shape.
CREATE TABLE IF NOT EXISTS hands (
    id INTEGER PRIMARY KEY, file INTEGER, place TEXT, at INTEGER, mark TEXT, outline BLOB
);
CREATE INDEX IF NOT EXISTS hands_in_order ON hands (file, place, at);
CREATE TABLE IF NOT EXISTS plays (hand INTEGER PRIMARY KEY, events BLOB);
CREATE TABLE IF NOT EXISTS files (number INTEGER PRIMARY KEY, hands INTEGER);

-- What grouping made of them. A hand with an `original` repeats that one, or below zero one of the club's.
CREATE TABLE IF NOT EXISTS sorted (hand INTEGER PRIMARY KEY, sitting INTEGER, original INTEGER);
CREATE INDEX IF NOT EXISTS sorted_by_sitting ON sorted (sitting);
CREATE INDEX IF NOT EXISTS repeats ON sorted (original) WHERE original > 0;
CREATE TABLE IF NOT EXISTS nights (number INTEGER PRIMARY KEY, plan BLOB);

-- The number that storing took for each of a night's tables, so that it goes on there after a stop.
CREATE TABLE IF NOT EXISTS claims (night INTEGER, game INTEGER, place INTEGER, number INTEGER);
"""


class Outline(Struct, frozen=True, array_like=True):
    """A hand without its play. Lists go by the order of the deal, as in `likeness`."""

    name: str
    table: str
    tournament: str | None
    in_cents: bool
    currency: str | None
    people: list[Person]
    named: bool  # If not, the people are "Player 1" and so on.
    seats: list[int]
    shape: int
    telling: bool
    holes: str
    holders: list[int]  # The places of those whose cards the file gives, though the table never saw them all.
    downloaders_cards: tuple[str, ...]


read_outline = msgspec.msgpack.Decoder(Outline).decode
read_events = msgspec.msgpack.Decoder(list[engine.Event]).decode
pack = msgspec.msgpack.encode


@contextmanager
def open_spool(folder: Path) -> Iterator[sqlite3.Connection]:
    """What is written in it is kept only if the block ends well."""
    with closing(sqlite3.connect(folder / NAME)) as spool:
        spool.executescript(_SCHEMA)
        with spool:
            yield spool


def hands_of(
    spool: sqlite3.Connection, sitting: int, *, new_only: bool = False
) -> Iterator[tuple[int, int | None, Outline]]:
    """Each one's id, time and outline, in the file's order."""
    query = "SELECT id, at, outline FROM sorted JOIN hands ON id = hand WHERE sitting = ?"
    rows = spool.execute(query + (" AND original IS NULL" if new_only else ""), [sitting])
    return ((hand, at, read_outline(outline)) for hand, at, outline in rows)
