import random

import pytest
from msgspec.structs import replace

from tables import engine
from tables.bots.strategy import Decision, decide
from tables.bots.strength import made_strength, outs, starting_percentile
from tables.bots.temperament import TEMPERAMENTS, temperament_of
from tables.engine import Act, Action, AnteKind, Entrant, Limit, Positions, Setup, Stakes

NAMES = list({temperament_of(f"Bot {number}"): f"Bot {number}" for number in range(50)}.values())


def state_message(hand, name):
    """What the player to act is sent over the socket."""
    stakes, options = hand.setup.stakes, engine.options(hand)
    offered = {field: value for field in options.__struct_fields__ if (value := getattr(options, field)) is not None}
    return {
        "table": {
            "small_blind": stakes.small_blind,
            "big_blind": stakes.big_blind,
            "limit": stakes.limit,
            "variant": stakes.variant,
            "size": 10,
        },
        "hand": {"board": hand.board, "boards": hand.boards, "pot": hand.pot, "button": hand.setup.positions.button},
        "seats": [
            {
                "seat": player.seat,
                "name": name,
                "stack": player.stack,
                "bet": player.bet,
                "in_hand": True,
                "folded": player.folded,
                "all_in": not player.stack,
            }
            for player in hand.players
        ],
        "you": {"seat": hand.to_act, "cards": hand.player(hand.to_act).cards, "options": offered},
    }


def seat(stacks, stakes=None):
    """The last player has the button."""
    players = len(stacks)
    positions = Positions(2, 2, 1) if players == 2 else Positions(players, 1, 2)
    entrants = [Entrant(number, number, stack) for number, stack in enumerate(stacks, start=1)]
    return Setup(stakes or Stakes(50, 100), positions, entrants)


def play(setup, strategies, name, rng):
    hand = engine.deal(setup, rng.sample(engine.DECK, 52), at=0).state
    while not hand.finished:
        view = state_message(hand, name)
        decision = strategies[hand.to_act - 1](view, rng)
        outcome = engine.step(hand, Act(hand.to_act, Action(decision.action), decision.to))
        assert not isinstance(outcome, engine.Refusal), (outcome, decision, view)
        hand = outcome.state
    return hand


def always_call(view, rng):
    me = next(seat for seat in view["seats"] if seat["seat"] == view["you"]["seat"])
    return Decision("call" if view["you"]["options"]["call_to"] > me["bet"] else "check")


def at_random(view, rng):
    options = view["you"]["options"]
    choices = [Decision("fold"), always_call(view, rng)]
    if least := options.get("min_raise_to"):
        choices.append(Decision("raise", rng.randint(least, min(3 * least, options["max_raise_to"]))))
    return rng.choice(choices)


@pytest.mark.parametrize("limit", Limit)
def test_bots_play_straddled_hands_and_bomb_pots_by_the_rules(limit):
    rng = random.Random(1)
    plain = seat([5000] * 3, Stakes(50, 100, limit=limit))
    for setup in replace(plain, posts=[(3, engine.PostKind.STRADDLE)]), replace(plain, bomb_pot=200):
        for name in NAMES:
            for strategies in [always_call, always_call, decide], [decide] * 3:
                engine.check_chips(play(setup, strategies, name, rng))


def choices(stacks, cards, *actions, board="", second="", variant="holdem"):
    """Every decision that any temperament comes to after these actions, holding these cards."""
    setup = seat(stacks, Stakes(50, 100, variant=variant))
    hand = engine.deal(setup, engine.DECK, at=0).state
    for action, *to in actions:
        hand = engine.step(hand, Act(hand.to_act, Action(action), *to)).state
    decisions = set()
    for name in NAMES:
        view = state_message(hand, name)
        view["you"]["cards"], view["hand"]["board"] = cards.split(), board.split()
        view["hand"]["boards"] = [board.split(), second.split()] if second else [board.split()]
        decisions |= {decide(view, random.Random(seed)) for seed in range(20 if variant == "holdem" else 3)}
    return decisions


def actions(decisions):
    return {decision.action for decision in decisions}


