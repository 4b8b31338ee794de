"""Amounts as PokerStars writes them: `1500` chips, or `$5` and `$0.50` of money."""

import re

from tables.history.formats.pokerstars.sections import Line

SYMBOLS = {"USD": "$", "CAD": "$", "AUD": "$", "NZD": "$", "EUR": "€", "GBP": "£", "INR": "₹", "CNY": "¥"}
# The fpdb-3 tracker rejects a hand whose title has any other code.
TITLE_CODES = frozenset({"USD", "EUR", "GBP", "CAD", "INR"})

AMOUNT = r"[^\w\s(/]?\d[\d.,]*"
_PARTS = re.compile(r"[^\w\s-]?(\d{1,15}|\d{1,3}(?:,\d{3}){1,4})(?:\.(\d\d?))?")


def is_money(amount: str) -> bool:
    return not amount[0].isdigit() or "." in amount


def read_amount(amount: str, line: Line, *, in_cents: bool) -> int:
    parts = _PARTS.fullmatch(amount)
    if parts is None:
        raise line.unreadable(f"{amount[:30]} is not an amount such as 1500 or $0.50")
    whole, cents = int(parts[1].replace(",", "")), int((parts[2] or "").ljust(2, "0"))
    if cents and not in_cents:
        raise line.unreadable(f"{amount} has cents, but the hand is played for whole chips")
    return whole * 100 + cents if in_cents else whole


def write_amount(amount: int, currency: str | None, decimals: int, *, with_cents: bool = False) -> str:
    if currency is None or not decimals:
        return str(amount)
    whole, cents = divmod(amount, 10**decimals)
    # With no symbol to mark it as money, only the decimals do.
    fraction = f".{cents:0{decimals}}" if cents or with_cents or currency not in SYMBOLS else ""
    return f"{SYMBOLS.get(currency, '')}{whole}{fraction}"


def with_code(amounts: str, currency: str | None) -> str:
    """A title's stakes or buy-in."""
    return f"{amounts} {currency}" if currency in TITLE_CODES else amounts
