"""The names that a structure's columns go by."""

import re
import unicodedata

from .durations import HOURS, MINUTES, SECONDS

LEVEL_WORD = r"(?:level|lvl|lv|round|runde|stufe|niveau|nivel|livello)"
_UNIT = rf"(?:in)?(?:{MINUTES}|{HOURS}|{SECONDS}|h?h?mm(?:ss)?)"
_CHIPS = r"(?:chips|amount|size|usd|eur)?"
_BIG = r"(?:big(?:blinds?)?|bb|gro(?:ss)?er?blind|grosseblinde|ciegagrande)"
_EACH = r"(?:perplayer|each|everyplayer)"
# Each is matched against a heading's letters alone.
HEADINGS = {
    "the level": rf"{LEVEL_WORD}s?(?:no|nr|number)?|no|nr",
    "the small blind": rf"(?:small(?:blinds?)?|sb|littleblind|kleiner?blind|petiteblinde|ciegapequena){_CHIPS}",
    "the big blind": rf"{_BIG}{_CHIPS}",
    "the blinds": rf"(?:blinds?|blindes|ciegas|stakes|sbbb|smallbig(?:blinds?)?|smallblindbigblind)"
    rf"(?:sbbb)?(?:antes?)?{_CHIPS}",
    "the ante": rf"(?:{_BIG}|button)?antes?(?:{_BIG}|{_EACH})?{_CHIPS}|bba",
    "the minutes": rf"(?:{LEVEL_WORD}|blind)?"
    rf"(?:(?:duration|length|dauer|duree|duracion)(?:{_UNIT})?|(?:time|zeit){_UNIT})"
    rf"|{LEVEL_WORD}?(?:minut[a-z]{{0,3}}|mins?|seconds|secs|hours)(?:per{LEVEL_WORD})?"
    rf"|{LEVEL_WORD}time|timeper{LEVEL_WORD}",
    "the time": r"time|zeit|temps|tiempo|tempo",
}
LEVEL, SMALL, BIG, BLINDS, ANTE, LENGTH, TIME = HEADINGS


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def column_named(heading: str) -> str | None:
    name = letters(heading)
    return next((column for column, pattern in HEADINGS.items() if re.fullmatch(pattern, name)), None)


def says_moments(heading: str) -> bool:
    """Whether it can only head the time so far, or the time at which each level starts."""
    so_far = (
        r"(?:time|total)?(?:elapsed|cumulative|running)|total(?=time|min)|(?:time|min[a-z]*)sofar|start(?:s|sat|ing)?"
    )
    return bool(re.fullmatch(rf"(?:{so_far})(?:time|total)?(?:{_UNIT})?", letters(heading)))


def says_time(heading: str) -> bool:
    """Time heads lengths as often as it heads the time so far."""
    return bool(re.match(HEADINGS[TIME], letters(heading)))
