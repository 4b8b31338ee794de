"""What a row looks like: a header, a title or a total."""

import re

from accounts.spreadsheets import Row

from . import cells, dates, words
from .roles import NAMES

NO_ROW = Row(0, ())
WHO = NAMES | {"nickname"}
_UNIT = re.compile(r"\(.*\)|\[.*\]|[-$€£#]|USD|EUR|GBP|CHF")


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


def is_header(row: Row, below: Row) -> bool:
    texts = filled(row)
    if len(texts) < 2 or is_title(row):
        return False
    kinds = [words.kind_of(text) for text in texts]
    if ("date" in kinds or "game" in kinds) and has_ordinals(row):
        return True
    if kinds[0] in WHO | {"place"} and has_loose_dates(row):
        return True
    if any(cells.is_numeric(text) and not dates.years_in(text) and not words.place_headed(text) for text in texts):
        return False
    if any(cells.number(text) and not dates.years_in(text) for text in texts):
        return False
    if has_dates(row) or has_date_in_corner(row):
        return True
    if any(map(dates.plainly_written, texts)):
        return False
    if WHO.intersection(kinds) and (len(set(kinds) - {None}) > 1 or any(map(words.game_label, texts))):
        return True
    return ("date" in kinds and any(map(dates.written, below.cells))) or _names_players(row, below)


def _names_players(row: Row, below: Row) -> bool:
    """Whether it has words above a date's numbers."""
    if not is_all_words(row) or not is_dated_result(below):
        return False
    under = [cell for word, cell in zip(row.cells, below.cells, strict=False) if word and not cells.is_blank(cell)]
    numbers = [cell for cell in under if not dates.plainly_written(cell)]
    return len(numbers) > 1 and all(map(cells.is_numeric, numbers))


def first_date(row: Row) -> int:
    return next(index for index, cell in enumerate(row.cells) if dates.plainly_written(cell))


def has_dates(row: Row) -> bool:
    texts = [text for text in filled(row) if not words.kind_of(text)]
    days = sum(bool(dates.plainly_written(text)) for text in texts)
    return days > 1 and days * 2 > len(texts)


def has_date_in_corner(row: Row) -> bool:
    """Such as `14 March 2019, Place, Prize`, where the date heads the names."""
    first, *others = filled(row)
    kinds = set(map(words.kind_of, others))
    return bool(dates.plainly_written(first)) and bool(kinds & {"place", "net", "buy_in"}) and not kinds & {None, *WHO}


def has_loose_dates(row: Row) -> bool:
    """Whether all but its first cell are dates or headings, also such dates as could be numbers."""
    texts = [text for text in filled(row)[1:] if not words.kind_of(text)]
    return bool(texts) and sum(bool(dates.written(text) or dates.is_mistyped(text)) for text in texts) * 2 > len(texts)


def has_ordinals(row: Row) -> bool:
    places = [found[0] for cell in filled(row) if (found := words.place_headed(cell)) and not found[1]]
    is_result = any(map(dates.plainly_written, row.cells))
    return bool(places) and places == list(range(1, len(places) + 1)) and not is_result and _names_nobody(row)


def _names_nobody(row: Row) -> bool:
    first = filled(row)[0]
    return bool(words.kind_of(first) or words.place_headed(first))


def has_only_headings(row: Row) -> bool:
    texts = filled(row)
    known = sum(bool(words.kind_of(text) or words.game_label(text)) for text in texts)
    return known * 2 > len(texts) and not any(cells.number(text) or dates.plainly_written(text) for text in texts)


def is_all_words(row: Row) -> bool:
    texts = [text for text in filled(row) if not dates.years_in(text) or len(text) > 4]
    return len(texts) > 1 and not any(
        cells.number(text) or cells.is_blank(text) or dates.plainly_written(text) for text in texts
    )


def is_dated_result(row: Row) -> bool:
    return len(filled(row)) > 2 and any(map(dates.written, row.cells[:3])) and not is_title(row)
