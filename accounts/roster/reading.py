"""Finds the names in a roster's rows, with a header or without one."""

from collections.abc import Sequence
from dataclasses import dataclass

from accounts.names import fold
from accounts.spreadsheets import Header, Record, Row, Unreadable, find_header, records
from accounts.words.phrases import phrase, plural_phrase

MAX_PEOPLE = 500

# A file may have several columns for a whole name. In each row, the first of these that is filled in counts.
WHOLE = {
    "name": ["names"],
    "full name": [],
    "player name": ["member name"],
    "player": ["players", "spieler"],
    "member": ["members"],
    "nickname": ["spitzname"],
    "display name": ["screen name"],
}
PARTS = {
    "first name": ["first", "given name", "forename", "vorname"],
    "last name": ["last", "surname", "family name", "nachname"],
}
# These give away a header whose word for a name we do not know.
OTHER_HEADINGS = {"email", "e-mail", "email address", "e-mail address", "phone", "mobile", "telephone", "role"}


@dataclass(frozen=True, slots=True)
class Roster:
    # Each row's number, and its name as written.
    names: list[tuple[int, str]]
    # How the file was read, and what was left out.
    notes: list[str]


def read_roster(rows: Sequence[Row]) -> Roster:
    header = find_header(rows, WHOLE | PARTS)
    roster = _with_header(rows, header) if header else _without_header(rows)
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
    return roster


def _with_header(rows: Sequence[Row], header: Header) -> Roster:
    below = records(rows, WHOLE | PARTS)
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
    above = [
        row.cells[0] or phrase("roster_row", "row {number}", number=row.number)
        for row in rows
        if row.number < header.row.number
    ]
    if above:
        notes.append(
            phrase(
                "roster_header",
                "Row {row} is the header. Left out above it: {rows}.",
                row=header.row.number,
                rows=", ".join(above),
            )
        )
    return Roster([(record.row.number, name) for record, (name, _) in zip(below, read, strict=True)], notes)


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


def _without_header(rows: Sequence[Row]) -> Roster:
    if header := next((row for row in rows if OTHER_HEADINGS.intersection(map(fold, row.cells))), None):
        raise Unreadable(
            phrase("roster_no_name_column", "No column is headed Name, or First name and Last name. Change a heading."),
            header.number,
        )
    if len(rows) == 1:
        names = [(rows[0].number, cell) for cell in rows[0].cells if _could_be_a_name(cell)]
        note = phrase("roster_one_row", "There is one row, so each name in it is a person.")
        return Roster(names, [note] if len(names) > 1 else [])
    width = max(len(row.cells) for row in rows)
    counts = [sum(_could_be_a_name(row.cell(place)) for row in rows) for place in range(width)]
    if not any(counts):
        return Roster([], [])
    place = next(place for place, found in enumerate(counts) if found * 2 > max(counts))
    note = phrase(
        "roster_no_header",
        "No header was found, so names are read from column {column} and the others are ignored. "
        "To choose, add a first row with Name, or with First name and Last name.",
        column=place + 1,
    )
    return Roster([(row.number, row.cell(place)) for row in rows], [note] if width > 1 else [])


def _could_be_a_name(cell: str) -> bool:
    """Not a number, a date or an e-mail address."""
    return any(map(str.isalpha, cell)) and "." not in cell.partition("@")[2]
