"""Tables copied from a PDF or a chat, with only spaces between their columns and nothing in an empty cell.

`BB ANTE` is one heading or two, and `1 - 200` two cells or three, so headings and rows are fitted to each other.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from accounts.spreadsheets import Row
from accounts.spreadsheets.headers import MAX_TITLE_ROWS

from . import amounts
from .headings import ANTE, BIG, BLINDS, LENGTH, LEVEL, SMALL, TIME, column_named
from .tokens import Kind, Token, tokens_of, written

_MOST_WORDS, _LONGEST_HEADING, _MOST_CELLS = 16, 4, 16
_ROWS_TRIED, _CUTS_TRIED = 20, 200
_CELLS = (Kind.LABEL, Kind.CLOCK, Kind.PAIR, Kind.LENGTH, Kind.NUMBER, Kind.DASH, Kind.DATE)

_Heading = tuple[str, str | None]  # As it is written, and the column that it names.


def in_columns(lines: Sequence[Row]) -> list[Row]:
    """A header and the rows below it, cut into cells. Empty if no line is a header that fits the rows."""
    for place, line in enumerate(lines[: MAX_TITLE_ROWS + 1]):
        words = [word for word in " ".join(line.cells).split() if re.search(r"[\w#]", word)]
        if len(words) > _MOST_WORDS or any(map(str.isdigit, "".join(words))):
            continue
        if not (headers := [each for each in islice(_cuts(words, frozenset()), _CUTS_TRIED) if _names_blinds(each)]):
            continue
        below = [(row, tokens_of(" ".join(row.cells))) for row in lines[place + 1 :] if row.cells != line.cells]
        levels = [tokens for _, tokens in below if len(_values(tokens)) > 1][:_ROWS_TRIED]
        scores = [_score(each, levels) for each in headers]
        if max(scores)[0] * 2 > len(levels):
            header = headers[scores.index(max(scores))]
            return [Row(line.number, tuple(text for text, _ in header)), *_rows(below, _columns(header))]
    return []


def _cuts(words: Sequence[str], used: frozenset[str]) -> Iterator[list[_Heading]]:
    """Each way to group the words into headings, with no column twice."""
    if not words:
        yield []
        return
    known = False
    for size in range(1, min(len(words), _LONGEST_HEADING) + 1):
        text = " ".join(words[:size])
        if (column := column_named(text)) and column not in used and "#" not in words[: size - 1]:
            known = True
            yield from ([(text, column), *rest] for rest in _cuts(words[size:], used | {column}))
    if not known:
        for size in range(1, min(len(words), 2) + 1):  # "Notes", or "Start time"
            yield from ([(" ".join(words[:size]), None), *rest] for rest in _cuts(words[size:], used))


def _names_blinds(header: Sequence[_Heading]) -> bool:
    columns = {column for _, column in header}
    return bool(columns - {LEVEL, BLINDS, None}) and columns & {SMALL, BIG, BLINDS} in ({SMALL, BIG}, {BLINDS})


def _columns(header: Sequence[_Heading]) -> list[str | None]:
    """Up to the last that is known. Notes, which may follow, take any number of words."""
    columns = [column for _, column in header]
    while columns[-1] is None:
        columns.pop()
    return columns


def _score(header: Sequence[_Heading], levels: Sequence[list[Token]]) -> tuple[int, int, int, int]:
    columns = _columns(header)
    fits = [cells for tokens in levels if (cells := _fitted(tokens, columns, may_lack_ante=True))]
    unknown = sum(len(text.split()) for text, column in header if column is None)
    return len(fits), -unknown, sum(len(cells) == len(columns) and all(cells) for cells in fits), len(header)


def _rows(lines: Sequence[tuple[Row, list[Token]]], columns: Sequence[str | None]) -> Iterator[Row]:
    may_lack_ante = True  # Until antes have begun.
    for line, tokens in lines:
        values = _values(tokens)
        words = [text] if (text := written(tokens[len(values) :])) else []
        if cells := _fitted(tokens, columns, may_lack_ante=may_lack_ante):
            may_lack_ante &= ANTE in columns and amounts.is_nothing(cells[columns.index(ANTE)])
            yield Row(line.number, (*cells, *words))
        elif sum(token.kind in (Kind.NUMBER, Kind.PAIR) for token in values) > 1:
            yield Row(line.number, (*(token.text for token in values), *words))  # To be refused, with its cause.
        else:
            yield Row(line.number, (" ".join(line.cells),))


def _values(tokens: Sequence[Token]) -> list[Token]:
    return list(takewhile(lambda token: token.kind in (*_CELLS, Kind.BRACKET), tokens))[:_MOST_CELLS]


def _fitted(tokens: Sequence[Token], columns: Sequence[str | None], *, may_lack_ante: bool) -> list[str]:
    readings = list(_readings([token for token in _values(tokens) if token.kind != Kind.BRACKET]))
    whole = [cells for cells in readings if len(cells) == len(columns)]
    if ANTE in columns and (may_lack_ante or columns[-1] == ANTE):
        at, blank = columns.index(ANTE), Token(Kind.DASH, "")
        whole += [[*cells[:at], blank, *cells[at:]] for cells in readings if len(cells) == len(columns) - 1]
    longer = [cells for cells in readings if len(cells) > len(columns)]
    fitting = (cells for cells in whole + longer if all(map(_suits, cells, columns)))
    return [token.text for token in next(fitting, [])]


def _readings(values: list[Token]) -> Iterator[list[Token]]:
    """A dash that stands alone joins the blinds, is an empty cell, or only parts two cells."""
    joined = [
        [*values[: at - 1], Token(Kind.PAIR, f"{values[at - 1].text}-{values[at + 1].text}"), *values[at + 2 :]]
        for at in range(len(values) - 2, 0, -1)
        if [token.kind for token in values[at - 1 : at + 2]] == [Kind.NUMBER, Kind.DASH, Kind.NUMBER]
    ]
    for cells in (values, *joined):
        yield cells
        yield [token for token in cells if token.kind != Kind.DASH]


def _suits(token: Token, column: str | None) -> bool:
    is_amount = token.kind == Kind.NUMBER or (token.kind == Kind.LENGTH and bool(re.search(r"\d[mM]$", token.text)))
    if column == BLINDS:
        return token.kind in (Kind.PAIR, Kind.DATE)
    if column in (SMALL, BIG):
        return is_amount
    if column == ANTE:
        return is_amount or token.kind == Kind.DASH
    if column in (LENGTH, TIME):
        return token.kind in (Kind.NUMBER, Kind.LENGTH, Kind.CLOCK)
    return column is None or token.kind in (Kind.LABEL, Kind.NUMBER)
