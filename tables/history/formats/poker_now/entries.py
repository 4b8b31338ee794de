"""A log's rows, oldest first, however a spreadsheet has saved or sorted them."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import pairwise
from typing import NamedTuple

from accounts.spreadsheets import delimited
from accounts.spreadsheets.rows import Unreadable
from tables.history.formats.poker_now import wording
from tables.history.formats.poker_now.limits import MAX_ENTRY_CHARACTERS, MAX_ROWS
from tables.history.formats.record import UnreadableError, excerpt

_OWN_HEADER = re.compile(r"entry[,;\t]at[,;\t]order$", re.MULTILINE)
_HEADER = re.compile(r"^(?=.*\bentry\b)(?=.*\b(?:at|order)\b).{8,200}$", re.MULTILINE | re.IGNORECASE)
_A_PLAYER_OR_A_HAND = re.compile(r' @ [\w-]+"|-- (?:start|end)ing hand #')
_ORDER = re.compile(r"\d{15}")  # Epoch milliseconds, and two digits that count within one.
_CONTROL_CODES = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# Excel opens a log as Windows-1252, and so turns each suit into three letters. The spade's last is a space.
_GARBLED_SUITS = {"â™¥": "♥", "â™¦": "♦", "â™£": "♣", "â™\xa0": "♠", "â™ ": "♠"}


class Entry(NamedTuple):
    line: int
    text: str
    at: datetime

    def __str__(self) -> str:
        return f"line {self.line}: {excerpt(self.text, 100)}"

    def unreadable(self, cause: str) -> UnreadableError:
        return UnreadableError(f"{self}: {cause}")


class _Row(NamedTuple):
    line: int
    text: str
    at: datetime | None
    order: str


def recognizes(text: str) -> bool:
    start = text[:2_000]
    return bool(_OWN_HEADER.match(start) or (_HEADER.search(start) and _A_PLAYER_OR_A_HAND.search(text, 0, 100_000)))


def read(text: str) -> list[Entry]:
    if text.count("\n") > MAX_ROWS:
        raise UnreadableError(f"the file is over the limit of {MAX_ROWS:,} lines for one Poker Now log")
    for garbled, suit in _GARBLED_SUITS.items():
        text = text.replace(garbled, suit)
    if not (rows := list(_rows(text))):
        return []
    at = next((row.at for row in rows if row.at), None)
    if at is None:
        raise UnreadableError("no row has a time such as 2024-03-09T20:15:00.000Z; bring the log as it was downloaded")
    entries = []
    for row in rows:
        at = row.at or at  # A damaged row stays beside its neighbour, so that its hand is the one to be reported.
        entries.append(Entry(row.line, row.text, at))
    return _by_order(rows, entries) or _by_time(entries)


def _rows(text: str) -> Iterator[_Row]:
    columns: dict[str, int] = {}
    for line, cells in _numbered(text):
        if not any(cells[1:]):  # Where Excel expects semicolons, it keeps a whole row in its first cell.
            cells = cells[0].rsplit(",", 2) if cells else []
        if "entry" in (names := [cell.strip().lower() for cell in cells]):
            columns = {name: place for place, name in enumerate(names)}
        elif columns:
            entry, at, order = (_cell(cells, columns.get(name)) for name in ("entry", "at", "order"))
            if entry:
                yield _Row(line, _CONTROL_CODES.sub(" ", entry[:MAX_ENTRY_CHARACTERS]), _time(at, order), order)
    if not columns:
        raise UnreadableError("a Poker Now log begins with the line entry,at,order")


def _numbered(text: str) -> Iterator[tuple[int, list[str]]]:
    line = 1
    try:
        for cells in delimited.grid(text):
            yield line, cells
            line += 1 + "".join(cells).count("\n")
    except Unreadable as error:
        if line <= text.count("\n"):  # Otherwise the file was only cut off inside its last row.
            raise UnreadableError(f"line {line}: {error.cause}") from None


def _cell(cells: list[str], place: int | None) -> str:
    return cells[place].strip() if place is not None and place < len(cells) else ""


def _time(at: str, order: str) -> datetime | None:
    try:
        time = datetime.fromisoformat(at)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        is_exact = _ORDER.fullmatch(order) and not order.endswith("0" * 8)
        return datetime.fromtimestamp(int(order) // 100 / 1000, UTC) if is_exact else None


def _by_order(rows: list[_Row], entries: list[Entry]) -> list[Entry] | None:
    """None if a spreadsheet has rounded `order`. A row that comes twice, as in two downloads joined, counts once."""
    ordered: dict[int, Entry] = {}
    for row, entry in zip(rows, entries, strict=True):
        if not _ORDER.fullmatch(row.order) or ordered.setdefault(int(row.order), entry).text != entry.text:
            return None
    return [ordered[order] for order in sorted(ordered)]


def _by_time(entries: list[Entry]) -> list[Entry]:
    """Many rows share a time, and sorting by `at` leaves those newest first. A hand's first two show which way."""
    forwards = sum(_opens_a_hand(one, other) - _opens_a_hand(other, one) for one, other in pairwise(entries))
    newest_first = forwards < 0 if forwards else entries[0].at >= entries[-1].at
    return sorted(reversed(entries) if newest_first else entries, key=lambda entry: entry.at)


def _opens_a_hand(first: Entry, second: Entry) -> bool:
    return second.text.startswith(wording.STACKS) and (first.text.startswith(wording.START) or "joined" in first.text)
