"""Blind structures: what a level is, the presets, and what follows the last level."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import gcd

from accounts.words.phrases import phrase, plural_phrase
from tournaments.rules.decimals import with_mark

MAX_LEVELS = 100
MAX_MINUTES = 600
MAX_BLIND = 1_000_000_000
STACKS = (100, 100_000_000)

# A big blind's leading digits. Each is even, so that half of it is a whole small blind.
_ROUND = (100, 120, 150, 200, 250, 300, 400, 500, 600, 800)
_CEILING = 10**15  # Blinds stop rising here, far above any stack and within what JavaScript counts exactly.


@dataclass(frozen=True)
class Level:
    small_blind: int
    big_blind: int
    ante: int
    seconds: int
    is_break: bool = False

    @classmethod
    def a_break(cls, seconds: int) -> "Level":
        return cls(0, 0, 0, seconds, is_break=True)

    @property
    def minutes(self) -> float:
        return self.seconds / 60

    def __str__(self) -> str:
        if self.is_break:
            return phrase("break", "Break")
        if self.ante:
            return phrase("blinds_with_ante", "{blinds}, ante {ante}", blinds=_blinds(self), ante=self.ante)
        return _blinds(self)


def _blinds(level: Level) -> str:
    return phrase("blinds", "{small}/{big}", small=level.small_blind, big=level.big_blind)


@dataclass(frozen=True)
class Preset:
    label: str
    minutes: int
    growth: float


PRESETS = {
    "turbo": Preset("Turbo", minutes=5, growth=1.5),
    "standard": Preset("Standard", minutes=10, growth=1.4),
    "home": Preset("Home", minutes=15, growth=1.4),
    "deep": Preset("Deep", minutes=15, growth=1.25),
}


def round_blind(at_least: float) -> int:
    """The smallest big blind from there up that a card room would post."""
    scale = 1
    while True:
        for digits in _ROUND:
            blind, rest = divmod(digits * scale, 100)
            if blind >= at_least and not rest and blind % 2 == 0:
                return blind
        scale *= 10


def from_preset(preset: Preset, *, stack: int, seconds: int | None = None, first: int | None = None) -> list[Level]:
    """Levels from a hundred big blinds a player until a big blind is a whole starting stack."""
    levels: list[Level] = []
    big = first or round_blind(stack / 100)
    while len(levels) < 2 or levels[-1].big_blind < stack:
        levels.append(Level(max(big // 2, 1), big, 0, seconds or preset.minutes * 60))
        big = round_blind(max(big * preset.growth * 0.95, big + 1))
    return levels


def fault_in(levels: Sequence[Level], *, stack: int | None, first_number: int = 1) -> str | None:
    """What makes a structure unplayable, which is nearly always a slip of the finger.

    With a later `first_number` these are the levels still to come, so they may begin with a break.
    """
    playing = [level for level in levels if not level.is_break]
    if not playing:
        return phrase("no_blinds_entered", "Enter at least one level with blinds.")
    if levels[0].is_break and first_number == 1:
        return phrase("begins_with_break", "A tournament cannot begin with a break.")
    if stack and playing[0].big_blind * 2 > stack:
        return phrase(
            "first_blind_too_big",
            "The first big blind, {big}, is over half of the starting stack of {stack}.",
            big=playing[0].big_blind,
            stack=stack,
        )
    for number, (earlier, later) in enumerate(pairwise(playing), start=first_number + 1):
        if later.big_blind < earlier.big_blind:
            return phrase(
                "level_blind_falls",
                "Level {number}'s big blind, {big}, is lower than the one before it.",
                number=number,
                big=later.big_blind,
            )
    return None


def level_at(levels: Sequence[Level], index: int) -> Level:
    """Past the last level the blinds keep rising, by about half each time, and the ante keeps its proportion."""
    if index < len(levels):
        return levels[index]
    last = next(level for level in reversed(levels) if not level.is_break)
    big = last.big_blind
    for _ in range(index - len(levels) + 1):
        if big < _CEILING:
            big = round_blind(max(big * 1.4, big + 1))
    chip = gcd(last.ante, big // 2)  # Whatever pays those two pays the new ante.
    return Level(big // 2, big, last.ante * big // last.big_blind // chip * chip, last.seconds)


def number_at(levels: Sequence[Level], index: int) -> int:
    """The level's number as it is announced: from 1, with a break under the number of the level before it."""
    return index + 1 - sum(level.is_break for level in levels[: index + 1])


def blinds_from(levels: Sequence[Level], index: int) -> Level:
    """The blinds of the next hand: this level's or, in a break, those that follow it."""
    while (level := level_at(levels, index)).is_break:
        index += 1
    return level


def describe(levels: Sequence[Level]) -> str:
    """One line, such as "12 levels of 15 min, from 50/100 to 5,000/10,000, with antes and 2 breaks"."""
    playing = [level for level in levels if not level.is_break]
    if not playing:
        return phrase("no_levels_yet", "No levels yet")
    line, breaks = _describe_blinds(playing), len(levels) - len(playing)
    match any(level.ante for level in playing), breaks:
        case False, 0:
            return line
        case True, 0:
            return phrase("levels_antes", "{levels}, with antes", levels=line)
        case False, _:
            return plural_phrase(
                "levels_breaks", "{levels}, with a break", "{levels}, with {count} breaks", count=breaks, levels=line
            )
    return plural_phrase(
        "levels_antes_breaks",
        "{levels}, with antes and a break",
        "{levels}, with antes and {count} breaks",
        count=breaks,
        levels=line,
    )


def _describe_blinds(playing: Sequence[Level]) -> str:
    lengths = [level.minutes for level in playing]
    shortest, longest = (with_mark(f"{minutes:.4g}") for minutes in (min(lengths), max(lengths)))
    first, last = _blinds(playing[0]), _blinds(playing[-1])
    if len(playing) == 1:
        return phrase("one_level", "1 level of {minutes} min, at {blinds}", minutes=shortest, blinds=first)
    if min(lengths) == max(lengths):
        return plural_phrase(
            "even_levels",
            "{count} level of {minutes} min, from {first} to {last}",
            "{count} levels of {minutes} min, from {first} to {last}",
            count=len(playing),
            minutes=shortest,
            first=first,
            last=last,
        )
    return plural_phrase(
        "uneven_levels",
        "{count} level of {shortest} to {longest} min, from {first} to {last}",
        "{count} levels of {shortest} to {longest} min, from {first} to {last}",
        count=len(playing),
        shortest=shortest,
        longest=longest,
        first=first,
        last=last,
    )
