"""Hand history file formats. Each reader turns text into the hands of `record`."""

from collections.abc import Callable, Iterator
from pathlib import Path

from tables.history.formats import phh, pokerstars
from tables.history.formats.record import RecordedHand, SkippedHand, UnreadableError
from tables.history.formats.text import read_text


def read_hands(
    path: Path, *, encoding: str | None = None, on_doubt: Callable[[], object] | None = None
) -> Iterator[RecordedHand | SkippedHand]:
    """Every hand in a file, in order. Whatever the file holds, this yields something and does not raise."""
    try:
        text = read_text(path, encoding=encoding, on_doubt=on_doubt)
        yield from pokerstars.read(text) if pokerstars.recognizes(text) else phh.read(text)
    except UnreadableError as error:
        yield SkippedHand(None, "unreadable", str(error))
