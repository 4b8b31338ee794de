"""Finding the call's link in what a host typed or pasted."""

import re
import unicodedata
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator

from accounts.errors import Refused
from accounts.models import Game
from accounts.words.phrases import phrase

# Such as javascript:, tel: or zoommtg://, but neither a port nor "Link:https://…".
_OTHER_SCHEME = re.compile(r"(?!https?:)[a-z][a-z\d+.-]*:(?!\s|https?://|\d{1,5}(?:/|$))", re.IGNORECASE)
_WITH_SCHEME = re.compile(r"https?://.+", re.IGNORECASE)
_WITHOUT_SCHEME = re.compile(r"[(\['*_]*([\w-]+\.[\w.:-]+/.+)")
_BETWEEN_WORDS = re.compile(r'[\s<>"“”«»]+')
# An invitation also links to help pages, calendars and telephone numbers, and may do so first.
_CALLS = re.compile(
    r"https?://([\w-]+\.)*(zoom\.(us|com)/(j|my)/|meet\.|teams\.(microsoft|live)\.com/(l/meetup-join|meet)/|discord\.)",
    re.IGNORECASE,
)
_validate = URLValidator(["http", "https"])


def link_in(typed: str) -> str:
    # Chat apps put invisible marks around a link.
    text = "".join(each for each in typed if unicodedata.category(each) != "Cf").strip()
    words = [word for word in _BETWEEN_WORDS.split(text) if word]
    links = [] if _OTHER_SCHEME.match(text) else [_as_link(word, alone=len(words) == 1) for word in words]
    links = [link for link in links if _is_sound(link[: Game.CALL_LINK_LENGTH])]
    if not links:
        raise Refused(
            phrase(
                "call_link_not_web",
                "That is not a web link. Paste one that starts with {start}, or the whole invitation.",
                start="https://",
            )
        )
    link = next(filter(_CALLS.match, links), links[0])
    if len(link) > Game.CALL_LINK_LENGTH:
        raise Refused(phrase("call_link_long", "A link can have up to {most} characters.", most=Game.CALL_LINK_LENGTH))
    return link


def _as_link(word: str, *, alone: bool) -> str:
    """Among other words, one with no scheme needs a path, or any full stop without its space would make a link."""
    if bare := _WITHOUT_SCHEME.match(word):
        link = f"https://{bare[1]}"
    elif found := _WITH_SCHEME.search(word):
        link = found[0]
    else:
        link = f"https://{word}" if alone else ""
    return link.rstrip(".,;:!?'’*…。" + ("" if "(" in link else ")") + ("" if "[" in link else "]"))


def _is_sound(link: str) -> bool:
    try:
        _validate(link)
    except ValidationError:
        return False
    # What stands before an @ would pass for the host.
    return link.isprintable() and "@" not in urlsplit(link).netloc
