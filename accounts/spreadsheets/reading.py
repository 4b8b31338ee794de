"""Tells the formats apart by their content, since a file's name is often wrong."""

from accounts.words.phrases import Phrase, phrase

from . import delimited, workbook
from .decoding import Decoded, decode
from .rows import ARCHIVE, ONE_TABLE, Limits, Row, Unreadable, plain, tidy

_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED_EXCEL = b"\xd0\xcf\x11\xe0"


def read(content: bytes | str, encoding: str | None = None) -> list[Row]:
    """The rows of a CSV file, a workbook or pasted text, without the empty ones. Raises `Unreadable`."""
    if isinstance(content, str):
        _check_size(content)
        grid = delimited.grid(content)
    elif decoded := text_of(content, encoding):
        grid = delimited.grid(decoded.text)
    else:
        grid = workbook.grid(content)
    if rows := tidy(grid):
        return rows
    raise Unreadable(_empty())


def read_sheets(content: bytes | str, encoding: str | None = None) -> list[tuple[str, list[Row]]]:
    """Each visible sheet that holds anything, within the limits of an `ARCHIVE`. Text is one sheet with no name.

    Raises `Unreadable`.
    """
    if isinstance(content, str):
        _check_size(content, ARCHIVE)
        sheets = [("", tidy(delimited.grid(content), ARCHIVE))]
    elif decoded := text_of(content, encoding, ARCHIVE):
        sheets = [("", tidy(delimited.grid(decoded.text), ARCHIVE))]
    else:
        sheets = [(plain(name), tidy(grid, ARCHIVE)) for name, grid in workbook.grids(content)]
    if filled := [(name, rows) for name, rows in sheets if rows]:
        return filled
    raise Unreadable(_empty())


def read_lines(text: str) -> list[Row]:
    """Typed text, in which only tabs part cells. Raises `Unreadable`."""
    _check_size(text)
    return tidy(line.split("\t") for line in delimited.lines(text))


def text_of(content: bytes, encoding: str | None = None, limits: Limits = ONE_TABLE) -> Decoded | None:
    """None for a workbook, which states its own encoding. Raises `Unreadable`."""
    _check_size(content, limits)
    if content.startswith(_OLD_OR_LOCKED_EXCEL):
        raise Unreadable(
            phrase(
                "file_old_excel",
                "This is an old Excel file, or one with a password. Save it as .xlsx or CSV without one.",
            )
        )
    if content.startswith(b"%PDF-"):
        raise Unreadable(delimited.not_a_table())
    return None if content.startswith(_ZIP) else decode(content, encoding)


def _empty() -> Phrase:
    return phrase("file_empty", "There is nothing in it.")


def _check_size(content: bytes | str, limits: Limits = ONE_TABLE) -> None:
    if len(content) > limits.size:
        raise Unreadable(phrase("file_too_large", "A file can be at most {size} MB.", size=limits.size // 1000000))
