"""Whole amounts: reading them as people type them, and dividing them with nothing left over."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal

from accounts.words import reader
from accounts.words.numbers import Currency, format_number
from accounts.words.phrases import Money, phrase

# Far above any game, and low enough for sums to stay exact in a database and in a browser.
LARGEST_AMOUNT = 10**13

_LONGEST = 40
_FULL_WIDTH = re.compile("[\uff00-\uffef]")
_CHIPS = re.compile(r"\d+|[1-9]\d{0,2}([,.' ’])\d{3}(\1\d{3})*", re.ASCII)
_SCALED = re.compile(r"(\d+(?:[.,]\d{1,3})?) ?([km])", re.ASCII)
_SCALES = {"k": 1_000, "m": 1_000_000}
_THOUSANDS_OR_DECIMALS = re.compile(r"([1-9]\d{0,2})([,.])(\d{3})", re.ASCII)
_MONEY = re.compile(
    r"(?P<whole>\d*|[1-9]\d{0,2}(?P<group>[,.' ’])(?:\d{2,3}(?P=group))*\d{3})"
    r"(?:(?!(?P=group))[,.](?P<fraction>\d*))?",
    re.ASCII,
)


def parse_amount(text: str, unit: Currency | None) -> int:
    """What someone typed, in minor units, or in chips if `unit` is None. A ValueError holds a phrase for them.

    static/js/lib/typed-amount.js reads the same, and tests/data/amounts.json holds both to it.
    """
    if len(text.strip()) > _LONGEST:
        raise ValueError(phrase("amount_too_long", "That is too long for an amount."))
    typed = _plain(text)
    if re.match(r"\D*[-−–]\D*\d", typed, re.ASCII):
        raise ValueError(phrase("amount_negative", "An amount cannot be negative."))
    amount = _chips(typed) if unit is None else _money(_without_symbol(typed, unit), unit)
    if amount > LARGEST_AMOUNT:
        raise ValueError(phrase("amount_too_large", "That amount is too large."))
    return amount


def parse_chips(text: str) -> int:
    """As `parse_amount` reads chips, for a caller that has limits of its own."""
    return _chips(_plain(text))


def _plain(text: str) -> str:
    """In lower case, with one kind of space, and with common marks for the rare ones of the reader's locale."""
    style = reader.current.get().numbers
    text = _FULL_WIDTH.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    for mark, common in (style.group, " "), (style.decimal, "."):
        if mark not in ",.'":
            text = text.replace(mark, common)
    return " ".join(text.lower().split())


def _chips(typed: str) -> int:
    """`1500`, `1,500`, `1.500`, `1 500` and `1.5k` are the same. Chips are whole, so none of these is ambiguous."""
    if len(typed) <= _LONGEST:
        if _CHIPS.fullmatch(typed):
            return int(re.sub(r"\D", "", typed))
        if scaled := _SCALED.fullmatch(typed):
            amount = Decimal(scaled[1].replace(",", ".")) * _SCALES[scaled[2]]
            if amount == int(amount):
                return int(amount)
    raise ValueError(phrase("amount_not_chips", "Enter a whole number of chips, such as 1500."))


def _without_symbol(typed: str, unit: Currency) -> str:
    for mark in unit.code.lower(), unit.symbol.lower():
        typed = typed.removeprefix(mark).removesuffix(mark).strip()
    if any(unicodedata.category(letter) == "Sc" and letter not in unit.symbol for letter in typed):
        raise ValueError(phrase("amount_other_currency", "This club's amounts are in {currency}.", currency=str(unit)))
    return typed


def _money(typed: str, unit: Currency) -> int:
    if doubtful := _THOUSANDS_OR_DECIMALS.fullmatch(typed):
        whole, mark, rest = doubtful.groups()
        if unit.decimals == 0:
            return int(whole + rest)
        # With three decimals, this is how the reader's own pages write one and a quarter: 1.250, or 1,250.
        point = "," if reader.current.get().numbers.decimal == "," else "."
        if (unit.decimals, mark) != (3, point):
            raise ValueError(
                phrase(
                    "amount_ambiguous",
                    "Do you mean {larger} or {smaller}? Type it one of those ways.",
                    larger=whole + rest,
                    smaller=whole + point + rest[: unit.decimals],
                )
            )
    number = _MONEY.fullmatch(typed)
    if not number or not (number["whole"] or number["fraction"]):
        example = format_number(125 * 10**unit.decimals // 10, unit)
        raise ValueError(phrase("amount_not_money", "Enter an amount, such as {example}.", example=example))
    fraction = (number["fraction"] or "").rstrip("0")
    if len(fraction) > unit.decimals:
        raise ValueError(phrase("amount_too_fine", "Amounts go in steps of {step}, and no finer.", step=Money(1, unit)))
    return int("0" + re.sub(r"\D", "", number["whole"]) + fraction.ljust(unit.decimals, "0"))


def apportion(total: int, weights: Sequence[int]) -> list[int]:
    """Divide `total` in proportion. Odd units go to those who were rounded down most, then to the earliest."""
    whole = sum(weights)
    exact = [divmod(total * weight, whole) for weight in weights]
    parts = [part for part, _ in exact]
    for index in sorted(range(len(parts)), key=lambda index: -exact[index][1])[: total - sum(parts)]:
        parts[index] += 1
    return parts
