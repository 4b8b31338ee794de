"""Currencies, and amounts as people read and type them. An amount is a whole number of minor units, or of chips."""

import re
import unicodedata
from typing import TYPE_CHECKING

from accounts.amounts import parse_chips
from accounts.words.numbers import Currency as Currency
from accounts.words.numbers import format_amount as format_amount
from accounts.words.numbers import format_number as format_number
from accounts.words.numbers import format_signed as format_signed

if TYPE_CHECKING:
    from accounts.models import Game

# The decimals are ISO 4217's. Stored amounts depend on them, so they never change.
_SYMBOLS_BY_DECIMALS = {
    0: {"CLP": "$", "ISK": "kr", "JPY": "¥", "KRW": "₩", "VND": "₫"},
    2: {
        "AED": "AED", "ARS": "$", "AUD": "$", "BRL": "R$", "CAD": "$", "CHF": "CHF", "CNY": "¥", "COP": "$",
        "CZK": "Kč", "DKK": "kr", "EGP": "EGP", "EUR": "€", "GBP": "£", "HKD": "$", "HUF": "Ft", "IDR": "Rp",
        "ILS": "₪", "INR": "₹", "KES": "KSh", "MAD": "MAD", "MXN": "$", "MYR": "RM", "NGN": "₦", "NOK": "kr",
        "NZD": "$", "PEN": "S/", "PHP": "₱", "PKR": "Rs", "PLN": "zł", "RON": "lei", "RSD": "RSD", "RUB": "₽",
        "SAR": "SAR", "SEK": "kr", "SGD": "$", "THB": "฿", "TRY": "₺", "TWD": "$", "UAH": "₴", "USD": "$",
        "ZAR": "R",
    },
    3: {"BHD": "BD", "JOD": "JD", "KWD": "KD", "OMR": "OMR", "TND": "DT"},
}  # fmt: skip
CURRENCIES = {
    code: Currency(code, symbol, decimals)
    for decimals, symbols in _SYMBOLS_BY_DECIMALS.items()
    for code, symbol in symbols.items()
}
CURRENCY_CHOICES = [(code, str(CURRENCIES[code])) for code in sorted(CURRENCIES)]
DEFAULT_CURRENCY = "USD"
# Far above any game, and low enough for sums to stay exact in a database and in a browser.
LARGEST_AMOUNT = 10**13

_LONGEST = 40
_THOUSANDS_OR_DECIMALS = re.compile(r"([1-9]\d{0,2})([,.])(\d{3})", re.ASCII)
_NUMBER = re.compile(
    r"(?P<whole>\d*|[1-9]\d{0,2}(?P<group>[,.' ’])(?:\d{2,3}(?P=group))*\d{3})"
    r"(?:(?!(?P=group))[,.](?P<fraction>\d*))?",
    re.ASCII,
)


def unit_of(game: "Game") -> Currency | None:
    """What a game's amounts count. None means chips."""
    return game.club.unit if game.money else None


def chip_unit_of(game: "Game") -> Currency | None:
    """What the chips at a game's tables count. Only a cash game's are money."""
    return unit_of(game) if game.kind == game.Kind.CASH else None


def parse_amount(text: str, unit: Currency | None) -> int:
    """Read what someone typed, or raise ValueError with a message for them."""
    if len(text.strip()) > _LONGEST:
        raise ValueError("That is too long for an amount.")
    typed = " ".join(text.lower().split())
    if re.match(r"\D*[-−–]\D*\d", typed):
        raise ValueError("An amount cannot be negative.")
    amount = parse_chips(typed) if unit is None else _parse_money(_without_symbol(typed, unit), unit)
    if amount > LARGEST_AMOUNT:
        raise ValueError("That amount is too large.")
    return amount


def _without_symbol(typed: str, unit: Currency) -> str:
    for mark in unit.code.lower(), unit.symbol.lower():
        typed = typed.removeprefix(mark).removesuffix(mark).strip()
    if any(unicodedata.category(letter) == "Sc" and letter not in unit.symbol for letter in typed):
        raise ValueError(f"This club's amounts are in {unit}.")
    return typed


def _parse_money(typed: str, unit: Currency) -> int:
    if doubtful := _THOUSANDS_OR_DECIMALS.fullmatch(typed):
        whole, mark, rest = doubtful.groups()
        if unit.decimals == 0:
            return int(whole + rest)
        # With three decimals, 1.250 is how every page writes one and a quarter.
        if (unit.decimals, mark) != (3, "."):
            smaller = f"{whole}.{rest[: unit.decimals]}"
            raise ValueError(f"Do you mean {whole}{rest} or {smaller}? Type it one of those ways.")
    number = _NUMBER.fullmatch(typed)
    if not number or not (number["whole"] or number["fraction"]):
        raise ValueError(f"Enter an amount, such as {format_number(125 * 10**unit.decimals // 10, unit)}.")
    fraction = (number["fraction"] or "").rstrip("0")
    if len(fraction) > unit.decimals:
        raise ValueError(f"Amounts go in steps of {format_amount(1, unit)}, and no finer.")
    return int("0" + re.sub(r"\D", "", number["whole"]) + fraction.ljust(unit.decimals, "0"))
