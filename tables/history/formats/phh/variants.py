"""PHH's variant codes. Its own are NT, FT, PO and FO/8, and ours follow them: the betting, the game, and /8 for a low.

Variants that differ only in how many cards they deal share a code, and the deal tells them apart.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache

from tables.engine import VARIANTS, Limit, Variant
from tables.history.formats.record import HoleCards, Move, UnreadableError, UnsupportedError, excerpt

_LIMITS = {Limit.NO_LIMIT: "N", Limit.POT_LIMIT: "P", Limit.FIXED_LIMIT: "F"}


def write_code(variant: Variant, limit: Limit) -> str:
    return _LIMITS[limit] + ("T" if variant.from_hole is None else "O") + ("/8" if variant.has_low else "")


def read_code(code: object) -> tuple[Limit, list[Variant]]:
    """The betting, and the variants that the code may stand for."""
    if not isinstance(code, str) or not code.strip():
        raise UnreadableError('variant must be a code in quotes, such as "NT"')
    # An unsupported hand passes the check, so no hand must become one through a stray space, a full stop or "nt".
    if game := _games().get(unicodedata.normalize("NFKC", code).strip().rstrip(".").upper()):
        return game
    raise UnsupportedError(f"the variant {excerpt(code)} is not Texas Hold'em or Omaha ({', '.join(_games())})")


def as_dealt(variants: Sequence[Variant], moves: Sequence[Move]) -> Variant:
    """Where the deal fits none of them, the first, so that the replay says which cards are wrong."""
    if len(variants) == 1:
        return variants[0]
    sizes = [len(move.cards) for move in moves if isinstance(move, HoleCards)]
    if sizes and min(sizes) > max(variant.hole_cards for variant in variants):
        raise UnsupportedError(f"a game with {min(sizes)} hole cards is not supported")
    return max(variants, key=lambda variant: sizes.count(variant.hole_cards))


@cache
def _games() -> dict[str, tuple[Limit, list[Variant]]]:
    games: dict[str, tuple[Limit, list[Variant]]] = {}
    for variant in VARIANTS.values():
        for limit in Limit:
            games.setdefault(write_code(variant, limit), (limit, []))[1].append(variant)
    return games
