"""Cuts a PHH file into hands before any TOML is parsed, so that a typing error spoils only its own hand."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import accumulate, chain
from typing import Any, NamedTuple

from tables.history.formats.cutting import MAX_HAND_CHARACTERS, cut
from tables.history.formats.exported import LEFT_OUT
from tables.history.formats.phh.plain_toml import parse_plain
from tables.history.formats.record import UnreadableError, UnsupportedError, excerpt

MAX_NESTING = 32

# A hand's header, such as [12] or ["night 3"]. A table named with an underscore is an extension inside a hand.
# Multi-line strings are matched only so that a line inside one is never taken for a header.
HEADER = re.compile(
    r"""
      =(?P<skip>[ \t]*(?P<quotes>"{3}|'{3})[\s\S]*?(?P=quotes))
    | ^[ \t]*\[[ \t]*(?P<key>(?!_)[\w-]+|"[^"\n]+"|'[^'\n]+')[ \t]*\][ \t]*(?:\#.*)?$
    """,
    re.MULTILINE | re.VERBOSE,
)
CONTENT = re.compile(r"^[ \t]*[^#\s]", re.MULTILINE)
STRING_OR_COMMENT = re.compile(r"""("{3}|'{3})[\s\S]*?\1|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|#.*""")
_SIGN = re.compile(
    rf"""^[ \t]{{0,20}}["']?(?:starting_stacks|blinds_or_straddles)["']?[ \t]*=|\A# Hand \d+ {LEFT_OUT}""", re.MULTILINE
)
DEEP_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{MAX_NESTING}}}")


class Section(NamedTuple):
    name: str | None  # None for stray text above the first header.
    first_line: int
    text: str
    has_header: bool

    def parse(self) -> dict[str, Any]:
        self._check_limits()
        if fields := parse_plain(self.text.partition("\n")[2] if self.has_header else self.text):
            return fields
        try:
            document = tomllib.loads(self.text, parse_float=Decimal)
        except tomllib.TOMLDecodeError as error:
            raise UnreadableError(self._explain(str(error))) from error
        except (ValueError, ArithmeticError) as error:
            raise UnreadableError(f"the hand at line {self.first_line} has a number that is too long") from error
        return next(iter(document.values())) if self.has_header else document

    def _check_limits(self) -> None:
        where = f"the hand at line {self.first_line}"
        if len(self.text) > MAX_HAND_CHARACTERS:
            raise UnreadableError(f"{where} is over the limit of {MAX_HAND_CHARACTERS:,} characters")
        if sum(map(self.text.count, "[{.")) < MAX_NESTING:
            return
        syntax = STRING_OR_COMMENT.sub("", self.text)
        depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", syntax))
        if max(depths, default=0) > MAX_NESTING or DEEP_KEY.search(syntax):
            raise UnreadableError(f"{where} is nested deeper than the limit of {MAX_NESTING} levels")

    def _explain(self, error: str) -> str:
        """Restate tomllib's message with the file's line number and that line's text."""
        lines = self.text.rstrip().split("\n")
        place = re.search(r"\(at line (\d+)", error)
        index = min(int(place[1]) if place else len(lines), len(lines)) - 1
        cause = error.rpartition(" (at ")[0]
        if re.search("[‘’“”]", lines[index]):
            cause += "; replace curly quotes with straight ones"
        return f"line {self.first_line + index} is not valid PHH ({cause}): {excerpt(lines[index].strip())}"


def recognizes(text: str) -> bool:
    """Whether a field that only a hand has is near the top, or the note that an export has in a hand's place."""
    return _SIGN.search(text, 0, MAX_HAND_CHARACTERS) is not None


def split(text: str) -> Iterator[Section]:
    return split_pieces([text])


def split_pieces(pieces: Iterable[str]) -> Iterator[Section]:
    parts = cut(pieces, HEADER)
    opening, following = next(parts).text, next(parts, None)
    if CONTENT.search(opening):
        yield Section("1" if not following or "variant" in opening else None, 1, opening, has_header=False)
    elif not following and opening.startswith("# Hand ") and LEFT_OUT in opening:
        raise UnsupportedError("every hand was left out of this export, as its comments say")
    elif not following:
        raise UnreadableError("the file has no hands in it")
    for header, line, text in chain([following] if following else [], parts):
        yield Section(header and header["key"].strip("\"'"), line, text, has_header=True)
