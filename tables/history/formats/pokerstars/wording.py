"""PokerStars' words for games, cards, hands and levels, and names made safe for its lines."""

import re
from collections.abc import Mapping, Sequence

from tables.engine import RANKS, Category, Variant, best_five, category, rank

CARDS = r"\[([^\[\]]*)\]"

_RANK_NAMES = "Deuce Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace"
_RANK_WORDS = dict(zip(RANKS, _RANK_NAMES.split(), strict=True))
_HANDS = {
    Category.HIGH_CARD: "high card {high}",
    Category.PAIR: "a pair of {first}",
    Category.TWO_PAIR: "two pair, {first} and {second}",
    Category.THREE_OF_A_KIND: "three of a kind, {first}",
    Category.STRAIGHT: "a straight, {low} to {high}",
    Category.FLUSH: "a flush, {high} high",
    Category.FULL_HOUSE: "a full house, {first} full of {second}",
    Category.FOUR_OF_A_KIND: "four of a kind, {first}",
    Category.STRAIGHT_FLUSH: "a straight flush, {low} to {high}",
    Category.ROYAL_FLUSH: "a Royal Flush",
}
_NUMERALS = {"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9}
_NUMERALS |= {"V": 5, "IV": 4, "I": 1}

# Readers find a line's meaning by phrases, and every phrase has a space in it or after it.
_PHRASE = re.compile(
    r": |\*\*\*|[(\[#|]|\b(?:Seat|Table|Board|Dealt|Uncalled|Total|Hand|Poker ?Stars|said|collected|cashed|posts|folds"
    r"|folded|checks|calls|bets|raises|shows|showed|mucks|mucked|sitting|chips)\b",
    re.IGNORECASE,
)
_PLAIN_QUOTES = str.maketrans('\u2018\u2019\u201c\u201d"', "'''''")


def game_name(variant: Variant) -> str:
    """Such as "Hold'em" or "5 Card Omaha Hi/Lo"."""
    family, usual_cards = ("Hold'em", 2) if variant.from_hole is None else ("Omaha", 4)
    size = "" if variant.hole_cards == usual_cards else f"{variant.hole_cards} Card "
    return size + family + (" Hi/Lo" if variant.has_low else "")


def write_cards(cards: Sequence[str]) -> str:
    return f"[{' '.join(cards)}]"


def holding(variant: Variant, hole: Sequence[str], board: Sequence[str]) -> str:
    """Such as "a pair of Nines" or, in high-low, "HI: a pair of Nines; LO: 8,4,3,2,A"."""
    high = hand_name(variant.high(hole, board))
    if not variant.has_low:
        return high
    low = variant.low(hole, board)
    return f"HI: {high}" + (f"; LO: {','.join(card[0] for card in low)}" if low else "")


def hand_name(cards: Sequence[str]) -> str:
    words = [_RANK_WORDS[value] for value in dict.fromkeys(card[0] for card in best_five(cards))]
    first, second = ("Sixes" if word == "Six" else f"{word}s" for word in words[:2])
    return _HANDS[category(rank(cards))].format(high=words[0], low=words[-1], first=first, second=second)


def roman(number: int) -> str:
    numeral = ""
    for letters, value in _NUMERALS.items():
        times, number = divmod(number, value)
        numeral += letters * times
    return numeral


def _safe_text(text: str) -> str:
    """One line that no reader can take for part of the hand."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text.translate(_PLAIN_QUOTES))
    line = " ".join(printable.split())
    if _PHRASE.search(line):
        line = line.replace(" ", "_").replace("***", "*")
    return re.sub(r":$", ":_", line)


def safe_names(names: Mapping[int, str]) -> dict[int, str]:
    """By seat, and all different."""
    safe: dict[int, str] = {}
    for seat, typed in sorted(names.items()):
        name = _safe_text(typed) or "Player"
        if name.lower() in ("seat", "table", "board", "dealt", "uncalled", "total", "pokerstars"):
            name += "_"
        while name in safe.values():
            name += f"_{seat}"
        safe[seat] = name
    return safe
