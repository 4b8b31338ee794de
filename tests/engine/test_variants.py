"""Omaha, high-low and double boards. Blinds are 50 and 100."""

import random

import pytest
from msgspec.structs import replace

from accounts.words.phrases import wording
from scripts.benchmarks.omaha import compare
from tables.engine import (
    DECK,
    VARIANTS,
    Board,
    Mucked,
    Variant,
    Won,
    deal,
    low_rank,
    private_view,
    replay,
    view,
)

from .table import Table, make_setup

DEEP = 10_000
LOW_BOARD = "3c 4d 8h Ks Qd"


def payments(table):
    return [(won.run, won.pot, won.half, {each.seat: each.amount for each in won.shares}) for won in table.events(Won)]


def all_in(stacks, holes, board, variant="omaha-hi-lo", **setup):
    return Table(stacks, holes=holes, board=board, variant=variant, bomb_pot=max(stacks), **setup)


def test_showdowns_rank_as_phevaluator_and_pokerkit_rank_them():
    found = compare([name for name, variant in VARIANTS.items() if variant.from_hole], 400)
    assert found["wrong"] == 0
    assert min(found["with a low"], found["with a tie"]) > 10


@pytest.mark.parametrize(
    ("hole", "board", "name"),
    [
        ("Ah Kc Qd Js", "2h 5h 8h 9h Th", "Straight, queen high"),  # One heart makes no flush.
        ("Ah Kh Qh Jh", "2h 5h 8c 9d 3s", "High card, ace"),  # Nor do two on the board.
        ("Ah Ac Ad As", "2h 5c 8c 9d Js", "Pair of aces"),
        ("Ah Kc 7d 6s", "9h 9c 9d 9s 2c", "Three of a kind, nines"),
        ("Ah Kc 7d 2s", "9h 9c 9d 2h 3c", "Three of a kind, nines"),
    ],
)
def test_a_hand_is_exactly_two_hole_cards_and_three_of_the_board(hole, board, name):
    assert view(all_in([100, 100], [hole], board, "omaha").state).players[1].hand == name


def test_your_best_hand_and_low_follow_the_board():
    table = Table([DEEP] * 2, holes=["Ah Ac 2d 2s"], board="3c 4d Kh 8s 5d", variant="omaha-hi-lo")
    seen = [private_view(table.state, 101)]
    for _ in range(3):
        seen.append(private_view(table.play("2 check, 1 check" if seen[1:] else "1 call, 2 check").state, 101))
    assert [(each.made, each.made_low) for each in seen] == [
        ("pair A", None),
        ("pair A", "no_low"),
        ("pair A", "low 8 4 3 2 A"),
        ("straight 5", "low 5 4 3 2 A"),
    ]


def test_lows_compare_from_their_highest_card_down():
    lows = ["5c 4c 3c 2c Ac", "6c 4d 3c 2c Ac", "6c 5d 4c 3c 2c", "7c 4d 3c 2c Ac", "8c 7d 6c 5c 4c"]
    ranks = [low_rank(cards.split()) for cards in lows]
    assert ranks == sorted(set(ranks), reverse=True)
    assert ranks[-1] > low_rank(["9c", "4d", "3c", "2c", "Ac"]) == low_rank(["4c", "4d", "3c", "2c", "Ac"]) == 0


def test_with_no_low_the_high_takes_all():
    table = all_in([100, 100], ["Kc Kd 9h 9s", "Ac 2c 5d 6d"], "3c 4d Th Ks Qh")
    assert payments(table) == [(0, 0, None, {1: 200})]


def test_each_pot_is_halved_on_its_own_and_odd_chips_go_to_the_high_and_then_from_the_buttons_left():
    table = all_in([101, 1000, 1000], ["Ah 2h 9c 9d", "Ac 2c Kh Kd", "As 2s Jh Jd"], LOW_BOARD)
    assert payments(table) == [
        (0, 0, "high", {2: 152}),
        (0, 0, "low", {1: 51, 2: 50, 3: 50}),
        (0, 1, "high", {2: 899}),
        (0, 1, "low", {2: 450, 3: 449}),
    ]
    high, low = (won.shares[0] for won in table.events(Won)[2:])
    assert (high.best, high.made) == (["Kh", "Kd", "Ks", "Qd", "8h"], "three_of_a_kind K")
    assert (low.best, low.made, low.hand) == (["8h", "4d", "3c", "2c", "Ac"], "low 8 4 3 2 A", "8-4-3-2-A low")


