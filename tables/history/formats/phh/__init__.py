"""The Poker Hand History format (PHH): one hand in TOML, or one TOML table a hand."""

from collections.abc import Iterable, Iterator

from tables.history.formats.phh.fields import read_hand
from tables.history.formats.phh.sections import Section, recognizes, split_pieces
from tables.history.formats.record import RecordedHand, SkippedHand, UnreadableError, UnsupportedError

__all__ = ["read", "read_pieces", "recognizes"]


def read(text: str) -> Iterator[RecordedHand | SkippedHand]:
    return read_pieces([text])


def read_pieces(pieces: Iterable[str]) -> Iterator[RecordedHand | SkippedHand]:
    try:
        yield from map(_read_section, split_pieces(pieces))
    except UnsupportedError as error:
        yield SkippedHand(None, "unsupported", str(error))


def _read_section(section: Section) -> RecordedHand | SkippedHand:
    try:
        return read_hand(section.name or "1", section.parse(), line=section.first_line)
    except UnsupportedError as error:
        return SkippedHand(section.name, "unsupported", str(error)).at(section.first_line)
    except UnreadableError as error:
        return SkippedHand(section.name, "unreadable", str(error)).at(section.first_line)
