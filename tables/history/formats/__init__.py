"""Hand history file formats. Each reader turns text into the hands of `record`."""

from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import Literal

from tables.history.formats import ohh, phh, poker_now, pokerstars
from tables.history.formats.record import RecordedHand, SkippedHand, UnreadableError
from tables.history.formats.text import read_pieces, read_start

FormatName = Literal["poker-now", "ohh", "pokerstars", "phh"]

_READERS = {
    "poker-now": poker_now.read_pieces,
    "ohh": ohh.read_pieces,
    "pokerstars": pokerstars.read_pieces,
    "phh": phh.read_pieces,
}


def format_of(start_of_text: str) -> FormatName | None:
    """None for any text that is not hands, such as a spreadsheet or a ledger."""
    if poker_now.recognizes(start_of_text):
        return "poker-now"
    if pokerstars.recognizes(start_of_text):  # Before OHH, whose sign could be in a line of chat.
        return "pokerstars"
    if ohh.recognizes(start_of_text):
        return "ohh"
    return "phh" if phh.recognizes(start_of_text) else None


def format_of_file(path: Path, encoding: str | None = None) -> FormatName | None:
    """Looks only at the file's start, and does not raise."""
    return format_of(read_start(path, encoding))


def read_hands(
    path: Path,
    *,
    encoding: str | None = None,
    on_doubt: Callable[[], object] | None = None,
    on_progress: Callable[[float], object] | None = None,
) -> Iterator[RecordedHand | SkippedHand]:
    """Every hand in a file, in order. Whatever the file holds, this yields something and does not raise.

    `on_progress` is told how much of the file has been read, from 0 to 1, every hundred hands or so.
    """
    try:
        pieces = read_pieces(path, encoding=encoding, on_doubt=on_doubt, on_progress=on_progress)
        start = next(pieces, "")
        # PHH's reader says what is wrong with text of no format.
        yield from _READERS[format_of(start) or "phh"](chain([start], pieces))
    except UnreadableError as error:
        yield SkippedHand(None, "unreadable", str(error))
