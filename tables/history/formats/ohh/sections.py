"""Cuts OHH text into hands before any is parsed for its meaning, so that a broken one spoils no other.

The specification parts hands with blank lines. Files also have one to a line, or none between, or all in an array.
"""

import json
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import accumulate
from typing import Any, NamedTuple

from tables.history.formats.cutting import MAX_HAND_CHARACTERS, cut
from tables.history.formats.record import UnreadableError, excerpt

MAX_NESTING = 32

# No JSON string can hold this, since its quotes would be escaped. Some programs put an id of their own before "ohh".
_START = re.compile(r'\{\s{0,200}+(?:"\w{1,40}+"\s?:\s?"?[\w:.+-]{0,80}+"?,\s{0,200}+){0,3}"ohh"\s{0,200}:')
_BETWEEN_HANDS = re.compile(r"[\s,\[\]]*")
_NOT_BRACKETS = re.compile(r'(?:[^"\[\]{}]++|"(?:[^"\\]++|\\.)*+"?)++')
# Some programs write a seat or an id as 5.0.
_JSON = json.JSONDecoder(
    parse_float=lambda text: int(text[:-2]) if text.endswith(".0") else Decimal(text), parse_constant=Decimal
)


class Section(NamedTuple):
    first_line: int
    text: str
    value: Any = None
    fault: str | None = None  # Why it has no value.


def recognizes(text: str) -> bool:
    return _START.search(text, 0, MAX_HAND_CHARACTERS) is not None


def split_pieces(pieces: Iterable[str]) -> Iterator[Section]:
    """Each hand, and whatever else is between two hands, which is most often a hand with a damaged start."""
    for start, line, text in cut(pieces, _START):
        end = 0
        if start:
            try:
                value, end = _parse(text, line)
            except UnreadableError as error:
                yield Section(line, text, fault=str(error))
                continue
            yield Section(line, text, value)
        between = _BETWEEN_HANDS.match(text, end)
        if between and (stray := text[between.end() :]):
            fault = f'a hand must start with {{"ohh": and not with {excerpt(" ".join(stray[:200].split()), 30)}'
            yield Section(line + text.count("\n", 0, between.end()), stray, fault=fault)


def _parse(text: str, line: int) -> tuple[Any, int]:
    too_long = f"the hand is over the limit of {MAX_HAND_CHARACTERS:,} characters"
    allowed = text[:MAX_HAND_CHARACTERS]
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in _NOT_BRACKETS.sub("", allowed))
    if max(depths) > MAX_NESTING:
        raise UnreadableError(f"the hand is nested deeper than the limit of {MAX_NESTING} levels")
    try:
        return _JSON.raw_decode(allowed)
    except json.JSONDecodeError as error:
        raise UnreadableError(too_long if len(text) > len(allowed) else _explain(error, line)) from None
    except (ValueError, ArithmeticError):
        raise UnreadableError("the hand has a number that is too long") from None


def _explain(error: json.JSONDecodeError, first_line: int) -> str:
    rest = error.doc[error.pos :].strip()
    if not rest or (error.msg.startswith(("Unterminated", "Invalid control")) and "}" not in rest):
        return "the hand is cut off before its end"
    cause = error.msg.removesuffix(" at") + ("; replace curly quotes with straight ones" if rest[0] in "“”" else "")
    words = excerpt(rest.partition("\n")[0], 30)
    return f"the hand is not valid JSON ({cause}) on line {first_line + error.lineno - 1}, at: {words}"
