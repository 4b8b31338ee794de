"""A row as every format gives it, the limits that all formats share, and the error that they raise."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from accounts.words.phrases import Phrase, phrase, plural_phrase

MAX_BYTES = 1_000_000
MAX_ROWS = 5_000
MAX_COLUMNS = 100
MAX_CELL_LENGTH = 2_000
MAX_CELLS = 1_000_000  # In all of a file's sheets, with the empty ones among them.

# Zero-width spaces, byte order marks and direction marks come along with text copied from a web page.
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))


@dataclass(frozen=True, slots=True)
class Limits:
    size: int
    rows: int
    columns: int
    unpacked: int


ONE_TABLE = Limits(size=MAX_BYTES, rows=MAX_ROWS, columns=MAX_COLUMNS, unpacked=10_000_000)
ARCHIVE = Limits(size=10_000_000, rows=50_000, columns=2_000, unpacked=40_000_000)  # Years of a club's results.


class Unreadable(ValueError):
    """A file that cannot be read. Its text is written for the person who brought it."""

    def __init__(self, cause: str, row: int | None = None) -> None:
        # A row's number is not grouped, as it is not in a spreadsheet.
        self.message = cause if row is None else phrase("in_row", "Row {row}: {cause}", row=str(row), cause=cause)
        super().__init__(self.message)
        self.cause = cause
        self.row = row


class Ambiguous(Unreadable):
    """A file that can be read in several ways. A preview offers the `choices`, and a command gives the `advice`."""

    def __init__(self, doubt: str, row: int | None = None, *, advice: str, choices: Mapping[str, str]) -> None:
        super().__init__(f"{doubt} {advice}", row)
        self.doubt = Unreadable(doubt, row).message
        self.choices = choices


def in_file(file: str, cause: str) -> Phrase:
    # Translators: a file's name, and what is wrong with it.
    return phrase("in_file", "{file}: {cause}", file=file, cause=cause)


@dataclass(frozen=True, slots=True)
class Row:
    """`number` is the one that a spreadsheet shows beside the row. Empty cells at its end are left off."""

    number: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def plain(cell: str) -> str:
    """With each run of spaces of any kind made one plain space."""
    return " ".join(cell.translate(_INVISIBLE).split())


def tidy(grid: Iterable[Sequence[str]], limits: Limits = ONE_TABLE) -> list[Row]:
    """The rows that hold anything, with `plain` cells."""
    rows, count = [], 0
    for number, raw in enumerate(grid, start=1):
        cells = list(map(plain, raw))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            check_limits(row=number, column=len(cells), length=max(map(len, cells)), limits=limits)
            count += len(cells)
            check_cells(count)
            rows.append(Row(number, tuple(cells)))
    return rows


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise Unreadable(
            plural_phrase(
                "file_too_many_cells",
                "A file can have at most {count} cell, counting the empty ones between its values.",
                "A file can have at most {count} cells, counting the empty ones between its values.",
                count=MAX_CELLS,
            )
        )


def check_limits(*, row: int, column: int, length: int = 0, limits: Limits = ONE_TABLE) -> None:
    if row > limits.rows:
        raise Unreadable(
            plural_phrase(
                "file_too_many_rows",
                "A file can have at most {count} row.",
                "A file can have at most {count} rows.",
                count=limits.rows,
            ),
            row,
        )
    if column > limits.columns:
        raise Unreadable(
            plural_phrase(
                "file_too_many_columns",
                "A file can have at most {count} column.",
                "A file can have at most {count} columns.",
                count=limits.columns,
            ),
            row,
        )
    if length > MAX_CELL_LENGTH:
        raise Unreadable(
            plural_phrase(
                "file_cell_too_long",
                "A cell can have at most {count} character.",
                "A cell can have at most {count} characters.",
                count=MAX_CELL_LENGTH,
            ),
            row,
        )
