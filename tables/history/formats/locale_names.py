"""Time zones and currencies, as hand histories name them."""

from datetime import timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel.numbers import list_currencies

# A poker site's names for its clocks. Each stands for a place, so its summer time goes by the same name.
_PLACES = {
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
    "AT": "America/Halifax",
    "NT": "America/St_Johns",
    "AKT": "America/Anchorage",
    "HT": "Pacific/Honolulu",
    "BRT": "America/Sao_Paulo",
    "ART": "America/Argentina/Buenos_Aires",
    "WET": "Europe/Lisbon",
    "CET": "Europe/Paris",
    "EET": "Europe/Helsinki",
    "MSK": "Europe/Moscow",
    "IST": "Asia/Kolkata",
    "CCT": "Asia/Shanghai",
    "JST": "Asia/Tokyo",
    "AWT": "Australia/Perth",
    "ACT": "Australia/Adelaide",
    "AET": "Australia/Sydney",
    "NZT": "Pacific/Auckland",
}
_HOURS = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_HOURS |= {"UTC": 0, "GMT": 0, "BST": 1, "WEST": 1, "CEST": 2, "EEST": 3}
# A dollar or yen sign could be any of several currencies.
_CODES = {"€": "EUR", "£": "GBP", "₹": "INR"}


def zone_named(name: str) -> tzinfo | None:
    if name in _HOURS:
        return timezone(timedelta(hours=_HOURS[name]))
    if name in _PLACES:
        return ZoneInfo(_PLACES[name])
    return ZoneInfo(name) if name and name in _zones() else None


@cache
def _zones() -> set[str]:
    return available_timezones()


def currency_code(code_or_symbol: str) -> str | None:
    """None for a site's own code for its play money."""
    return code_or_symbol if code_or_symbol and code_or_symbol in _currencies() else _CODES.get(code_or_symbol)


@cache
def _currencies() -> set[str]:
    return list_currencies() - {"XXX"}
