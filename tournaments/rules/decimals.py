"""Percentages, points and minutes with the reader's decimal mark. They are never grouped."""

from collections.abc import Iterable

from accounts.words import reader


def with_mark(number: str) -> str:
    """2.5 as a German writes it: 2,5."""
    return number.replace(".", reader.current.get().numbers.decimal)


def comma_is_mark() -> bool:
    return reader.current.get().numbers.decimal == ","


def in_a_row(numbers: Iterable[str]) -> str:
    """Parted by commas or, where a number has a comma in it, by semicolons."""
    written = list(numbers)
    return ("; " if any("," in number for number in written) else ", ").join(written)
