"""CSV and its kin, with whichever separator a spreadsheet chose."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from accounts.words.phrases import Phrase, phrase

from . import decoding
from .rows import Unreadable

# On a tie the earlier wins: a comma is the likeliest to be part of a number.
SEPARATORS = "\t;|,"
SAMPLE_ROWS = 200

_NAMED_SEPARATOR = re.compile(r'"?sep=([^"\n])"?[\t;, ]*\n', re.IGNORECASE)
# A table copied from a chat may come inside a code fence.
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
BINARY = re.compile(r"[\x00-\x08\x0e-\x19]|\A%PDF-")


def not_a_table() -> Phrase:
    return phrase("file_not_a_table", "This is not a table. Save it as CSV or as an Excel workbook (.xlsx).")


def decode(content: bytes, encoding: str | None = None) -> str:
    return decoding.decode(content, encoding).text


def grid(text: str) -> Iterable[list[str]]:
    text, named = _body(text)
    return _split(text, named or max(SEPARATORS, key=lambda separator: _fit(text, separator)))


def lines(text: str) -> list[str]:
    return _body(text)[0].split("\n")


def _body(text: str) -> tuple[str, str | None]:
    """The text with plain line ends, and the separator if its first line names one."""
    if BINARY.search(text):
        raise Unreadable(not_a_table())
    # Ctrl-Z ends a file from DOS, and CR CR LF comes of writing CSV in text mode on Windows.
    text = re.sub(r"\r{1,2}\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    text = _FENCE.sub("", text)
    if named := _NAMED_SEPARATOR.match(text):
        return text[named.end() :], named[1]  # Excel hides this line, so it has no number.
    return text, None


def _split(text: str, separator: str) -> Iterator[list[str]]:
    # A quotation mark that is never closed swallows the rest of the file, and so this last, empty row.
    rows = csv.reader(io.StringIO(text + "\n\n"), delimiter=separator, skipinitialspace=separator != " ")
    number = 0
    cells: list[str] = []
    try:
        for cells in rows:
            number += 1
            yield cells
    except csv.Error:
        raise Unreadable(
            phrase("file_cell_runs_on", "A cell is too long. Look for a quotation mark that is never closed."),
            number + 1,
        ) from None
    if cells:
        raise Unreadable(phrase("file_quote_unclosed", "A quotation mark is never closed."), number)


def _fit(text: str, separator: str) -> int:
    """The right separator splits the most rows, and splits them alike."""
    widths: Counter[int] = Counter()
    try:
        for cells in islice(filter(None, _split(text, separator)), SAMPLE_ROWS):
            if len(cells) > 1:
                widths[len(cells)] += 1
    except Unreadable:
        pass  # The rows so far still tell.
    return widths.total() + max(widths.values(), default=0)
