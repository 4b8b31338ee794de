"""PHH's action notation, such as `d dh p1 AsKd` and `p2 cbr 300 # a comment`."""

import re
from decimal import Decimal
from functools import lru_cache

from tables.engine import UNKNOWN
from tables.history.formats.phh.amounts import Amount, checked_amount, to_chips
from tables.history.formats.record import BoardCards, HoleCards, Move, Muck, Play, Show, UnreadableError, excerpt

CARDS = re.compile(r"(?:[2-9TJQKA?][cdhs?])+")
PLAYER = re.compile(r"p[0-9]{1,2}")
NUMBER = re.compile(r"[0-9]+(?:\.[0-9]*)?|\.[0-9]+")


# A file repeats the same few thousand actions many times over.
CACHED_ACTIONS = 16384


def without_commentary(action: str) -> str:
    return " ".join(action.partition("#")[0].split())


@lru_cache(maxsize=CACHED_ACTIONS)
def raise_amount(action: str) -> Amount:
    """The amount that a `cbr` action names, in the file's own unit."""
    word = action.partition(" cbr ")[2]
    if not NUMBER.fullmatch(word):
        raise UnreadableError(f"{excerpt(action)}: write the amount with digits and a point only, as in 1250 or 2.50")
    return checked_amount(Decimal(word), excerpt(action))


@lru_cache(maxsize=CACHED_ACTIONS)
def read_action(action: str, players: int, scale: int) -> Move:
    text = excerpt(action)
    match action.split():
        case ["d", "dh", player, cards]:
            return HoleCards(text, _player(player, players, text), read_cards(cards, text))
        case ["d", "db", cards]:
            return BoardCards(text, read_cards(cards, text))
        case [player, "f"]:
            return Play(text, _player(player, players, text), "fold")
        case [player, "cc"]:
            return Play(text, _player(player, players, text), "call")
        case [player, "cbr", _]:
            return Play(text, _player(player, players, text), "raise", to_chips(raise_amount(action), scale))
        case [player, "sm"]:
            return Muck(text, _player(player, players, text))
        case [player, "sm", cards]:
            return Show(text, _player(player, players, text), () if cards == "-" else read_cards(cards, text))
    raise UnreadableError(f"{text}: not a hold'em action (d dh, d db, f, cc, cbr or sm, with its arguments)")


def _player(word: str, players: int, text: str) -> int:
    if not PLAYER.fullmatch(word) or not 1 <= int(word[1:]) <= players:
        raise UnreadableError(f"{text}: the players are p1 to p{players}")
    return int(word[1:])


def read_cards(word: str, text: str) -> tuple[str, ...]:
    if not CARDS.fullmatch(word):
        raise UnreadableError(f"{text}: write each card as a rank and a suit, as in AsTd, or as ?? if unknown")
    cards = (word[start : start + 2] for start in range(0, len(word), 2))
    return tuple(UNKNOWN if "?" in card else card for card in cards)
