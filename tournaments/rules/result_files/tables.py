"""Finds the tables in a sheet: each header, the titles above it and the rows below."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from accounts.spreadsheets import Row

from . import cells, dates, words
from .roles import NAMES

_NO_ROW = Row(0, ())
_UNIT = re.compile(r"\(.*\)|\[.*\]|[$€£#]|USD|EUR|GBP|CHF")
_WHO = NAMES | {"nickname"}
_NO_VALUE = _WHO | {None, "date", "day", "game", "other", "total", "tally", "number"}


@dataclass
class Table:
    header: Row = _NO_ROW
    # A second row of headings: the dates or the names that each head several columns, or what stands beside the dates.
    over: Row = _NO_ROW
    titles: list[Row] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)

    @cached_property
    def columns(self) -> list[list[str]]:
        """The filled cells of each column, but for titles and totals."""
        found: list[list[str]] = [
            [] for _ in range(max(len(row.cells) for row in (self.header, self.over, *self.rows)))
        ]
        for row in self.results:
            for index, cell in enumerate(row.cells):
                if cell:
                    found[index].append(cell)
        return found

    @cached_property
    def results(self) -> list[Row]:
        return [
            row for row in self.rows if len(filled(row)) > 1 and not (is_total(row) or is_title(row) or is_units(row))
        ]

    @cached_property
    def is_grouped(self) -> bool:
        """Whether each game or player has several columns, such as In and Out."""
        kinds = [kind for cell in self.header.cells if (kind := words.kind_of(cell)) not in _NO_VALUE]
        return bool(self.over.cells) and len(set(kinds)) < len(kinds)

    def heading(self, index: int) -> str:
        return self.header.cell(index) or self.over.cell(index)


def filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def is_total(row: Row) -> bool:
    """Its label stands before its first number, or alone after its date."""
    for cell in filled(row)[:3]:
        if words.is_total(cell):
            return True
        if cells.is_numeric(cell) and not dates.written(cell):
            break
    return False


def is_units(row: Row) -> bool:
    return all(_UNIT.fullmatch(cell) and not cells.is_numeric(cell) for cell in filled(row))


def is_title(row: Row) -> bool:
    """Such as `Date:, 14 March 2019` or `Game 3, 14 March 2019`, or any one cell but a name."""
    texts = filled(row)
    if len(texts) == 1:
        return any(
            says(texts[0]) for says in (dates.plainly_written, dates.is_mistyped, dates.years_in, words.game_label)
        )
    if len(texts) > 6:
        return False
    labels = [
        text
        for text in texts
        if text.endswith(":") or words.game_label(text) or words.kind_of(text) in ("date", "game")
    ]
    is_labelled = texts[0].endswith(":") or words.kind_of(texts[0]) == "date"
    days = [text for text in texts if dates.plainly_written(text) and text not in labels]
    return bool(labels) and len(days) == 1 and (len(texts) == 2 or is_labelled)


def find_tables(rows: Sequence[Row]) -> list[Table]:
    start = next((index for index in range(len(rows)) if _is_header(rows, index)), None)
    unnamed = _unnamed_start(rows)
    # Results with no headings may have a table of standings below them.
    if start is None or sum(map(_is_dated_result, rows[unnamed:start])) > 2:
        start = unnamed
        first = rows[start]
        if not (_is_all_words(first) or _has_loose_dates(first) or (_has_ordinals(first) and len(filled(first)) > 2)):
            return _split(rows, start, [Table(titles=list(rows[:start]))])
    table, index = _open(rows, start, list(rows[:start]))
    return [part for each in _split(rows, index, [table]) for part in _side_by_side(each)]


def _split(rows: Sequence[Row], index: int, tables: list[Table]) -> list[Table]:
    while index < len(rows):
        above = tables[-1]
        if rows[index].cells == above.header.cells or _is_header(rows, index):
            titles = []
            while above.rows and _may_be_above_a_header(above.rows[-1], rows[index], above):
                titles.append(above.rows.pop())
            table, index = _open(rows, index, titles[::-1])
            tables.append(table)
        else:
            above.rows.append(rows[index])
            index += 1
    return tables


def _may_be_above_a_header(row: Row, header: Row, table: Table) -> bool:
    texts = filled(row)
    if len(texts) == 1:
        return is_title(row) or words.says_aside(texts[0])
    if is_title(row) or all(map(dates.plainly_written, texts)):
        return True
    return table.is_grouped and row.number == header.number - 1 and _is_all_words(row)


def _open(rows: Sequence[Row], index: int, titles: list[Row]) -> tuple[Table, int]:
    """The table whose headings start in this row, and where its own rows start."""
    row, below = rows[index], rows[index + 1] if index + 1 < len(rows) else _NO_ROW
    if _has_dates(row) and _has_only_headings(below):
        if any(words.kind_of(cell) in _WHO for cell in below.cells[_first_date(row) + 1 :]) or (
            words.kind_of(below.cell(_first_date(row))) in _WHO
        ):
            return Table(below, titles=[*titles, row]), index + 2
        if (grouped := Table(below, row, titles)).is_grouped:
            return grouped, index + 2
        return Table(row, below, titles), index + 2
    if _has_dates(below) and not _has_dates(row) and _has_only_headings(row):
        return Table(below, row, titles), index + 2
    if _is_all_words(row) and _has_only_headings(below) and (grouped := Table(below, row, titles)).is_grouped:
        return grouped, index + 2
    if titles and len(filled(titles[-1])) > 1 and sum(words.kind_of(cell) == "name" for cell in row.cells) < 2:
        grouped = Table(row, titles[-1], titles[:-1])
        if grouped.is_grouped or (_has_dates(row) and _has_only_headings(titles[-1])):
            return grouped, index + 1
    return Table(row, titles=titles), index + 1


def _is_header(rows: Sequence[Row], index: int) -> bool:
    row = rows[index]
    texts = filled(row)
    if len(texts) < 2 or is_title(row):
        return False
    kinds = [words.kind_of(text) for text in texts]
    if ("date" in kinds or "game" in kinds) and _has_ordinals(row):
        return True
    if kinds[0] in _WHO | {"place"} and _has_loose_dates(row):
        return True
    if any(cells.is_numeric(text) and not dates.years_in(text) and not words.place_headed(text) for text in texts):
        return False
    if any(cells.number(text) and not dates.years_in(text) for text in texts):
        return False
    if _has_dates(row):
        return True
    if any(map(dates.plainly_written, texts)):
        return False
    if _WHO.intersection(kinds) and (len(set(kinds) - {None}) > 1 or any(map(words.game_label, texts))):
        return True
    below = rows[index + 1] if index + 1 < len(rows) else _NO_ROW
    return ("date" in kinds and any(map(dates.written, below.cells))) or _names_players(row, below)


def _names_players(row: Row, below: Row) -> bool:
    """Whether it has words above a date's numbers."""
    if not _is_all_words(row) or not _is_dated_result(below):
        return False
    under = [cell for word, cell in zip(row.cells, below.cells, strict=False) if word and not cells.is_blank(cell)]
    numbers = [cell for cell in under if not dates.plainly_written(cell)]
    return len(numbers) > 1 and all(map(cells.is_numeric, numbers))


