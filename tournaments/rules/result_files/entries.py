"""One player in one game, as every shape of sheet gives it: still in the file's own words."""

from dataclasses import dataclass
from typing import NamedTuple

from .dates import Written, Years


@dataclass(frozen=True, slots=True)
class Dated:
    written: Written
    row: int
    years: Years | None  # From the title above it, or from the sheet's name.


class Cell(NamedTuple):
    text: str
    heading: str = ""  # It may hold a price.


@dataclass(frozen=True, slots=True)
class Occasion:
    """Entries are of one game if their day, `title`, `key` and `block` agree."""

    dated: Dated
    title: str = ""
    key: tuple[int, ...] = ()  # Set where the sheet gives each game a row or a column.
    block: int = 0  # Set where it gives each game a table.
    must_fit: bool = False  # Only its numbers say what they are, so they must run as places do, or come to zero.


@dataclass(frozen=True, slots=True)
class Entry:
    row: int
    occasion: Occasion
    name: str
    values: dict[str, list[Cell]]  # By role. Empty cells are left out.

    def text(self, role: str) -> str:
        return self.values[role][0].text if role in self.values else ""
