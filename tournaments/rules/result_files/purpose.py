"""Tells results from what is kept beside them: standings, points, running totals and notes."""

from collections.abc import Sequence

from . import cells, dates, words
from .guessing import fitting
from .looks import filled
from .roles import BY_GAME, GRIDS, IN_ORDER, NAMES
from .tables import Table

_RESULTS = frozenset({"place", "out_order", "net", "cash_out"})


def is_aside(table: Table, roles: Sequence[str], sheet: str) -> bool:
    """Of a sheet that cannot be read. One that looks like results is never passed over."""
    present = set(roles)
    if present <= {"ignore"}:
        return not dates.plainly_written(sheet) or words.says_aside(sheet)
    if is_standings(table, sheet) and "date" not in present:
        return True
    if present & {*IN_ORDER, "game_order"} or ("date" in present and present & _RESULTS):
        return False
    if words.says_aside(sheet):
        return True
    if present & GRIDS or any(map(dates.plainly_written, [sheet, *_titles(table, 3)])):
        return False
    if "date" in present:
        return not present & NAMES and not any(any(map(cells.is_numeric, column)) for column in table.columns)
    return "rank" in table.kinds or not (present & NAMES and present & _RESULTS)


def is_standings(table: Table, sheet: str = "") -> bool:
    """Whether its title or its columns speak of many games at once, and it has no dates."""
    if table.kinds & {"date", "day"} or any(map(dates.written, table.header.cells + table.over.cells)):
        return False
    tallies = (table.columns[at] for at, heading in enumerate(table.header.cells) if words.kind_of(heading) == "tally")
    is_counted = any((cells.place(cell) or 0) > 1 for column in tallies for cell in column)
    return is_counted or any(map(words.says_standings, [sheet, *_titles(table, 2)]))


def is_called_a_tally(grid: Table, sheet: str = "") -> bool:
    return any(map(words.says_tally, [sheet, *_titles(grid, 1), grid.heading(0)]))


def is_tally(grid: Table, roles: Sequence[str]) -> bool:
    """Of a grid below the results."""
    games = grid.columns if BY_GAME.intersection(roles) else [row.cells[1:] for row in grid.results]
    return is_called_a_tally(grid) or (any(map(words.says_aside, _titles(grid, 1))) and not any(map(fitting, games)))


def _titles(table: Table, last: int) -> list[str]:
    return [text for row in table.titles[-last:] for text in filled(row)]