@pytest.mark.parametrize("limit", Limit)
def test_every_decision_is_legal(limit):
    rng = random.Random(1)
    for _ in range(250):
        small_blind, big_blind = rng.choice([(1, 2), (0, 5), (15, 30), (75, 150), (4000, 8000)])
        stakes = Stakes(small_blind, big_blind, rng.choice([0, 1, big_blind]), rng.choice(list(AnteKind)), limit)
        stacks = [rng.randint(1, big_blind * rng.choice([2, 12, 200])) for _ in range(rng.randint(2, 10))]
        strategies = [rng.choice([decide, decide, always_call, at_random]) for _ in stacks]
        play(seat(stacks, stakes), strategies, rng.choice(NAMES), rng)


@pytest.mark.parametrize("opponent", [always_call, at_random])
@pytest.mark.parametrize("name", NAMES)
def test_every_temperament_beats_a_thoughtless_player(name, opponent):
    rng = random.Random(2)
    hands, won = 400, 0
    for number in range(hands):
        strategies = [decide, opponent] if number % 2 else [opponent, decide]
        hand = play(seat([5000, 5000]), strategies, name, rng)
        won += hand.player(strategies.index(decide) + 1).stack - 5000
    assert won / hands > 25


def test_aces_open_for_a_round_amount_and_rags_fold():
    assert choices([10000] * 6, "As Ad") == {Decision("raise", 250), Decision("raise", 300)}
    assert choices([10000] * 6, "7s 2d") == {Decision("fold")}


def test_the_button_plays_a_hand_that_the_first_seat_folds():
    assert actions(choices([10000] * 9, "Ks 9d")) == {"fold"}
    assert "fold" not in actions(choices([10000] * 9, "Ks 9d", *[("fold",)] * 6))


def test_a_short_stack_pushes_or_folds():
    assert choices([10000, 10000, 800], "Ad Js") == {Decision("raise", 800)}
    assert choices([10000, 10000, 800], "8d 3s") == {Decision("fold")}


def test_an_all_in_is_called_with_kings_but_not_with_a_fair_hand():
    assert choices([10000] * 3, "Kd Ks", ("raise", 10000)) == {Decision("call")}
    assert choices([10000] * 3, "Jd 9d", ("raise", 10000)) == {Decision("fold")}


def test_a_short_all_in_is_called_more_widely_than_a_deep_one():
    assert choices([1000] * 2, "Ad 7s", ("raise", 1000)) == {Decision("call")}
    assert choices([20000] * 2, "Ad 7s", ("raise", 20000)) == {Decision("fold")}


def test_a_bot_with_nothing_checks_or_bluffs_but_never_folds_for_free():
    assert actions(choices([10000] * 2, "3d 2s", ("call",), ("check",), board="Kc Qh 8h")) == {"check", "raise"}


def test_a_draw_takes_a_good_price_and_refuses_a_bad_one():
    def facing(bet):
        return actions(choices([10000] * 2, "3h 2h", ("call",), ("check",), ("raise", bet), board="Kh Qh 8c"))

    assert "call" in facing(100)
    assert "call" not in facing(3000)


def test_the_nuts_are_never_folded():
    assert choices([10000] * 2, "Ah Jh", ("call",), ("check",), ("raise", 9900), board="Kh Qh Th") == {Decision("call")}


def test_starting_hands_are_in_a_sane_order():
    percentiles = [starting_percentile(hand.split()) for hand in ["As Ad", "As Ks", "As Kd", "Js Ts", "9s 4d", "3s 2d"]]
    assert percentiles == sorted(set(percentiles))


def test_a_hand_that_is_on_the_board_is_only_a_tie():
    assert made_strength(["2c", "3d"], ["As", "Ks", "Qs", "Js", "Ts"], random.Random(0)) == 0.5


@pytest.mark.parametrize(
    ("cards", "board", "expected"),
    [
        ("Ah 4h", "Kh 9h 7c", 9),
        ("9c 8d", "7h 6s Kd", 8),
        ("Ac 2d", "3h 4s Kd", 4),
        ("9h 8h", "7h 6h Kd", 15),
        ("2c 2d", "9h 8h 7h 6h", 0),
        ("Ah 4h", "Kh 9h 7c 2d Js", 0),
    ],
)
def test_outs_count_the_cards_that_complete_a_players_own_draw(cards, board, expected):
    assert outs(cards.split(), board.split()) == expected


def test_names_spread_over_all_the_temperaments():
    assert len(NAMES) == len(TEMPERAMENTS)
