"""Whether a 2 under Rebuy is two rebuys or what one cost, as the games' sums show it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import product

from accounts.words.phrases import phrase

from . import cells, words
from .results import Column, Reading
from .roles import ROLES
from .sums import difference

_READINGS = {"rebuys": ("rebuys", "rebuy_amount"), "add_ons": ("add_ons", "add_on_amount")}


def balanced(guessed: Reading, told: Mapping[int, str], read_with: Callable[[dict[int, str]], Reading]) -> Reading:
    """Another reading is taken if it alone mends most of the games that do not add up."""
    bare = [column for column in guessed.columns if column.index not in told and _is_bare(column)]
    if not bare or guessed.asks or (guessed.games and not _off(guessed)):
        return guessed
    kinds = sorted({words.kind_of(column.heading) or "" for column in bare})
    better = []
    for choice in product(*(_READINGS[kind] for kind in kinds)):
        roles = {column.index: choice[kinds.index(words.kind_of(column.heading) or "")] for column in bare}
        if changed := [column for column in bare if column.role != roles[column.index]]:
            other = read_with({column.index: roles[column.index] for column in changed})
            if other.games and _off(other) * 2 < (_off(guessed) or _with_money(other)):
                notes = (_note(column, roles[column.index]) for column in changed)
                better.append(replace(other, notes=(*notes, *other.notes)))
    better.sort(key=_off)
    return better[0] if better and (len(better) == 1 or _off(better[0]) < _off(better[1])) else guessed


def _is_bare(column: Column) -> bool:
    is_either = column.role in _READINGS.get(words.kind_of(column.heading) or "", ())
    return is_either and bool(column.sample) and not words.has_currency(f"{column.heading} {column.sample}")


def _off(reading: Reading) -> int:
    return sum(bool(difference(game)) for game in reading.games)


def _with_money(reading: Reading) -> int:
    return sum(game.players[0].net is not None for game in reading.games)


def _note(column: Column, role: str) -> str:
    return phrase(
        "result_column_balances",
        "The column “{heading}” is read as “{role}”, since the money then adds up.",
        heading=cells.quoted(column.heading),
        role=ROLES[role].translated(),
    )
