"""Past games as a spreadsheet gives them. Money and points are in hundredths."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date


@dataclass(frozen=True, slots=True)
class PlayerResult:
    name: str
    place: int | None  # None in a cash game.
    net: int | None  # None if the file has no money.
    paid: int | None = None  # All that they put in, if the file says.
    buy_in: int | None = None  # The price of one entry, if the file says.
    knockouts: int = 0
    points: int | None = None  # The file's own.


@dataclass(frozen=True, slots=True)
class GameResult:
    day: date
    players: tuple[PlayerResult, ...]
    title: str = ""  # The file's name for it, if any.


@dataclass(frozen=True, slots=True)
class Answers:
    """What the organizer has said of a sheet. Whatever is left out is guessed."""

    day_first: bool | None = None
    year: int | None = None  # For dates that have none.
    roles: Mapping[int, str] = field(default_factory=dict)  # By column, from 0.


@dataclass(frozen=True, slots=True)
class Column:
    index: int
    heading: str
    sample: str  # Its first few cells.
    role: str


@dataclass(frozen=True, slots=True)
class Reading:
    """How one sheet is read. If it cannot be, it has a `fault` and no games, but still its columns."""

    games: tuple[GameResult, ...]
    columns: tuple[Column, ...]
    fault: str | None = None  # With its row.
    asks: str | None = None  # The field of `Answers` that would mend the fault: "day_first" or "year".
    example: str = ""  # The date in question, as it is written.
    notes: tuple[str, ...] = ()  # What was left out or supposed.
    day_first: bool | None = None  # What the sheet's own dates prove, if anything. It outweighs an answer.
    is_aside: bool = False  # Standings, notes or the like: its fault is no fault beside a sheet that has games.
