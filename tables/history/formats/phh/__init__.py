"""The Poker Hand History format (PHH): one hand in TOML, or one TOML table a hand."""

from collections.abc import Iterator

from tables.history.formats.exported import LEFT_OUT
from tables.history.formats.phh.fields import read_hand
from tables.history.formats.phh.sections import CONTENT, recognizes, split
from tables.history.formats.record import RecordedHand, SkippedHand, UnreadableError, UnsupportedError

__all__ = ["read", "recognizes"]


def read(text: str) -> Iterator[RecordedHand | SkippedHand]:
    if text.startswith("# Hand ") and LEFT_OUT in text and not CONTENT.search(text):
        yield SkippedHand(None, "unsupported", "every hand was left out of this export, as its comments say")
        return
    for section in split(text):
        try:
            yield read_hand(section.name or "1", section.parse(), line=section.first_line)
        except UnsupportedError as error:
            yield SkippedHand(section.name, "unsupported", str(error)).at(section.first_line)
        except UnreadableError as error:
            yield SkippedHand(section.name, "unreadable", str(error)).at(section.first_line)
