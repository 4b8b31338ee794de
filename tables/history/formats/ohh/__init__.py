"""Open Hand History (OHH): a JSON object for each hand."""

import re

_SIGN = re.compile(r'\{\s*"ohh"\s*:')


def recognizes(text: str) -> bool:
    return text.lstrip().startswith(("{", "[")) and _SIGN.search(text, 0, 100_000) is not None
