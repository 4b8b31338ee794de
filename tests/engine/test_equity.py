import random
from itertools import combinations

import pytest

from tables.engine import DECK, VARIANTS, low_rank, rank
from tables.engine.equity import chances, chances_on_boards


def by_every_board(holes, board):
    deck = [card for card in DECK if card not in board and not any(card in cards for cards in holes.values())]
    boards = list(combinations(deck, 5 - len(board)))
    shares = dict.fromkeys(holes, 0)
    for rest in boards:
        strengths = {seat: rank([*cards, *board, *rest]) for seat, cards in holes.items()}
        winners = [seat for seat in holes if strengths[seat] == max(strengths.values())]
        for seat in winners:
            shares[seat] += 1 / len(winners) / len(boards)
    return shares


@pytest.mark.parametrize("seed", range(40))
def test_chances_equal_a_count_of_every_board(seed):
    rng = random.Random(seed)
    # Half of the deals are from two suits, so that flushes are common.
    cards = rng.sample([card for card in DECK if seed % 2 or card[1] in "sh"], 20)
    holes = {seat: [cards.pop(), cards.pop()] for seat in range(1, rng.randint(2, 6) + 1)}
    board = cards[: 2 if seed < 2 else rng.choice([3, 3, 4, 5])]

    assert chances(holes, board) == pytest.approx(by_every_board(holes, board))


def test_aces_against_kings_before_the_flop():
    # The known counts for these suits: 1,410,336 wins and 9,308 ties in 1,712,304 boards.
    assert chances({1: ["As", "Ah"], 2: ["Ks", "Kh"]}, [])[1] == pytest.approx((1_410_336 + 9_308 / 2) / 1_712_304)


def paid_on(variant, holes, board):
    """Each seat's part of a pot on this whole board, by the rules that a showdown uses."""
    highs = {seat: rank(variant.high(cards, board)) for seat, cards in holes.items()}
    lows = {seat: low_rank(variant.low(cards, board) or ()) for seat, cards in holes.items()}
    halves = [highs, lows if any(lows.values()) else highs]
    winners = [[seat for seat in holes if half[seat] == max(half.values())] for half in halves]
    return {seat: sum(0.5 / len(half) for half in winners if seat in half) for seat in holes}


def mean(payments):
    return {seat: sum(paid[seat] for paid in payments) / len(payments) for seat in payments[0]}


def deal(variant, rng, players, on_boards, left):
    """The hands, the boards' cards, `left` cards that may come, and the rest as dead. Flushes and lows are common."""
    cards = sorted(DECK, key=lambda card: rng.random() + 0.4 * (card[1] in "cd") + 0.2 * (card[0] in "9TJQK"))
    used = players * variant.hole_cards + on_boards + left
    live, dead = rng.sample(cards[:used], used), cards[used:]
    holes = {seat: [live.pop() for _ in range(variant.hole_cards)] for seat in range(1, players + 1)}
    return holes, live[:on_boards], live[on_boards:], dead


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@pytest.mark.parametrize(("on_board", "left"), [(0, 9), (3, 12), (4, 25), (5, 0)])
def test_every_variants_chances_equal_a_showdown_on_every_board(variant, on_board, left):
    for players in 2, 3, 4:
        holes, board, deck, dead = deal(variant, random.Random(players + left), players, on_board, left)
        showdowns = [paid_on(variant, holes, [*board, *rest]) for rest in combinations(deck, 5 - on_board)]

        assert chances(holes, board, dead, variant) == pytest.approx(mean(showdowns))


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_chances_on_a_double_board_equal_a_showdown_on_every_pair_of_boards(variant):
    holes, flops, deck, dead = deal(variant, random.Random(1), players=3, on_boards=6, left=6)
    showdowns = [
        mean([paid_on(variant, holes, [*flops[:3], *first]), paid_on(variant, holes, [*flops[3:], *second])])
        for first in combinations(deck, 2)
        for second in combinations([card for card in deck if card not in first], 2)
    ]

    assert chances_on_boards(holes, [flops[:3], flops[3:]], dead, variant) == pytest.approx(mean(showdowns))
