"""Cuts PokerStars text into hands, and a hand into numbered lines."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tables.history.formats.cutting import MAX_HAND_CHARACTERS, cut
from tables.history.formats.record import UnreadableError, excerpt

MAX_LINE_CHARACTERS = 1_000

_TITLE = r"Poker ?Stars (?:Zoom |Home Game )?(?:Hand|Game) +#(?P<number>\d{1,30}):"
_TABLE = r"[ \t]{0,20}Table ['\u2018]"
_FIRST_LINE = re.compile(rf"^[ \t]{{0,20}}{_TITLE}|^{_TABLE}.{{0,200}} is the button", re.MULTILINE | re.IGNORECASE)
# A hand starts at its title, which is in mid-line where files were joined without a last line end. A table line that
# follows no title starts one too, so that a damaged title cannot hide a hand in the one before.
_START = re.compile(
    rf"(?:^[ \t]{{0,20}}|(?=Poker.{{0,300}}\n\s{{0,20}}{_TABLE})){_TITLE}(?:.{{0,300}}\n\s{{0,20}}{_TABLE})?|^{_TABLE}",
    re.MULTILINE | re.IGNORECASE,
)
_CURLY_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_CONTROL_CODES = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f]")  # Lines are quoted to a terminal.


class Line(NamedTuple):
    number: int
    text: str

    def __str__(self) -> str:
        return f"line {self.number}: {excerpt(self.text, 80)}"

    def unreadable(self, cause: str) -> UnreadableError:
        return UnreadableError(f"{self}: {cause}")


class Section(NamedTuple):
    name: str | None  # The hand's number, unless its title is damaged.
    first_line: int
    text: str

    def lines(self) -> list[Line]:
        """The lines that are not blank, without their margins."""
        if len(self.text) > MAX_HAND_CHARACTERS:
            limit = f"{MAX_HAND_CHARACTERS:,} characters"
            raise UnreadableError(f"line {self.first_line}: the hand is over the limit of {limit}")
        plain = _CONTROL_CODES.sub("", self.text.translate(_CURLY_QUOTES))
        texts = (" ".join(text.split()) for text in plain.split("\n"))
        lines = [Line(number, text) for number, text in enumerate(texts, start=self.first_line) if text]
        for line in lines:
            if len(line.text) > MAX_LINE_CHARACTERS:
                raise line.unreadable(f"the line is over the limit of {MAX_LINE_CHARACTERS:,} characters")
        return lines


def recognizes(text: str) -> bool:
    """Whether a hand starts near the top. A mailed history has a greeting above it."""
    return _FIRST_LINE.search(text, 0, MAX_HAND_CHARACTERS) is not None


def split(text: str) -> Iterator[Section]:
    return split_pieces([text])


def split_pieces(pieces: Iterable[str]) -> Iterator[Section]:
    return (Section(start["number"], line, text) for start, line, text in cut(pieces, _START) if start)
