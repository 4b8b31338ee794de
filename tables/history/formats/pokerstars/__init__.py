"""PokerStars hand history text, which most trackers and replayers read."""

from collections.abc import Iterable, Iterator

from tables.history.formats.pokerstars.reading import read_hand
from tables.history.formats.pokerstars.sections import recognizes, split_pieces
from tables.history.formats.record import RecordedHand, SkippedHand, UnreadableError, UnsupportedError

__all__ = ["read", "read_pieces", "recognizes"]


def read(text: str) -> Iterator[RecordedHand | SkippedHand]:
    return read_pieces([text])


def read_pieces(pieces: Iterable[str]) -> Iterator[RecordedHand | SkippedHand]:
    for section in split_pieces(pieces):
        try:
            yield read_hand(section)
        except UnsupportedError as error:
            yield SkippedHand(section.name, "unsupported", str(error)).at(section.first_line)
        except UnreadableError as error:
            yield SkippedHand(section.name, "unreadable", str(error)).at(section.first_line)
