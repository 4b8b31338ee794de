"""Ranks lows: five different ranks of eight or under, the ace low. Straights and flushes do not spoil one."""

from collections.abc import Iterable, Sequence

from .cards import HAND_CARDS

_BIT = {letter: 1 << place for place, letter in enumerate("A2345678")}
_BEYOND_THE_WORST = 1 << len(_BIT)


def low_rank(cards: Sequence[str]) -> int:
    """The strength of five cards as a low, higher being better, or 0 if they are none."""
    ranks = 0
    for card in cards:
        ranks |= _BIT.get(card[0], 0)
    # As one bit for each rank, lows compare from their highest card down.
    return _BEYOND_THE_WORST - ranks if ranks.bit_count() == HAND_CARDS else 0


def best_low(hands: Iterable[Sequence[str]]) -> list[str] | None:
    """The best low among these hands of five, its highest card first."""
    best = max(hands, key=low_rank, default=())
    return sorted(best, key=lambda card: _BIT[card[0]], reverse=True) if low_rank(best) else None


def made_low(low: Sequence[str] | None) -> str:
    """The code of what `best_low` gave, such as "low 8 6 4 2 A", or "no_low". `hand_name` words it."""
    return " ".join(["low", *(card[0] for card in low)]) if low else "no_low"
