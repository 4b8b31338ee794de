"""Open Hand History (OHH): a JSON object for each hand."""

from collections.abc import Iterable, Iterator

from tables.history.formats.ohh.reading import name_of, read_hand
from tables.history.formats.ohh.sections import recognizes, split_pieces
from tables.history.formats.record import RecordedHand, SkippedHand, UnreadableError, UnsupportedError

__all__ = ["read", "read_pieces", "recognizes"]


def read(text: str) -> Iterator[RecordedHand | SkippedHand]:
    return read_pieces([text])


def read_pieces(pieces: Iterable[str]) -> Iterator[RecordedHand | SkippedHand]:
    for count, section in enumerate(split_pieces(pieces), start=1):
        name, line = name_of(section.text), section.first_line
        try:
            yield read_hand(name or str(count), section)
        except UnsupportedError as error:
            yield SkippedHand(name, "unsupported", f"line {line}: {error}").at(line)
        except UnreadableError as error:
            yield SkippedHand(name, "unreadable", f"line {line}: {error}").at(line)
