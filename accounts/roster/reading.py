"""Finds the names in a roster's rows, with a header or without one."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from accounts.names import fold
from accounts.roster import lists
from accounts.roster.headings import PARTS, WHOLE, aliases_in, other_header
from accounts.roster.lists import could_be_a_name
from accounts.spreadsheets import Ambiguous, Header, Record, Row, Unreadable, find_header
from accounts.words.phrases import phrase, plural_phrase

MAX_PEOPLE = 500
EACH_A_PERSON = "each"

_RULE = re.compile(r"[-–—=_:*~ ]{3,}")
_JOINED = re.compile(r"\w(?: and| und| [&+/]|,) \w")
_AND = re.compile(r"(?:^| )(?:and|&|und) ")


@dataclass(frozen=True, slots=True)
class Roster:
    # Each row's number, and its name as written.
    names: list[tuple[int, str]]
    # How the file was read, and what was left out.
    notes: list[str]
    # The lines that were left out but may matter, for a caller that has no preview to show the notes in.
    doubtful: list[str] = field(default_factory=list)


def read_roster(rows: Sequence[Row], meant: Collection[str] = ()) -> Roster:
    """Raises `Unreadable`. If that is an `Ambiguous`, call again with one of its choices in `meant`."""
    roster = names_in(rows, meant)
    if not any(name for _, name in roster.names):
        raise Unreadable(phrase("roster_empty", "There are no names in it. Put them in a column headed Name."))
    if len(roster.names) > MAX_PEOPLE:
        raise Unreadable(
            plural_phrase(
                "roster_too_long",
                "A roster can have at most {count} person, and this has {found}.",
                "A roster can have at most {count} people, and this has {found}.",
                count=MAX_PEOPLE,
                found=len(roster.names),
            )
        )
    listed = {number for number, name in roster.names if name}
    if declined := [f"“{_text(row)}”" for row in lists.declining(rows) if row.number in listed]:
        note = phrase("roster_declined", "Listed, though they seem not to be coming: {rows}.", rows=", ".join(declined))
        roster.notes.append(note)
    return roster


def names_in(rows: Sequence[Row], meant: Collection[str] = ()) -> Roster:
    """As `read_roster`, however few or many there are."""
    rows = [row for row in rows if not _RULE.fullmatch("".join(row.cells))]
    header = find_header(rows, aliases_in(rows)) or _chosen_header(rows, meant)
    if header is None:
        return _without_header(rows, meant)
    below = [row for row in rows if row.number > header.row.number and row.cells != header.row.cells]
    # Under a lone heading stands a list like any other.
    roster = _without_header(below, meant) if len(header.row.cells) == 1 else _with_header(below, header)
    if not (above := [row for row in rows if row.number < header.row.number]):
        return roster
    titles = [row.cells[0] or phrase("roster_row", "row {number}", number=row.number) for row in above]
    note = phrase(
        "roster_header",
        "Row {row} is the header. Left out above it: {rows}.",
        row=header.row.number,
        rows=", ".join(titles),
    )
    people = lists.listed(above).rows if len(header.row.cells) == 1 else []
    return Roster(roster.names, [*roster.notes, note], [_text(header.row)] if people else roster.doubtful)


def _chosen_header(rows: Sequence[Row], meant: Collection[str]) -> Header | None:
    if (row := other_header(rows)) is None:
        return None
    choices = {
        f"heading-{place}": phrase("meant_heading", "The names are under “{heading}”", heading=cell)
        for place, cell in enumerate(row.cells)
        if cell
    }
    if chosen := next((choice for choice in choices if choice in meant), None):
        return Header(row, {"name": int(chosen.removeprefix("heading-"))})
    raise Ambiguous(
        phrase("roster_no_name_column", "No column is headed Name, or First name and Last name."),
        row.number,
        advice=phrase("roster_change_heading", "Change a heading."),
        choices=choices,
    )


def _with_header(rows: Sequence[Row], header: Header) -> Roster:
    below = [Record(row, header) for row in rows if not lists.is_total(row)]
    read = [_name_in(record) for record in below]
    used = {header.columns[column] for _, columns in read for column in columns}
    titles = [cell for place, cell in enumerate(header.row.cells) if place in used]
    width = max(len(row.cells) for row in (header.row, *(record.row for record in below)))
    ignored = [
        header.row.cell(place) or phrase("roster_column", "column {number}", number=place + 1)
        for place in range(width)
        if place not in used
    ]
    notes: list[str] = [phrase("roster_columns_read", "Names are read from: {columns}.", columns=", ".join(titles))]
    if ignored:
        notes.append(phrase("roster_columns_ignored", "Ignored: {columns}.", columns=", ".join(ignored)))
    names = map(lists.without_contact, lists.without_marks([name for name, _ in read]))
    return Roster(
        [(record.row.number, name) for record, name in zip(below, names, strict=True)],
        [*notes, *_left_out([row for row in rows if lists.is_total(row)])],
    )


def _name_in(record: Record) -> tuple[str, list[str]]:
    """The name, and the columns that gave it."""
    whole = [column for column in WHOLE if record[column]][:1]
    parts = [column for column in PARTS if record[column]]
    columns = whole or parts
    if whole == ["name"] and len(parts) == 1 and not PARTS.keys() <= record.header.columns.keys():
        # Beside a lone Surname or Vorname, Name is the other half, unless it holds both.
        if f" {fold(record[parts[0]])} " not in f" {fold(record['name'])} ":
            columns = [*parts, *whole] if parts == ["first name"] else [*whole, *parts]
    elif parts and whole and whole[0] not in ("name", "full name"):
        columns = parts
    return " ".join(record[column] for column in columns), columns


def _without_header(rows: Sequence[Row], meant: Collection[str]) -> Roster:
    found = lists.listed(rows)
    names, notes = _people(found.rows, meant)
    left_out = sorted([*found.titles, *found.doubtful], key=lambda row: row.number)
    if pairs := [f"“{name}”" for _, name in names if _JOINED.search(name)]:
        notes.append(phrase("roster_pairs", "Read as one person each: {names}.", names=", ".join(pairs)))
    return Roster(names, [*notes, *_left_out(left_out)], [_text(row) for row in found.doubtful])


def _people(rows: Sequence[Row], meant: Collection[str]) -> tuple[list[tuple[int, str]], list[str]]:
    named = [[cell for cell in row.cells if could_be_a_name(cell)] for row in rows]
    most = max(map(len, named), default=0)
    is_running_text = most > 2 and len(set(map(len, named))) > 1 and named == [list(row.cells) for row in rows]
    if EACH_A_PERSON in meant or (most > 1 and (len(rows) == 1 or is_running_text)):
        note = phrase("roster_each_a_person", "Each name in a row is read as a person.")
        return [(row.number, name) for row in rows for name in _each_in(row, in_table=len(rows) > 1)], [note]
    if not most:
        return [], []
    width = max(len(row.cells) for row in rows)
    counts = [sum(could_be_a_name(row.cell(place)) for row in rows) for place in range(width)]
    place = counts.index(max(counts))
    if most > 1:
        choice = _ask_about_columns(rows[[len(each) for each in named].index(most)], meant)
        if choice in ("joined", "reversed"):
            step = 1 if choice == "joined" else -1
            return [(row.number, " ".join(each[:2][::step])) for row, each in zip(rows, named, strict=True)], []
        place = int(choice.removeprefix("column-"))
        names = [row.cell(place) for row in rows]
    else:
        names = [each[0] if each else row.cell(place) for row, each in zip(rows, named, strict=True)]
    note = phrase(
        "roster_no_header",
        "No header was found, so names are read from column {column} and the others are ignored. "
        "To choose, add a first row with Name, or with First name and Last name.",
        column=place + 1,
    )
    return [(row.number, name) for row, name in zip(rows, names, strict=True)], [note] if width > 1 else []


def _each_in(row: Row, *, in_table: bool) -> list[str]:
    """`Ann, Bob and Cy`. In a table, a number or a Yes beside one name is not another person."""
    cells, names = list(filter(None, row.cells)), list(filter(could_be_a_name, row.cells))
    if in_table and len(names) == 1:
        return names
    if len(cells) < 2:
        return cells or [""]
    *others, last = row.cells  # An empty one was an address alone.
    last = last.removesuffix(".") if re.search(r"\w{3}\.$", last) else last
    return [*others, *(list(filter(None, _AND.split(last))) or [""])]


def _ask_about_columns(row: Row, meant: Collection[str]) -> str:
    names = {place: cell for place, cell in enumerate(row.cells) if could_be_a_name(cell)}
    first, second, *_ = names.values()
    wholes = {"joined": f"{first} {second}", "reversed": f"{second} {first}"}
    wholes |= {f"column-{place}": name for place, name in names.items()}
    choices = {EACH_A_PERSON: phrase("meant_each", "Each is a person: {names}", names=list(names.values()))}
    choices |= {key: phrase("meant_one_person", "One person: {name}", name=name) for key, name in wholes.items()}
    if chosen := next((choice for choice in choices if choice in meant), None):
        return chosen
    raise Ambiguous(
        phrase("roster_one_or_several", "“{row}” may be one person or several.", row=", ".join(names.values())),
        row.number,
        advice=phrase(
            "roster_one_a_line", "Put each name on a line of its own, or add a first row that names the columns."
        ),
        choices=choices,
    )


def _left_out(rows: Sequence[Row]) -> list[str]:
    if not rows:
        return []
    return [phrase("roster_not_names", "Not read as names: {rows}.", rows=", ".join(f"“{_text(row)}”" for row in rows))]


def _text(row: Row) -> str:
    return ", ".join(filter(None, row.cells))
