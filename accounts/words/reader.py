"""Who is reading: their language, and how they write numbers. Outside a request it is the English of the protocol."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from gettext import NullTranslations


@dataclass(frozen=True)
class NumberStyle:
    """Digits are always Latin and go in threes, so that whatever is shown can be typed back."""

    group: str = ","
    decimal: str = "."
    money: str = "{symbol}{number}"


@dataclass(frozen=True)
class Reader:
    language: str = "en"
    locale: str = "en"  # Such as de-CH. It sets numbers and dates, also where its language is not to be had.
    numbers: NumberStyle = NumberStyle()
    catalogue: NullTranslations = field(default_factory=NullTranslations)


ENGLISH = Reader()
current = ContextVar("reader", default=ENGLISH)


@contextmanager
def reading(reader: Reader) -> Iterator[None]:
    """For phrases and numbers. `readers.speaking_to` also turns Django's own translations."""
    token = current.set(reader)
    try:
        yield
    finally:
        current.reset(token)
