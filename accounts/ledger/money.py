"""Currencies, and what a game's amounts count. An amount is a whole number of minor units, or of chips."""

from typing import TYPE_CHECKING

from accounts.amounts import LARGEST_AMOUNT as LARGEST_AMOUNT
from accounts.amounts import parse_amount as parse_amount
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


def unit_of(game: "Game") -> Currency | None:
    """What a game's amounts count. None means chips."""
    return CURRENCIES[game.former_currency or game.club.currency] if game.money else None


def chip_unit_of(game: "Game") -> Currency | None:
    """What the chips at a game's tables count. Only a cash game's are money."""
    return unit_of(game) if game.kind == game.Kind.CASH else None
