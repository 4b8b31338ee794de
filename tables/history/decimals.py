"""Big blinds, seconds and chances as the reader writes them."""

from django.utils.translation import gettext as _

from accounts.words import reader


def format_decimal(number: float, spec: str = ",.1f") -> str:
    """`spec` is Python's, and its marks become the reader's."""
    style = reader.current.get().numbers
    return format(number, spec).translate(str.maketrans({",": style.group, ".": style.decimal, "-": "−"}))


def format_percent(share: float, places: int = 0) -> str:
    # Translators: a percentage.
    return _("{number}%").format(number=format_decimal(100 * share, f".{places}f"))
