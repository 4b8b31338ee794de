"""Numbers that come from a page's own buttons and lists, and are not typed."""

from accounts.errors import Refused
from accounts.views.common import whole_number
from accounts.words.phrases import phrase


def chosen(text: str | None) -> int:
    if (number := whole_number(text or "")) is None:
        raise Refused(phrase("nothing_chosen", "Make a choice first."))
    return number


def seen(text: str | None) -> int | None:
    """What a page says that it was showing. A program that posts need not say."""
    return None if text is None else chosen(text)
