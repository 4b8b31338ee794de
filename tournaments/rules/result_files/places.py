"""A game's places, however its ties are numbered."""

from collections import Counter
from collections.abc import Sequence


def shared(places: Sequence[int]) -> list[int]:
    """Each is one more than the number ahead of it: 1, 2, 2, 4."""
    ahead: dict[int, int] = {}
    for position, place in enumerate(sorted(places), start=1):
        ahead.setdefault(place, position)
    return [ahead[place] for place in places]


def first_gap(places: Sequence[int]) -> int | None:
    """The first place that nobody has. After a tie for second may come third or fourth, and it may be called third."""
    ahead = last = 0
    for place, count in sorted(Counter(places).items()):
        if not last < place <= ahead + count or (not last and place != 1):
            return ahead + 1
        ahead, last = ahead + count, place
    return None


def run_on(places: Sequence[int]) -> bool:
    return bool(places) and first_gap(places) is None