def test_a_side_pot_has_no_low_when_only_the_short_stack_has_one():
    table = all_in([100, 300, 300], ["Ah 2h 9c 9d", "Tc Td Kh Kd", "Ts 9s Jh Jd"], LOW_BOARD)
    assert payments(table) == [(0, 0, "high", {2: 150}), (0, 0, "low", {1: 150}), (0, 1, None, {2: 400})]


def test_a_hand_that_is_beaten_for_high_is_not_mucked_while_it_has_the_low():
    holes = ["Tc Td Kh Kd", "Ah 2h 9c 9d", "As 7s Jh Jd"]
    table = Table([DEEP] * 3, holes=holes, board=LOW_BOARD, variant="omaha-hi-lo", muck_beaten=True, bomb_pot=100)
    assert payments(table.check_down()) == [(0, 0, "high", {1: 150}), (0, 0, "low", {2: 150})]
    assert [event.seat for event in table.events(Mucked)] == [3]


class TestDoubleBoard:
    def test_each_street_comes_to_both_boards_before_its_betting(self):
        table = Table([DEEP] * 2, board=f"{LOW_BOARD} 9c 9d Th Js 2d", double_board=True).play("1 call, 2 check")
        assert view(table.state).boards == [["3c", "4d", "8h"], ["9c", "9d", "Th"]]
        table.play("2 check, 1 check")
        assert [(event.run, event.cards) for event in table.events(Board)[2:]] == [(0, ["Ks"]), (1, ["Js"])]

    def test_a_pot_is_split_between_the_boards_before_high_and_low(self):
        holes = ["Tc Td Kh Kd", "Ah 2h 9h 9s", "As 7s Jh 5d"]
        table = all_in([101] * 3, holes, f"{LOW_BOARD} 9c 9d Th Js 2d", double_board=True)
        assert payments(table) == [(0, 0, "high", {1: 76}), (0, 0, "low", {2: 76}), (1, 0, None, {2: 151})]

    def test_an_uncalled_pot_is_won_whole(self):
        assert payments(Table([DEEP] * 2, double_board=True).play("1 fold")) == [(0, 0, None, {2: 100})]

    def test_it_is_never_also_run_twice(self):
        with pytest.raises(ValueError, match="never also"):
            Table([DEEP] * 2, double_board=True, ask_twice=[1, 2])


@pytest.mark.parametrize(("double_board", "most"), [(False, 9), (True, 8)])
def test_five_cards_each_are_dealt_only_if_the_deck_holds_enough(double_board, most):
    assert all_in([100] * most, [], "", "omaha-5", double_board=double_board).state.finished
    with pytest.raises(ValueError, match=f"only {most} players"):
        deal(make_setup([100] * (most + 1), variant="omaha-5", double_board=double_board), DECK, at=0)


def test_a_new_variant_is_one_definition(monkeypatch):
    """The example of docs/architecture.md."""
    rule = wording("Your hand is exactly two of your six cards and three from the board.")
    monkeypatch.setitem(VARIANTS, "omaha-6", Variant("omaha-6", wording("Six-card Omaha"), rule, 6, from_hole=2))
    setup = replace(make_setup([100] * 7, variant="omaha-6"), bomb_pot=100)

    hand = deal(setup, random.Random(6).sample(DECK, len(DECK)), at=0).state

    [share] = view(hand).results[0].shares
    cards = hand.player(share.seat).cards
    assert (len(cards), len(set(cards) & set(share.best)), setup.variant.seats()) == (6, 2, 7)
    assert replay(hand.events).events == hand.events
