"""Changing the levels to come, while the clock runs on."""

import zlib
from collections.abc import Sequence

from tournaments.rules.structures import Level, fault_in, level_at, number_at


def mark(structure: Sequence[Level]) -> str:
    """Changes whenever a level does."""
    return str(zlib.crc32(repr(list(structure)).encode()))


def fault_after(structure: Sequence[Level], index: int, coming: Sequence[Level]) -> str | None:
    """Why these cannot follow the level with this index: blinds never fall."""
    so_far = (level_at(structure, each) for each in range(index, -1, -1))
    latest = next(level for level in so_far if not level.is_break)
    return fault_in([latest, *coming], stack=None, first_number=number_at(structure, index))


def without_begun(typed: Sequence[Level], begun: Sequence[Level]) -> list[Level]:
    """What is left of an edit once these levels have begun. They are found by their blinds, since rows may have moved.

    Blinds that play has passed go too. A new break stays, and comes as soon as it can.
    """
    left = list(typed)
    for level in begun:
        if level.is_break:
            left = left[1:] if left and left[0].is_break else left
            continue
        left = [each for each in left if each.is_break or each.big_blind >= level.big_blind]
        if same := next((each for each in left if each.big_blind == level.big_blind), None):
            left.remove(same)
    return left
