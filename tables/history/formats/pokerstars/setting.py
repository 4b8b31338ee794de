"""Reads where and when a hand was played from its first two lines. What makes no sense there is passed over."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

from tables.history.formats.locale_names import currency_code, zone_named
from tables.history.formats.pokerstars.heading import Seat
from tables.history.formats.pokerstars.sections import Line
from tables.history.formats.record import Person, Setting

_TIME = re.compile(r"(\d{4})[/-](\d\d?)[/-](\d\d?)[ T-]+(\d\d?):(\d\d?)(?::(\d\d?))?(?: \(?([A-Z]{2,4})\b)?")
_TABLE = re.compile(r"Table '(.*)'", re.IGNORECASE)
_TOURNAMENT = re.compile(r"Tournament #(\w*)")
_STAKES = re.compile(r"(?:\(|, )([^\w\s]?)\d[\d.,]*/\S*\d(?: ([A-Z]{3}))?\)")


def read_setting(title: Line, table: Line, players: Sequence[Seat]) -> Setting:
    text = re.sub(r"\{.*\}", "", title.text)  # A home game's title names its club.
    name, tournament, stakes = _TABLE.match(table.text), _TOURNAMENT.search(text), _STAKES.search(text)
    return Setting(
        source="pokerstars",
        line=title.number,
        people=tuple(Person.named(seat.name) for seat in players),
        seats=tuple(seat.number for seat in players),
        started_at=_started_at(text),
        table=name[1] if name else "",
        tournament=tournament[1] if tournament else None,
        currency=currency_code(stakes[2] or stakes[1]) if stakes else None,
    )


def _started_at(title: str) -> datetime | None:
    """A title may give the player's own time and then the site's, which is the surer."""
    if not (times := _TIME.findall(title)):
        return None
    *numbers, zone = times[-1]
    year, month, day, hour, minute, second = (int(number or 0) for number in numbers)
    try:
        return datetime(year, month, day, hour, minute, second, tzinfo=zone_named(zone) or UTC)
    except ValueError:
        return None
