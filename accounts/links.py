"""Making the addresses that people are sent, and the secrets in them."""

import hashlib
import secrets
from urllib.parse import urlsplit

from django.conf import settings

# The headers of a page that opens by a token in its address.
UNLISTED = {"X-Robots-Tag": "noindex, nofollow", "Referrer-Policy": "no-referrer"}


def absolute(path: str) -> str:
    return f"{settings.PUBLIC_URL.rstrip('/')}{path}"


def address_lasts() -> bool:
    """Whether links will work, and browsers stay signed in, after a restart. A quick tunnel's name is new each time."""
    return not (urlsplit(settings.PUBLIC_URL).hostname or "").endswith(".trycloudflare.com")


def new_token() -> str:
    return secrets.token_urlsafe(24)


def token_to_type() -> str:
    """Fit to be typed on a TV, with 77 bits. The digit in front is what makes the log blank it."""
    digits, letters = "23456789", "abcdefghjkmnpqrstuvwxyz"
    return secrets.choice(digits) + "".join(secrets.choice(digits + letters) for _ in range(15))


def hash_token(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
