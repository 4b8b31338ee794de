"""How good a hand is: hole cards before the flop, then made hands, lows and draws."""

import random
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from math import comb

from tables.engine import DECK, HOLDEM, RANKS, Category, Variant, category, low_rank, rank

VALUES = {symbol: value for value, symbol in enumerate(RANKS, start=2)}
ACE = VALUES["A"]
STRAIGHTS = [frozenset(range(low, low + 5)) for low in range(2, 11)] + [frozenset({ACE, 2, 3, 4, 5})]
# Few enough to keep a Hold'em decision under a millisecond. The noise that is left keeps a bot from being predictable.
SAMPLED_HANDS = 60
STARTING_HANDS = comb(len(DECK), 2)  # All of Hold'em's, and a fair sample of any other game's.
LOW_POINTS = {"A": 12, "2": 10, "3": 7, "4": 5, "5": 3, "6": 2, "7": 1, "8": 1}


def _two_card_score(cards: Sequence[str]) -> int:
    low, high = sorted(VALUES[card[0]] for card in cards)
    if low == high:
        return 31 + 2 * high
    connected = max(0, 4 - (high - low))
    suited = 4 + connected // 2 if cards[0][1] == cards[1][1] else 0
    return 2 * high + low + connected + suited + (3 if high == ACE else 0)


def _starting_score(cards: Sequence[str], variant: Variant) -> int:
    """Adds up a hand's different twos, so cards that work together count and a third of a kind does not."""
    twos: dict[frozenset[str], int] = {}
    for two in combinations(cards, 2):
        ranks = frozenset(card[0] for card in two)
        # A pair takes the place of several other twos, which it has to make up for.
        score = _two_card_score(two) * (len(cards) - 1 if len(ranks) == 1 else 1)
        twos[ranks] = max(score, twos.get(ranks, 0))
    return sum(twos.values()) + _wrap_score(cards) + (_low_score(cards) if variant.has_low else 0)


def _wrap_score(cards: Sequence[str]) -> int:
    """Three or more cards of one straight flop draws that no two of them could."""
    values = {VALUES[card[0]] for card in cards}
    return 12 * max(0, max(len(values & straight) for straight in STRAIGHTS) - 2) ** 2


def _low_score(cards: Sequence[str]) -> int:
    """A low needs two low cards, and a third stands in when the board pairs one of them."""
    held = {card[0] for card in cards}
    best, second, spare, *_ = sorted((points * (low in held) for low, points in LOW_POINTS.items()), reverse=True)
    return (best * second + 3 * spare) * len(cards) // 4


@cache
def _starting_scores(variant: Variant) -> list[int]:
    hands: Iterable[Sequence[str]] = combinations(DECK, variant.hole_cards)
    if comb(len(DECK), variant.hole_cards) > STARTING_HANDS:
        rng = random.Random(0)
        hands = (rng.sample(DECK, variant.hole_cards) for _ in range(STARTING_HANDS))
    return sorted(_starting_score(cards, variant) for cards in hands)


def starting_percentile(cards: Sequence[str], variant: Variant = HOLDEM) -> float:
    """The share of starting hands that are at least this good: near 0 for aces, 1 for the worst."""
    scores = _starting_scores(variant)
    return 1 - bisect_left(scores, _starting_score(cards, variant)) / len(scores)


def made_strength(cards: Sequence[str], board: Sequence[str], rng: random.Random, variant: Variant = HOLDEM) -> float:
    """The share of other hands that this one beats on the board as it lies, a tie counting half."""
    others = [rank(variant.high(other, board)) for other in _other_hands(cards, board, rng)]
    return _share_beaten(rank(variant.high(cards, board)), others)


def low_strength(cards: Sequence[str], board: Sequence[str], rng: random.Random, variant: Variant) -> float | None:
    """As `made_strength`, for the low. None if no low is in sight, so that the high would take it all."""
    if not variant.has_low:
        return None
    mine, *others = (low_rank(variant.low(hole, board) or ()) for hole in [cards, *_other_hands(cards, board, rng)])
    if mine:
        return _share_beaten(mine, others)
    return 0 if any(others) else None


def _other_hands(cards: Sequence[str], board: Sequence[str], rng: random.Random) -> list[list[str]]:
    """Fewer where hands are bigger, since each takes far longer to rank."""
    unseen = _unseen(cards, board)
    return [rng.sample(unseen, len(cards)) for _ in range(SAMPLED_HANDS * 2 // len(cards))]


def _unseen(cards: Sequence[str], board: Sequence[str]) -> list[str]:
    return [card for card in DECK if card not in cards and card not in board]


def _share_beaten(mine: int, others: Sequence[int]) -> float:
    return sum(1 if mine > other else 0.5 if mine == other else 0 for other in others) / len(others)


def outs(cards: Sequence[str], board: Sequence[str], variant: Variant = HOLDEM) -> int:
    """How many cards would complete a flush or a straight that uses a hole card."""
    if len(board) == 5:
        return 0
    if variant.from_hole is not None:
        return _outs_by_trial(cards, board, variant)
    seen = variant.high(cards, board)
    suits = [card[1] for card in seen]
    flush_suits = {card[1] for card in cards if suits.count(card[1]) == 4}
    straight_values = _straight_gaps(seen) - _straight_gaps(board)
    return sum(card not in seen and (card[1] in flush_suits or VALUES[card[0]] in straight_values) for card in DECK)


def _outs_by_trial(cards: Sequence[str], board: Sequence[str], variant: Variant) -> int:
    """Counting suits and gaps misleads where only some of the hole cards may play."""
    made = category(rank(variant.high(cards, board)))
    draws = {draw for draw in (Category.STRAIGHT, Category.FLUSH) if draw > made}
    return sum(category(rank(variant.high(cards, [*board, card]))) in draws for card in _unseen(cards, board))


def low_outs(cards: Sequence[str], board: Sequence[str], variant: Variant) -> int:
    """How many cards would give a low to a hand that has none."""
    if not variant.has_low or len(board) == 5 or variant.low(cards, board):
        return 0
    return sum(variant.low(cards, [*board, card]) is not None for card in _unseen(cards, board))


def _straight_gaps(cards: Sequence[str]) -> set[int]:
    values = {VALUES[card[0]] for card in cards}
    gaps = [straight - values for straight in STRAIGHTS]
    return {value for gap in gaps if len(gap) == 1 for value in gap} if all(gaps) else set()
