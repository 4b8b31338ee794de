"""What an all-in is worth to each player, and how far from that the cards may take them.

All pots and halves are paid on each board together, since a player who wins one of them is likely to win the others.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

from .cards import BOARD_CARDS, DECK
from .equity import Showdown, judge, showdowns
from .pots import Pot
from .variants import Variant

Cards = tuple[str, ...]
Winnings = list[float]  # In chips, one for each hand.

MOST_RUNOUTS = 1000  # From the flop on, that is all of them.


class Odds(NamedTuple):
    """Of a player's winnings, in chips."""

    mean: float
    variance: float


def odds(
    variant: Variant, holes: Mapping[int, Sequence[str]], pots: Sequence[Pot], boards: Sequence[Sequence[str]]
) -> dict[int, Odds]:
    """By seat. Each board decides an equal part of every pot: to run it twice, give the same board twice.

    Any card that is not named could still come. Odd chips are shared as fractions.
    """
    seats, hands = list(holes), list(holes.values())
    seen = {card for cards in (*hands, *boards) for card in cards}
    deck = [card for card in DECK if card not in seen]
    contests = [(pot.amount / len(boards), [seats.index(seat) for seat in pot.seats]) for pot in pots]

    def paid(showdown: Showdown) -> Winnings:
        return winnings(showdown, contests)

    alone = {board: _on_one_board(showdowns(variant, hands, board, deck), paid) for board in set(map(tuple, boards))}
    each = [alone[tuple(board)] for board in boards]
    means = [sum(on_board[index].mean for on_board in each) for index in range(len(hands))]
    variances = [sum(on_board[index].variance for on_board in each) for index in range(len(hands))]
    if len(boards) > 1:
        showdown_on, runouts = judge(variant, hands), _runouts(deck, BOARD_CARDS - len(boards[0]))
        first, second = ([paid(showdown_on([*board, *cards])) for cards in runouts] for board in boards)
        pairs = _over_disjoint_pairs(runouts, [1] * len(runouts), [1] * len(runouts))
        for index in range(len(hands)):
            gaps = [won[index] - each[0][index].mean for won in first]
            other_gaps = [won[index] - each[1][index].mean for won in second]
            variances[index] += 2 * _over_disjoint_pairs(runouts, gaps, other_gaps) / pairs
    return {seat: Odds(mean, max(variance, 0)) for seat, mean, variance in zip(seats, means, variances, strict=True)}


def winnings(showdown: Showdown, contests: Sequence[tuple[float, list[int]]]) -> Winnings:
    """Each contest is an amount, and the places in the showdown of those who can win it."""
    highs, lows = showdown
    won = [0.0] * len(highs)
    for amount, rivals in contests:
        halves = showdown if lows and any(lows[rival] for rival in rivals) else (highs,)
        for strengths in halves:
            best = max(strengths[rival] for rival in rivals)
            winners = [rival for rival in rivals if strengths[rival] == best]
            for winner in winners:
                won[winner] += amount / len(halves) / len(winners)
    return won


def _on_one_board(ways_to: Mapping[Showdown, int], paid: Callable[[Showdown], Winnings]) -> list[Odds]:
    results: Counter[tuple[float, ...]] = Counter()
    for showdown, ways in ways_to.items():
        results[tuple(paid(showdown))] += ways
    chances = [ways / results.total() for ways in results.values()]
    found = []
    for amounts in zip(*results, strict=True):
        outcomes = list(zip(amounts, chances, strict=True))
        mean = sum(amount * chance for amount, chance in outcomes)
        found.append(Odds(mean, sum((amount - mean) ** 2 * chance for amount, chance in outcomes)))
    return found


def _runouts(deck: Sequence[str], size: int) -> list[Cards]:
    """Every way to finish a board or, before the flop, a fixed sample of them. Each is in the deck's order."""
    if comb(len(deck), size) <= MOST_RUNOUTS:
        return list(combinations(deck, size))
    chance = random.Random(0)
    return [tuple(sorted(chance.sample(deck, size), key=deck.index)) for _ in range(MOST_RUNOUTS)]


def _over_disjoint_pairs(runouts: Sequence[Cards], these: Sequence[float], those: Sequence[float]) -> float:
    """The sum of `these[a] * those[b]` over the runouts a and b that share no card, as two boards cannot.

    By inclusion and exclusion over the cards that they could share, which spares trying every pair.
    """
    firsts: defaultdict[Cards, float] = defaultdict(float)
    seconds: defaultdict[Cards, float] = defaultdict(float)
    for cards, this, that in zip(runouts, these, those, strict=True):
        for shared in _subsets(cards):
            firsts[shared] += this
            seconds[shared] += that
    return sum((-1 if len(shared) % 2 else 1) * total * seconds[shared] for shared, total in firsts.items())


def _subsets(cards: Cards) -> Iterator[Cards]:
    for size in range(len(cards) + 1):
        yield from combinations(cards, size)