def _first_date(row: Row) -> int:
    return next(index for index, cell in enumerate(row.cells) if dates.plainly_written(cell))


def _has_dates(row: Row) -> bool:
    texts = [text for text in filled(row) if not words.kind_of(text)]
    days = sum(bool(dates.plainly_written(text)) for text in texts)
    return days > 1 and days * 2 > len(texts)


def _has_loose_dates(row: Row) -> bool:
    """Whether all but its first cell are dates or headings, also such dates as could be numbers."""
    texts = [text for text in filled(row)[1:] if not words.kind_of(text)]
    return bool(texts) and sum(bool(dates.written(text)) for text in texts) * 2 > len(texts)


def _has_ordinals(row: Row) -> bool:
    places = [found[0] for cell in filled(row) if (found := words.place_headed(cell)) and not found[1]]
    is_result = any(map(dates.plainly_written, row.cells))
    return bool(places) and places == list(range(1, len(places) + 1)) and not is_result and _names_nobody(row)


def _names_nobody(row: Row) -> bool:
    first = filled(row)[0]
    return bool(words.kind_of(first) or words.place_headed(first))


def _has_only_headings(row: Row) -> bool:
    texts = filled(row)
    known = sum(bool(words.kind_of(text) or words.game_label(text)) for text in texts)
    return known * 2 > len(texts) and not any(cells.number(text) or dates.plainly_written(text) for text in texts)


def _is_all_words(row: Row) -> bool:
    texts = [text for text in filled(row) if not dates.years_in(text) or len(text) > 4]
    return len(texts) > 1 and not any(
        cells.number(text) or cells.is_blank(text) or dates.plainly_written(text) for text in texts
    )


def _is_dated_result(row: Row) -> bool:
    return len(filled(row)) > 2 and any(map(dates.written, row.cells[:3])) and not is_title(row)


def _unnamed_start(rows: Sequence[Row]) -> int:
    """Where no heading is known: the first row that is about as full as most."""
    widths = sorted(width for row in rows if (width := len(filled(row))) > 1) or [0]
    least = min(3, widths[len(widths) // 2])
    return next((index for index, row in enumerate(rows) if len(filled(row)) >= least and not is_title(row)), 0)


def _side_by_side(table: Table) -> Iterator[Table]:
    """A night beside a night, under the same headings."""
    headings = table.header.cells
    first = next((index for index, cell in enumerate(headings) if cell), 0)
    starts = [index for index, cell in enumerate(headings) if cell == headings[first]]
    if len(starts) < 2 or table.over.cells or sum(words.kind_of(cell) == "name" for cell in headings) != len(starts):
        yield table
        return
    spans = list(zip([0, *starts[1:]], [*starts[1:], None], strict=True))
    if len({tuple(filter(None, headings[start:end])) for start, end in spans}) > 1:
        yield table
        return
    titles, rows = _cut(table.titles, spans, first), _cut(table.rows, spans, first)
    for index, (header,) in enumerate(_cut([table.header], spans, first)):
        yield Table(header, titles=titles[index], rows=rows[index])


def _cut(rows: Sequence[Row], spans: Sequence[tuple[int, int | None]], indent: int) -> list[list[Row]]:
    parts: list[list[Row]] = [[] for _ in spans]
    for row in rows:
        for part, (start, end) in zip(parts, spans, strict=True):
            if start >= len(row.cells):
                break
            if any(piece := row.cells[start:end]):
                part.append(Row(row.number, ("",) * (indent if start else 0) + piece))
    return parts
