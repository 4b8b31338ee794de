"""Tells the formats apart by their content, since a file's name is often wrong."""

from accounts.words.phrases import phrase

from . import delimited, workbook
from .decoding import Decoded, decode
from .rows import MAX_BYTES, Row, Unreadable, tidy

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
    raise Unreadable(phrase("file_empty", "There is nothing in it."))


def read_lines(text: str) -> list[Row]:
    """Typed text, in which only tabs part cells. Raises `Unreadable`."""
    _check_size(text)
    return tidy(line.split("\t") for line in delimited.lines(text))


def text_of(content: bytes, encoding: str | None = None) -> Decoded | None:
    """None for a workbook, which states its own encoding. Raises `Unreadable`."""
    _check_size(content)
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


def _check_size(content: bytes | str) -> None:
    if len(content) > MAX_BYTES:
        raise Unreadable(phrase("file_too_large", "A file can be at most {size} MB.", size=MAX_BYTES // 1000000))
