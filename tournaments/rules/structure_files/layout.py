"""Finds which column holds what: by the headings or, without any, by the shape of the rows."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from accounts import spreadsheets
from accounts.spreadsheets import Row, Unreadable
from accounts.spreadsheets.headers import MAX_TITLE_ROWS
from accounts.words.phrases import phrase

from . import amounts, durations
from .durations import HOURS, MINUTES, SECONDS

_UNIT = rf"(?:in)?(?:{MINUTES}|{HOURS}|{SECONDS}|h?h?mm(?:ss)?)"
_CHIPS = r"(?:chips|amount|size|usd|eur)?"
_LEVEL = r"(?:level|lvl|lv|round|runde|stufe|niveau|nivel|livello)"
_BIG = r"(?:big(?:blinds?)?|bb|gro(?:ss)?er?blind|grosseblinde|ciegagrande)"
_EACH = r"(?:perplayer|each|everyplayer)"
# Each is matched against a heading's letters alone.
HEADINGS = {
    "the level": rf"{_LEVEL}s?(?:no|nr|number)?|no|nr",
    "the small blind": rf"(?:small(?:blinds?)?|sb|littleblind|kleiner?blind|petiteblinde|ciegapequena){_CHIPS}",
    "the big blind": rf"{_BIG}{_CHIPS}",
    "the blinds": rf"(?:blinds?|blindes|ciegas|stakes|sbbb|smallbig(?:blinds?)?|smallblindbigblind)"
    rf"(?:sbbb)?(?:antes?)?{_CHIPS}",
    "the ante": rf"(?:{_BIG}|button)?antes?(?:{_BIG}|{_EACH})?{_CHIPS}|bba",
    "the minutes": rf"(?:{_LEVEL}|blind)?(?:(?:duration|length|dauer|duree|duracion)(?:{_UNIT})?|(?:time|zeit){_UNIT})"
    rf"|{_LEVEL}?(?:minut[a-z]{{0,3}}|mins?|seconds|secs|hours)(?:per{_LEVEL})?|{_LEVEL}time|timeper{_LEVEL}",
    "the time": r"time|zeit|temps|tiempo|tempo",
}
LEVEL, SMALL, BIG, BLINDS, ANTE, LENGTH, TIME = HEADINGS

_AMOUNT = r"\$?\d{1,3}(?:,\d{3})*(?!\d)"
_GROUPED_BLINDS = re.compile(rf"(?<![\d,.]){_AMOUNT}(?: ?[/-] ?{_AMOUNT}){{1,2}}")
# The spaces that do not part two columns: those in "25 / 50", "20 min", "Level 1" and "Big Blind".
_INNER_SPACE = re.compile(
    rf" (?=[/(])|(?<=/) |(?<=\d) (?=[-–] \d+ (?:\D|$)|(?:{MINUTES}|{HOURS})\b)|(?<=^level) (?=\d)|(?<=small) (?=blind)"
    r"|(?<=big) (?=blind)|(?<=ante) (?=\d)|(?<=\d) (?=ante)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Layout:
    rows: list[Row]
    columns: dict[str, int]
    headings: tuple[str, ...] = ()

    def cell(self, row: Row, column: str) -> str:
        return row.cell(self.columns[column]) if column in self.columns else ""

    def heading(self, column: str) -> str:
        return letters(self.headings[self.columns[column]]) if self.headings and column in self.columns else ""

    @property
    def width(self) -> int:
        return len(self.headings) or max(self.columns.values()) + 1


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def find_layout(content: bytes | str, encoding: str | None = None) -> Layout:
    if isinstance(content, bytes) and (decoded := spreadsheets.text_of(content, encoding)):
        content = decoded.text
    rows = spreadsheets.read(content)
    if layout := _by_headings(rows):
        return layout
    if isinstance(content, str):
        if layout := _by_headings(_spaced(spreadsheets.read(f"sep=\t\n{content}"))):  # Its commas are in numbers.
            return layout
        rows = spreadsheets.read(_ungrouped(content))
    rows = _spaced(rows)
    return _by_headings(rows) or _by_shape([level for row in rows for level in _levels_in(row)])


def _by_headings(rows: Sequence[Row]) -> Layout | None:
    aliases = defaultdict(list)
    for cell in {cell for row in rows[: MAX_TITLE_ROWS + 1] for cell in row.cells}:
        name = letters(cell)
        if column := next((column for column, pattern in HEADINGS.items() if re.fullmatch(pattern, name)), None):
            aliases[column].append(cell)
    header = spreadsheets.find_header(rows, aliases)
    if header is None or len(header.row.cells) == 1:  # A lone "Blinds" is a title.
        return None
    columns = header.columns
    if BLINDS not in columns and (missing := [column for column in (SMALL, BIG) if column not in columns]):
        if len(columns) == 1:
            return None
        raise Unreadable(_no_heading_for(missing), header.row.number)
    below = [row for row in rows if row.number > header.row.number and row.cells != header.row.cells]
    return Layout(below, columns, header.row.cells)


def _no_heading_for(missing: Sequence[str]) -> str:
    if missing == [SMALL]:
        return phrase(
            "no_small_heading", "No heading names the small blind. Name them Small and Big, or one column Blinds."
        )
    if missing == [BIG]:
        return phrase(
            "no_big_heading", "No heading names the big blind. Name them Small and Big, or one column Blinds."
        )
    return phrase(
        "no_blind_headings",
        "No heading names the small blind or the big blind. Name them Small and Big, or one column Blinds.",
    )


def _unclear(sentence: str, row: Row) -> Unreadable:
    # Translators: the four headings are read in English.
    advice = phrase("name_the_columns", "Add a first row that names the columns, such as Small, Big, Ante, Minutes.")
    return Unreadable(f"{sentence} {advice}", row.number)


def _ungrouped(text: str) -> str:
    """In a typed list, the commas of `500/1,000` part nothing, unless bare commas are all that could part levels."""
    if ", " not in text and ";" not in text and "\n" not in text.strip():
        return text
    return _GROUPED_BLINDS.sub(lambda found: found[0].replace(",", ""), text)


def _spaced(rows: Sequence[Row]) -> list[Row]:
    return [Row(row.number, _cells(row)) for row in rows]


def _cells(row: Row) -> tuple[str, ...]:
    """Text copied from a PDF or a chat has only spaces between its columns."""
    if len(row.cells) > 1:
        return row.cells
    words = _INNER_SPACE.sub("\0", row.cells[0]).split()
    cells = tuple(word.replace("\0", " ") for word in words)
    is_level = any(map(amounts.is_pair, cells)) or all(re.search(r"\d|^-$", cell) for cell in cells)
    is_header = {"sb", "bb", "small", "big", "smallblind", "ante", "minutes"} & set(map(letters, cells))
    return cells if is_level or is_header else row.cells


def _levels_in(row: Row) -> list[Row]:
    """`25/50, 50/100, 100/200` is three levels on one row."""
    if sum(map(amounts.is_pair, row.cells)) < 2:
        return [row]
    return [Row(row.number, _cells(Row(row.number, (cell,)))) for cell in row.cells if cell]


def _by_shape(rows: list[Row]) -> Layout:
    def is_level(row: Row) -> bool:
        return any(map(amounts.is_pair, row.cells)) or sum(bool(re.match(r"\W?\d", cell)) for cell in row.cells) > 1

    if not (levels := list(filter(is_level, rows))):
        raise Unreadable(
            phrase(
                "no_blinds_found",
                "No blinds were found. Write each level as small/big, such as 25/50, or name the columns.",
            )
        )
    first = levels[0]
    pair = next((place for place, cell in enumerate(first.cells) if amounts.is_pair(cell)), None)
    if pair is None:
        counts = [re.sub(r"\D", "", row.cell(0)) for row in levels[:3]]
        start = int(len(first.cells) > 2 and counts == ["1", "2", "3"][: len(counts)])
        if start and first.cell(1) == "2" and len(first.cells) < 5:  # It may as well be blinds of 1 and 2.
            raise _unclear(
                phrase("unclear_first_column", "It is unclear whether the first column counts the levels."), first
            )
        columns = {SMALL: start, BIG: start + 1}
    else:
        start, columns = pair, {BLINDS: pair}
    if start > 1:
        raise _unclear(phrase("unclear_before_blinds", "It is unclear what stands before the blinds."), first)
    after = max(columns.values()) + 1
    rest = list(range(after, max(len(row.cells) for row in levels)))
    timed = [place for place in rest if any(durations.is_duration(row.cell(place)) for row in levels)]
    if len(rest) == 2 and not timed and any(amounts.is_nothing(row.cell(after)) for row in levels):
        timed = rest[1:]  # Only an ante can be nothing.
    if len(timed) > 1 or len(rest) > 2 * len(timed):
        raise _unclear(phrase("unclear_antes", "It is unclear which numbers are antes and which are minutes."), first)
    columns |= {LENGTH if place in timed else ANTE: place for place in rest}
    return Layout(rows, columns | ({LEVEL: 0} if start else {}))
