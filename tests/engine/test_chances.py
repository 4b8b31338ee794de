"""The chances and outs that a table is shown at an all-in."""

import random
from collections import Counter
from itertools import combinations

import pytest
from phevaluator import evaluate_cards, evaluate_omaha_cards

from tables.engine import DECK, VARIANTS, answer, show_cards, view, visible_events
from tables.engine.chances import AllIn, all_in_of, stages
from tests.engine.table import Table

DRAW = {"holes": ["Ah Kh", "Qs Qd"], "board": "2h 7h Jc 9s 3c"}
TO_THE_TURN = "1 call, 2 check, 2 check, 1 check"


def seen(state):
    public = visible_events(state.events, None)
    return all_in_of(state.setup.variant, view(state), public, double_board=state.setup.double_board)


def shoved_on_the_turn(**options):
    return Table([1000, 1000], **options).play(f"{TO_THE_TURN}, 2 raise 900, 1 call").state


def shares(stage):
    return [hand.share for hand in stage.hands]


def outs(stage):
    return {hand.seat: (set(each.wins), set(each.splits)) for hand in stage.hands for each in hand.outs}


def by_phevaluator(holes, board, gone=()):
    deck = set(DECK).difference(board, gone, *holes)
    evaluate = evaluate_cards if len(holes[0]) == 2 else evaluate_omaha_cards
    won = Counter()
    for rest in combinations(deck, 5 - len(board)):
        ranks = [evaluate(*board, *rest, *cards) for cards in holes]
        won.update({place: 1 / ranks.count(rank) for place, rank in enumerate(ranks) if rank == min(ranks)})
    return [won[place] / won.total() for place in range(len(holes))]


@pytest.mark.parametrize(
    ("name", "players", "dealt"),
    [("holdem", 2, 3), ("holdem", 9, 3), ("omaha", 2, 3), ("omaha", 3, 3), ("omaha", 9, 0)],
)
def test_each_streets_chances_are_those_of_an_independent_count(name, players, dealt):
    cards, size = random.Random(players).sample(DECK, 52), VARIANTS[name].hole_cards
    board, holes = tuple(cards[-5:]), [tuple(cards[size * seat :][:size]) for seat in range(players)]

    found = stages(AllIn(name, tuple(enumerate(holes)), (tuple(range(players)),), (board,), dealt, False))

    assert [stage.dealt for stage in found] == [0, 3, 4, 5][bool(dealt) :]
    for stage in found:
        assert shares(stage) == pytest.approx(by_phevaluator(holes, board[: stage.dealt]))


def test_a_folded_hand_and_later_streets_change_nothing():
    def counted(folded, board):
        table = Table([1000] * 3, holes=[*DRAW["holes"], folded], board=board)
        return stages(seen(table.play("3 fold, 1 call, 2 check, 1 raise 900, 2 call").state))

    usual = counted("4c 5d", "2h 7h Jc 9s 3c")

    assert counted("Qh Ad", "2h 7h Jc 9s 3c") == usual
    assert counted("4c 5d", "2h 7h Jc 9s 3h")[:2] == usual[:2]
    assert counted("4c 5d", "2h 7h Jc 9h 3h")[0] == usual[0]


def test_a_folded_hand_that_is_shown_afterwards_is_not_counted():
    state = Table([1000] * 3, holes=[*DRAW["holes"], "Qh Ad"]).play("3 fold, 1 raise 1000, 2 call").state

    assert seen(show_cards(state, 3, at=0).state) == seen(state)


def test_whoever_is_behind_on_the_turn_has_outs():
    turn, river = stages(seen(shoved_on_the_turn(**DRAW)))

    hearts = {f"{rank}h" for rank in "345689TJQ"}
    assert outs(turn) == {1: (hearts | {"As", "Ad", "Ac", "Ks", "Kd", "Kc"}, set())}
    assert shares(turn) == [15 / 44, 29 / 44]
    assert (shares(river), outs(river)) == ([0, 1], {})


def test_a_river_that_ties_is_an_out_to_a_split_and_counts_as_half():
    turn, _ = stages(seen(shoved_on_the_turn(holes=["As 3d", "Ad 4c"], board="Ah Kc Qd 2s 9c")))

    wins, splits = outs(turn)[1]
    assert wins == {"3s", "3h", "3c"}
    assert {"9c", "Ks"} <= splits
    assert turn.hands[0].share == (len(wins) + len(splits) / 2) / 44


def test_in_high_low_a_river_that_brings_only_the_low_is_an_out_to_a_split():
    holes = ["Ac 2d Js Jd", "Ks Kh Qc Qd"]
    turn, river = stages(seen(shoved_on_the_turn(holes=holes, board="Kd 7h 8c Kc 3s", variant="omaha-hi-lo")))

    assert outs(turn) == {1: (set(), {rank + suit for rank in "3456" for suit in "cdhs"})}
    assert shares(turn) == [0.2, 0.8]
    assert shares(river) == [0.5, 0.5]


def test_a_hand_that_cannot_win_the_main_pot_has_its_chance_of_a_side_pot():
    table = Table([1000, 1000, 100], holes=["Ah Kh", "Qs Qd", "Js Jd"], board="Jh 7h Jc 2s 3c")
    _, turn, river = stages(seen(table.play("3 call, 1 call, 2 check, 1 raise 900, 2 call").state))

    assert [(hand.pot, hand.share) for hand in turn.hands] == [(1, 14 / 42), (1, 28 / 42), (0, 1)]
    assert len(outs(turn)[1][0]) == 14
    assert [(hand.pot, hand.share) for hand in river.hands] == [(0, 0), (1, 1), (0, 1)]


def test_a_double_board_has_the_mean_of_both_boards_and_outs_on_each():
    first, second = ["2h", "7h", "Jc", "9s"], ["As", "8d", "8c", "4s"]
    board = " ".join([*first, "3c", *second, "5d"])
    turn, river = stages(seen(shoved_on_the_turn(holes=DRAW["holes"], board=board, double_board=True)))

    holes = [cards.split() for cards in DRAW["holes"]]
    each = zip(by_phevaluator(holes, first, second), by_phevaluator(holes, second, first), strict=True)
    assert shares(turn) == pytest.approx([sum(pair) / 2 for pair in each])
    assert [[outs.run for outs in hand.outs] for hand in turn.hands] == [[0], [1]]
    assert (turn.dealt, river.dealt, shares(river)) == (8, 10, [0.5, 0.5])


def test_running_it_twice_has_chances_while_asked_and_then_for_one_board_at_a_time():
    table = Table([1000, 1000], holes=DRAW["holes"], board="2h 7h Jc 9s 3h 4d Ad", ask_twice=[1, 2])
    asked = table.play("1 call, 2 check, 2 raise 900, 1 call").state
    agreed = answer(answer(asked, 1, on=True, at=0).state, 2, on=True, at=0).state

    found = stages(seen(agreed))

    assert stages(seen(asked)) == found[:1]
    assert [(stage.dealt, stage.run) for stage in found] == [(3, 0), (4, 0), (5, 0), (6, 1), (7, 1)]
    assert shares(found[1])[0] == 15 / 44
    assert shares(found[3])[0] == 14 / 42, "The first river was one of the outs"


@pytest.mark.parametrize(
    "script", ["1 raise 1000", "1 raise 1000, 2 fold", f"{TO_THE_TURN}, 2 check, 1 check, 2 raise 900, 1 call"]
)
def test_there_are_no_chances_unless_hands_are_up_with_cards_to_come(script):
    assert seen(Table([1000, 1000]).play(script).state) is None
