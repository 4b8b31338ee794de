"""Finding a request's reader, and speaking to them for as long as it lasts."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from babel import Locale, UnknownLocaleError
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import trans_real

from accounts.words import reader
from accounts.words.reader import NumberStyle, Reader


def reader_of(request: HttpRequest) -> Reader:
    language = translation.get_language_from_request(request)
    asked = trans_real.parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    return reader_for(language, asked[0][0] if asked else language)


def reader_for(language: str, asked_locale: str) -> Reader:
    locale, numbers = _locale(asked_locale)
    return Reader(language, locale, numbers, trans_real.translation(language))


@lru_cache(maxsize=200)
def _locale(name: str) -> tuple[str, NumberStyle]:
    try:
        locale = Locale.parse(name, sep="-")
    except (ValueError, UnknownLocaleError):
        return reader.ENGLISH.locale, reader.ENGLISH.numbers
    marks, money = locale.number_symbols["latn"], locale.currency_formats["standard"]
    gap = "\N{NO-BREAK SPACE}" if "\N{NO-BREAK SPACE}" in money.prefix[0] + money.suffix[0] else ""
    order = ("{symbol}", "{number}") if "¤" in money.prefix[0] else ("{number}", "{symbol}")
    tag = "-".join(filter(None, (locale.language, locale.script, locale.territory)))
    return tag, NumberStyle(marks["group"], marks["decimal"], gap.join(order))


@contextmanager
def speaking_to(whom: Reader) -> Iterator[None]:
    """With `reader.ENGLISH`, for what is written for programs in the middle of a request."""
    with reader.reading(whom), translation.override(whom.language):
        yield


class ReaderMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        reader.current.set(whom := reader_of(request))
        translation.activate(whom.language)

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        reader.current.set(reader.ENGLISH)
        translation.deactivate()
        return response
