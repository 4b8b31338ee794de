"""The headings of a roster's columns, also as a sign-up form words them."""

import re
from collections.abc import Sequence

from accounts.names import fold
from accounts.spreadsheets import Row
from accounts.spreadsheets.headers import MAX_TITLE_ROWS, Aliases

# A file may have several columns for a whole name. In each row, the first of these that is filled in counts.
WHOLE = {
    "name": ["names", "nom", "nombre", "nome", "naam", "namn", "navn"],
    "full name": ["first last name", "name surname", "vor nachname", "imię i nazwisko", "nombre completo"],
    "player name": ["member name", "player names", "name player", "spielername"],
    "player": ["players", "spieler", "joueur", "jugador"],
    "member": ["members"],
    "participant": ["participants", "participant name", "attendee", "attendees", "attendee name", "teilnehmer"],
    "nickname": ["spitzname"],
    "display name": ["screen name", "preferred name", "poker name"],
    "respondent": ["who are you", "should we call you", "do we call you"],
}
PARTS = {
    "first name": ["first", "given name", "forename", "vorname", "prénom", "voornaam", "imię"],
    "last name": ["last", "surname", "family name", "nachname", "apellido", "apellidos", "achternaam", "nazwisko"],
}
# These give away a header whose word for a name we do not know.
_OTHERS = {
    "email", "e-mail", "email address", "e-mail address", "phone", "phone number", "mobile", "telephone", "role",
    "timestamp", "zeitstempel", "start time", "submitted at", "rsvp",
}  # fmt: skip
# What a form puts around a heading: "1. What is your name? (required)"
_PADDING = re.compile(
    r"^\W*q?\d+\W+|\([^()]*\)|['’]s\b"
    r"|\b(?:what|is|your|please|enter|type|write|give|tell us|here|the|of|and|und|required|dein|ihr|wie ist|votre|tu)\b"
)
# Failing all of those, the one heading that asks for a name.
_ASKS = re.compile(r"\bname\b|^who\b.*\?")
_NOT_A_PERSON = re.compile(r"\b(?:team|club|partner|friend|file|user|event|game|table|bringing|invited|no name)")
_OR = re.compile(r"/| or | - |[,:?] ")


def aliases_in(rows: Sequence[Row]) -> Aliases:
    """Each column's names, with the spellings that these rows use. A plain heading wins over a wordy one."""
    aliases = {column: list(others) for column, others in (WHOLE | PARTS).items()}
    known = {_words(alias): column for column, others in aliases.items() for alias in (column, *others)}
    for row in rows[: MAX_TITLE_ROWS + 1]:
        taken = {known.get(_words(cell)) for cell in row.cells}
        for cell in row.cells:
            gist = _PADDING.sub(" ", fold(cell))
            if len(row.cells) == 1 and _OR.search(cell):
                gist = ""  # "Players: Ann" is no heading.
            column = known.get(_words(gist)) or known.get(_words(_OR.split(gist)[0]))
            if ": " in cell and column != "name":
                continue
            if column in taken and _words(cell) not in known and column == "name":
                column = "respondent"  # A form's own Name is empty where people did not sign in.
            if column and column not in taken:
                aliases[column].append(cell)
                taken.add(column)
    header = other_header(rows) or next((row for row in rows[:1] if len(row.cells) > 1 and len(rows) > 1), None)
    cells = header.cells if header else ()
    spellings = {alias for others in aliases.values() for alias in others}
    asking = [cell for cell in cells if _ASKS.search(fold(cell)) and not _NOT_A_PERSON.search(fold(cell))]
    if len(asking) == 1 and not any(cell in spellings or _words(cell) in known for cell in cells):
        aliases["respondent"] += asking
    return aliases


def other_header(rows: Sequence[Row]) -> Row | None:
    """A header that has no heading for a name."""
    return next((row for row in rows[: MAX_TITLE_ROWS + 1] if _OTHERS.intersection(map(fold, row.cells))), None)


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", fold(text)))
