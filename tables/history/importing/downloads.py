"""Whose hidden cards a file gives."""

import sqlite3
from collections import Counter
from collections.abc import Mapping, Sequence

from tables.history.importing.likeness import cards_in
from tables.history.importing.nights import Download
from tables.history.importing.sittings import Sitting
from tables.history.importing.spool import hands_of


def download_of(spool: sqlite3.Connection, sittings: Sequence[Sitting], keys: Mapping[str, str]) -> Download | None:
    """For one file's sittings in one game. A file with several people's cards, each by name, is nobody's download."""
    file = sittings[0].file
    if any(sitting.has_downloaders_cards for sitting in sittings):
        return _unnamed(spool, sittings, keys)
    holders = list({keys[key] for sitting in sittings for key in sitting.holders})
    return Download(file, holders, holders[0]) if len(holders) == 1 else None


def _unnamed(spool: sqlite3.Connection, sittings: Sequence[Sitting], keys: Mapping[str, str]) -> Download:
    fitting: Counter[str] = Counter()  # The hands in which the cards may have been theirs.
    shown: Counter[str] = Counter()  # Those in which they were.
    without: Counter[str] = Counter()  # Those that they played, and the file has no cards for.
    with_cards = 0
    for sitting in sittings:
        for _hand, _at, outline in hands_of(spool, sitting.number):
            people = [keys[person.key] for person in outline.people]
            if not (cards := set(outline.downloaders_cards)):
                without.update(people)
                continue
            with_cards += 1
            holes = dict(zip(people, (set(cards_in(text)) for text in outline.holes.split(",")), strict=True))
            owners = [key for key, held in holes.items() if held & cards]
            shown.update(owners)
            fitting.update(owners or [key for key, held in holes.items() if not held])
    ranked = sorted(fitting, key=lambda key: (-shown[key], -fitting[key], without[key], key))
    # Someone who comes back under a new id fits only part of the file under each.
    possible = [key for key in ranked if fitting[key] == with_cards] or ranked
    return Download(sittings[0].file, possible, possible[0] if shown else None)
