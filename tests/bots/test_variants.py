import random

import pytest
from msgspec.structs import replace

from tables import engine
from tables.bots.strategy import decide
from tables.bots.strength import low_outs, made_strength, outs, starting_percentile
from tables.engine import VARIANTS, Limit, Stakes
from tests.bots.test_strategy import NAMES, actions, always_call, at_random, choices, play, seat

OMAHA, HI_LO = VARIANTS["omaha"], VARIANTS["omaha-hi-lo"]
POT_BET = [("call",), ("check",), ("raise", 200)]


@pytest.mark.parametrize("double_board", [False, True])
@pytest.mark.parametrize("variant", VARIANTS)
def test_every_decision_is_legal_in_every_game(variant, double_board):
    rng = random.Random(1)
    for limit in Limit:
        for bomb_pot in 0, 200:
            stacks = [rng.randint(1, rng.choice([1200, 20000])) for _ in range(rng.randint(2, 4))]
            setup = seat(stacks, Stakes(50, 100, limit=limit, variant=variant))
            strategies = [decide, *(rng.choice([decide, always_call, at_random]) for _ in stacks[1:])]
            setup = replace(setup, double_board=double_board, bomb_pot=bomb_pot)
            engine.check_chips(play(setup, strategies, rng.choice(NAMES), rng))


def test_omaha_starting_hands_are_in_a_sane_order():
    hands = ["As Ad Ks Kd", "Js Ts 9d 8d", "Ks 9d 6c 2h", "2s 2d 2c 2h"]
    percentiles = [starting_percentile(hand.split(), OMAHA) for hand in hands]
    assert percentiles == sorted(set(percentiles))
    assert percentiles[0] < 0.01
    assert starting_percentile(["As", "Ad", "Ac", "Ah"], OMAHA) > 0.5


def test_low_cards_are_played_only_where_a_low_wins():
    assert "fold" not in actions(choices([10000] * 6, "As 2s 3d 8c", variant="omaha-hi-lo"))
    assert actions(choices([10000] * 6, "As 2s 3d 8c", variant="omaha")) == {"fold"}


def test_one_card_of_a_suit_makes_no_flush_in_omaha():
    cards, board = ["Ah", "8c", "4d", "3s"], ["Kh", "Qh", "9h", "6h", "2c"]
    assert made_strength(cards, board, random.Random(0), OMAHA) < 0.3
    assert outs(cards, board[:3], OMAHA) == 0


def test_a_wrap_and_a_low_draw_count_their_outs():
    assert outs(["Jc", "Td", "7h", "6s"], ["9c", "8d", "2h"], OMAHA) == 20
    assert low_outs(["Ac", "2d", "Kh", "Ks"], ["7c", "8d", "Qh"], HI_LO) == 16


def test_the_best_low_calls_where_the_same_cards_fold_for_high():
    def facing_a_bet(variant):
        return actions(choices([10000] * 2, "Ac 2d Jh 9s", *POT_BET, board="8c 7d 3h Ks Kd", variant=variant))

    assert "fold" not in facing_a_bet("omaha-hi-lo")
    assert facing_a_bet("omaha") == {"fold"}


def test_the_nuts_on_the_second_board_are_not_folded():
    first, second = "Kc Qd 9s 7c 7d", "Ah 4h 5h Js Td"
    assert actions(choices([10000] * 2, "3h 2h", *POT_BET, board=first)) == {"fold"}
    assert "fold" not in actions(choices([10000] * 2, "3h 2h", *POT_BET, board=first, second=second))
