"""How a break is announced."""

import re

from . import durations
from .headings import LEVEL_WORD

BREAK = re.compile(r"break|pau[sz][ea]|dinner|lunch|descanso|intervalo?\b|intermission", re.IGNORECASE)
COLOR_UP = re.compile(r"colou?r[ -]?up|chip[ -]?(?:race|up)", re.IGNORECASE)
# "Breaks every hour" and "Rebuys end at the first break" speak of breaks without being one.
_ABOUT = re.compile(
    r"\b(?:breaks|every(?! player)|until .*break|(?:the|at|before|during) (?:\w+ )?break|no break)\b",
    re.IGNORECASE,
)
_AFTER = re.compile(rf"break\W+(?:\d+ ?min\w*\W+)?after {LEVEL_WORD}s? (\d{{1,3}})\b( ?(?:and|&) ?\d)?", re.IGNORECASE)
_CLAUSE = re.compile(r"[,;(]| [-–—] |\. ")


def is_announced(text: str) -> bool:
    """Whether a line of words is a break. The first clause that mentions one decides."""
    if mention := next(filter(BREAK.search, _CLAUSE.split(text)), None):
        return not _ABOUT.search(mention)
    return bool(COLOR_UP.search(text) and durations.mentioned_in(text) and not _ABOUT.search(text))


def follows_level(text: str) -> int | None:
    """The 4 of "10 minute break after level 4", or 0 if it names several."""
    if found := _AFTER.search(text):
        return 0 if found[2] else int(found[1])
    return None


def length_in(text: str) -> str:
    """As it is written, or empty. "Break 2" is the second one."""
    alone = re.search(r"(?:break|pause)\W+(\d+:\d\d|\d\d)(?: ?[^\w\s/:]| ?$)(?!\d)", text, re.IGNORECASE)
    return durations.mentioned_in(text) or (alone[1] if alone else "")
