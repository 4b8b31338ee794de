"""Reads PHH's descriptive fields. No rule depends on them, so one that makes no sense is passed over."""

from datetime import UTC, date, datetime, time, tzinfo
from typing import Any

from tables.history.formats.locale_names import currency_code, zone_named
from tables.history.formats.record import Person, Setting

_NOON = time(12)  # A day with no time is the same day in nearly every zone.


def read_setting(fields: dict[str, Any], line: int, players: int) -> Setting:
    names = _one_each(fields.get("players"), str, players)
    # An export says `_tournament`. In other files, only a tournament has levels.
    is_tournament = "_tournament" in fields or "level" in fields
    return Setting(
        source="phh",
        line=line,
        people=tuple(map(Person.named, names)) if all(map(str.strip, names)) else (),
        seats=_one_each(fields.get("seats"), int, players),
        started_at=_started_at(fields) if "year" in fields else None,
        table=_text(fields, "table") or _text(fields, "event"),
        tournament=(_text(fields, "_tournament") or _text(fields, "event")) if is_tournament else None,
        currency=currency_code(_text(fields, "currency") or _text(fields, "currency_symbol")),
        number=_text(fields, "hand"),
    )


def _one_each(values: object, kind: type, players: int) -> tuple[Any, ...]:
    if isinstance(values, list) and set(map(type, values)) == {kind} and len(set(values)) == len(values) == players:
        return tuple(values)
    return ()


def _text(fields: dict[str, Any], key: str) -> str:
    value = fields.get(key)
    return str(value) if isinstance(value, str | int) else ""


def _started_at(fields: dict[str, Any]) -> datetime | None:
    zone: tzinfo = zone_named(_text(fields, "time_zone")) or zone_named(_text(fields, "time_zone_abbreviation")) or UTC
    clock = fields.get("time", _NOON)
    try:
        day = date(fields["year"], fields["month"], fields["day"])
        return datetime.combine(day, time.fromisoformat(clock) if isinstance(clock, str) else clock, zone)
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
