"""A short cut through TOML as programs write it, where `tomllib` would take a third of a check's time.

A plain line is `key = value`, the value being a number, a Boolean, a string with no quote or escape inside, or a flat
list of those. Once its quotes are double, such a value means the same in JSON, which is parsed far faster.
"""

import json
import re
from decimal import Decimal
from typing import Any

_TEXT = r"""[^'"\\\x00-\x1f\x7f]*+"""
_SCALAR = rf"""(?:'{_TEXT}'|"{_TEXT}"|(?:0|[1-9][0-9]{{0,17}})(?:\.[0-9]++)?|true|false)"""
_PLAIN_LINE = re.compile(rf"([A-Za-z0-9_]++) = ({_SCALAR}|\[(?:{_SCALAR}(?:, {_SCALAR})*)?\])")
_JSON = json.JSONDecoder(parse_float=Decimal)


def parse_plain(text: str) -> dict[str, Any] | None:
    """What `tomllib` would give, or None unless every line is plain or empty."""
    members = []
    for line in filter(None, text.split("\n")):
        plain = _PLAIN_LINE.fullmatch(line)
        if plain is None:
            return None
        members.append(f'"{plain[1]}":{plain[2]}')
    fields: dict[str, Any] = _JSON.decode("{" + ",".join(members).replace("'", '"') + "}")
    return fields if len(fields) == len(members) else None  # JSON lets a key repeat, and TOML does not.
