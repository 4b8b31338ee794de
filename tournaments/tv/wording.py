"""Phrases that the screen and the printed structure share."""

from collections.abc import Sequence

from accounts.words.numbers import format_number
from accounts.words.phrases import listed
from tournaments.rules.chips import Chip
from tournaments.rules.structures import Level


def blinds(level: Level) -> str:
    return f"{format_number(level.small_blind)} / {format_number(level.big_blind)}"


def chips(leaving: Sequence[Chip]) -> str:
    return listed([str(chip) for chip in leaving])
