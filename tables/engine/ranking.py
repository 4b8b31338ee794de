"""Ranks and names poker hands.

A rank is an integer, higher being better: the category, then the five cards' values in the order in which they
break ties, four bits each.
"""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache

from .cards import DECK, RANKS, SUITS
from .names import english_name


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    ROYAL_FLUSH = 9

    @property
    def label(self) -> str:
        """In English. Pages and stored hands do not use it."""
        return self.name.replace("_", " ").capitalize()


_ACE = 14
VALUE = {letter: value for value, letter in enumerate(RANKS, start=2)}
_STRAIGHTS = [[*range(high, high - 5, -1)] for high in range(_ACE, 5, -1)] + [[5, 4, 3, 2, _ACE]]

# Adding up these codes counts a hand's cards in four-bit fields: one for each suit, and above them one for each value.
_SUIT_BITS = 16
_CODE = {card: (1 << 4 * SUITS.index(card[1])) + (1 << _SUIT_BITS + 4 * VALUE[card[0]]) for card in DECK}

# Where, among the best five, are the cards that a hand is named for. It is the first alone, unless given here.
_NAMED_FOR = {Category.TWO_PAIR: (0, 2), Category.FULL_HOUSE: (0, 3), Category.ROYAL_FLUSH: ()}


def rank(cards: Sequence[str]) -> int:
    """The strength of the best five among up to seven different cards."""
    counts = sum(map(_CODE.__getitem__, cards))
    if (counts + 0x3333) & 0x8888:  # Three more carries a suit's count into its top bit only from five up.
        # Seven cards cannot hold both a flush and a full house or four of a kind.
        return rank_suited(sorted((VALUE[card[0]] for card in _longest_suit(cards)), reverse=True))
    return rank_unsuited(counts >> _SUIT_BITS)


def category(rank: int) -> Category:
    return Category(rank >> 20)


def best_five(cards: Sequence[str]) -> list[str]:
    """The cards that play, the most telling first."""
    strength = rank(cards)
    suited = category(strength) in (Category.FLUSH, Category.STRAIGHT_FLUSH, Category.ROYAL_FLUSH)
    unused = _longest_suit(cards) if suited else list(cards)
    best = []
    for value in _values(strength):
        card = next(card for card in unused if VALUE[card[0]] == value)
        unused.remove(card)
        best.append(card)
    return best


def made_hand(cards: Sequence[str]) -> str:
    """The code of the best hand among two to seven cards, such as "full_house K 4". `hand_name` words it."""
    return _code(rank(cards))


def describe(cards: Sequence[str]) -> str:
    """The name of the best hand among two to seven cards, such as "Full house, kings over fours". Always English."""
    return english_name(made_hand(cards))


@cache
def _code(strength: int) -> str:
    made, values = category(strength), _values(strength)
    return " ".join([made.name.lower(), *(RANKS[values[place] - 2] for place in _NAMED_FOR.get(made, (0,)))])


def _longest_suit(cards: Sequence[str]) -> list[str]:
    suit = max(SUITS, key="".join(cards).count)
    return [card for card in cards if card[1] == suit]


def rank_suited(values: list[int]) -> int:
    if straight := _straight(values):
        return _pack(Category.ROYAL_FLUSH if straight[0] == _ACE else Category.STRAIGHT_FLUSH, straight)
    return _pack(Category.FLUSH, values)


@cache  # Fewer than 80,000 sets of values exist, so this becomes a lookup table that costs nothing at import.
def rank_unsuited(counts: int) -> int:
    values = [value for value in range(_ACE, 1, -1) for _ in range(counts >> 4 * value & 15)]
    grouped = sorted(values, key=values.count, reverse=True)
    most = values.count(grouped[0])
    paired_again = len(grouped) > most and values.count(grouped[most]) > 1

    def with_kickers(made: Category, size: int) -> int:
        return _pack(made, grouped[:size] + sorted(grouped[size:], reverse=True))

    if most == 4:
        return with_kickers(Category.FOUR_OF_A_KIND, 4)
    if most == 3 and paired_again:
        return _pack(Category.FULL_HOUSE, grouped)
    if straight := _straight(values):
        return _pack(Category.STRAIGHT, straight)
    if most == 3:
        return _pack(Category.THREE_OF_A_KIND, grouped)
    if most == 2:
        return with_kickers(Category.TWO_PAIR, 4) if paired_again else _pack(Category.PAIR, grouped)
    return _pack(Category.HIGH_CARD, values)


def _straight(values: list[int]) -> list[int] | None:
    return next(filter(set(values).issuperset, _STRAIGHTS), None)


def _pack(made: Category, values: list[int]) -> int:
    return made << 20 | sum(value << 16 - 4 * place for place, value in enumerate(values[:5]))


def _values(strength: int) -> list[int]:
    return [value for shift in (16, 12, 8, 4, 0) if (value := strength >> shift & 15)]
