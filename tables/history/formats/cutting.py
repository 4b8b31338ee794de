"""Cuts text that comes in pieces into hands, holding no more than a few pieces at a time."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

MAX_HAND_CHARACTERS = 100_000


class Part(NamedTuple):
    start: re.Match[str] | None  # None for the text above the first hand.
    first_line: int
    text: str  # One that is far over the limit has lost its middle, and is still over it.


def cut(pieces: Iterable[str], starts: re.Pattern[str]) -> Iterator[Part]:
    """The text above the first match of `starts`, and then from each match to the next.

    A match of the group named `skip` starts nothing. It only keeps its own text from being searched.
    """
    start: re.Match[str] | None = None
    line, text, position = 1, "", 0
    held, held_lines = "", 0  # Of the present part, from pieces that are done with.
    for piece in chain(pieces, [None]):
        text += piece or ""
        # What is near the end waits for the next piece, which may complete a match.
        horizon = len(text) - (0 if piece is None else MAX_HAND_CHARACTERS)
        begin = position
        for match in starts.finditer(text, position):
            if match.start() >= horizon:
                break
            position = match.end()
            if match.lastgroup != "skip":
                rest = text[begin : match.start()]
                yield Part(start, line, held + rest)
                line += held_lines + rest.count("\n")
                start, begin, held, held_lines = match, match.start(), "", 0
        position = max(position, horizon)
        held = _shortened(held + text[begin:position])
        held_lines += text.count("\n", begin, position)
        if position:  # One character stays, for `^` to look back at.
            text, position = text[position - 1 :], 1
    yield Part(start, line, held)


def _shortened(text: str) -> str:
    if len(text) <= 2 * MAX_HAND_CHARACTERS:
        return text
    _, line_end, last_lines = text[-MAX_HAND_CHARACTERS:].partition("\n")
    return text[: MAX_HAND_CHARACTERS + 1] + line_end + last_lines
