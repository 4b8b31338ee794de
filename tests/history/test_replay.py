"""The steps that the hand's page gives its replayer."""

import random
from itertools import combinations
from types import SimpleNamespace

import pytest
from django.urls import reverse
from msgspec.structs import replace

from tables import engine
from tables.history.models import Hand
from tables.history.replay import Replay
from tables.history.replay_pots import percent
from tables.history.review import reveal_hand
from tests.history.dealing import BOARD, HOLES, QUARTERED, SHOWDOWN, open_table, play, record, steps_on, words_on

ALL_IN = "raise:1000 raise:3000 call"
STACKS = [1000, 3000, 5000]


@pytest.fixture
def table(players, clock):
    return open_table(players)


@pytest.fixture
def steps_of(client_for, admin):
    return lambda hand, member=admin: steps_on(client_for(member).get(reverse("history:hand", args=[hand.pk])))


def hole_cards(step):
    return {card for seat in [step["view"]["you"], *step["view"]["seats"]] for card in seat["cards"] or ()}


def chances(step):
    return {each["name"]: each["chance"] for pot in step["pots"] for each in pot["players"] if each["chance"]}


def random_hand(rng):
    """The engine's state at each decision and at the end."""
    seats = range(1, rng.randint(3, 6) + 1)
    variant = rng.choice(list(engine.VARIANTS))
    stakes = engine.Stakes(5, 10, rng.choice([0, 3]), rng.choice(list(engine.AnteKind)), variant=variant)
    stakes = replace(stakes, muck_beaten=rng.random() < 0.3)
    entrants = [engine.Entrant(seat, seat, rng.choice([2, 9, 40, 75, 300])) for seat in seats]
    options = rng.choice([{}, {"run_twice": tuple(seats)}, {"bomb_pot": 20}, {"double_board": True}])
    setup = engine.Setup(stakes, engine.Positions(1, 2, 3), entrants, **options)
    states = [engine.deal(setup, rng.sample(engine.DECK, 52), at=0).state]
    while not states[-1].finished:
        act = engine.Act(states[-1].to_act, rng.choice(list(engine.Action)), rng.choice([20, 40, 75]))
        if isinstance(result := engine.step(states[-1], act), engine.Step):
            states.append(result.state)
    return states


def test_replay_agrees_with_the_live_table_at_every_decision_and_loses_no_chip(monkeypatch):
    monkeypatch.setattr("tables.history.replay_pots._chances", lambda *_: {})  # Slow, and tested below.
    members = {
        seat: SimpleNamespace(name=f"P{seat}", is_bot=False, has_photo=False, face_url=None) for seat in range(1, 7)
    }
    fields = ["seat", "stack", "bet", "folded", "cards", "won", "made", "made_low"]
    for seed in range(200):
        states = random_hand(random.Random(seed))
        steps = Replay(engine.visible_events(states[-1].events, None), members, unit=None, size=6).steps
        views = [step["view"] for step in steps]
        brought = sum(entrant.stack for entrant in states[0].setup.entrants)
        for view in views:
            assert view["hand"]["pot"] + sum(seat["stack"] + seat["bet"] for seat in view["seats"]) == brought, seed
        decisions = [view for view in views if view["hand"]["to_act"] or view["hand"]["finished"]]
        for view, live in zip(decisions, map(engine.view, states), strict=True):
            assert [view["hand"][name] for name in ("to_act", "pot", "boards")] == [live.to_act, live.pot, live.boards]
            assert [[seat[name] for name in fields] for seat in view["seats"]] == [
                [getattr(player, name) for name in fields] for player in live.players
            ], seed


def test_last_step_has_what_the_socket_says_of_the_variant_and_the_rituals(room, open_cash_game, players, steps_of):
    ann, bob, cy = players
    table = open_cash_game(players, variant="omaha-5-hi-lo", double_board=True, show=True, rabbit=True)
    for action in "call", "call", "check", "fold", "fold":
        room.act(table, action)
    room.ask(table, ann, "show", hand=1)
    room.ask(table, bob, "show", hand=1, cards=room.state(table, bob)["you"]["cards"][3:])
    room.ask(table, cy, "rabbit", hand=1)
    live, replayed = room.state(table), steps_of(Hand.objects.get())[-1]["view"]

    for part in "table", "hand":
        assert replayed[part] == {name: live[part][name] for name in replayed[part]}
    assert live["hand"].keys() - replayed["hand"].keys() == {"number", "turn", "on_time_bank"}
    for seat in replayed["seats"]:
        fields = ["cards", "hand", "made", "low", "made_low", "stack", "won"]
        assert [seat[name] for name in fields] == [live["seats"][seat["seat"] - 1].get(name) for name in fields]


def test_chances_in_a_split_game_are_shares_of_the_pot(table, steps_of):
    steps = steps_of(record(table, "call call fold check check raise:4900 call", **QUARTERED))
    turn = [step for step in steps if chances(step)][-1]
    assert turn["pots"][0]["shared"]
    # They tie for every low. Of 40 rivers, the four fives tie the high too, and the kings win the rest.
    assert chances(turn) == {"Bob": "27.5%", "Ann": "72.5%"}


def test_card_turns_over_only_when_the_reader_saw_it(table, players, admin, steps_of):
    hand = record(table, SHOWDOWN)
    steps = steps_of(hand, players[2])
    first_show = [step["text"] for step in steps].index("Bob shows")
    assert all(hole_cards(step) == {"Qs", "Qh"} for step in steps[:first_show])
    assert hole_cards(steps_of(hand)[-1]) == {"As", "Ah", "Ks", "Kh"}
    reveal_hand(hand=hand, admin=admin, reason="Cy asked")
    assert hole_cards(steps_of(hand)[0]) == {"As", "Ah", "Ks", "Kh", "Qs", "Qh"}


def test_action_says_how_long_it_took_and_what_went_wrong(table, admin, client_for):
    hand = record(table, "fold@timeout fold")
    events = play(table, "fold@timeout fold").events
    events = [replace(e, offline=True) if isinstance(e, engine.Acted) and e.seat == 1 else e for e in events]
    Hand.objects.update(events=engine.encode_events(events).decode())
    response = client_for(admin).get(reverse("history:hand", args=[hand.pk]))
    notes = {step["text"]: [note["text"] for note in step["notes"]] for step in steps_on(response)}
    assert notes["Ann folds"] == ["Took 1.5 s", "Timed out", "Offline"]
    assert notes["Bob folds"] == ["Took 0.0 s"]
    assert "Ann folds Timed out Offline" in words_on(response)


def test_each_pot_says_why_it_went_where_it_did(table, steps_of):
    last = steps_of(record(table, ALL_IN, stacks=STACKS, holes=HOLES | {3: "Kc Kd"}))[-1]
    assert [(pot["name"], [each["name"] for each in pot["players"]], pot["why"]) for pot in last["pots"]] == [
        (
            "Main pot",
            ["Bob", "Cy", "Ann"],
            "Pair of aces beats Bob (pair of kings) and Cy (pair of kings).",
        ),
        ("Side pot 1", ["Bob", "Cy"], "Pair of kings: their best five cards tie, so the pot is split."),
    ]


def test_pot_won_on_a_kicker_says_so(table, steps_of):
    last = steps_of(record(table, holes=HOLES | {1: "Js Ah", 2: "Jh Kh"}))[-1]
    assert last["pots"][0]["why"] == "Bob has the same (pair of jacks), but the ace beats their king."


def test_all_in_chances_come_once_every_hand_is_up_and_count_every_board(table, steps_of):
    steps = steps_of(record(table, ALL_IN, stacks=STACKS))
    assert [len(hole_cards(step)) for step in steps if chances(step)] == [6, 6, 6]  # Before the flop, on it, the turn.
    flop, holes = BOARD.split()[:3], [cards.split() for cards in HOLES.values()]
    boards = list(combinations(set(engine.DECK).difference(flop, *holes), 2))
    winners = [max(range(3), key=lambda at: engine.rank([*holes[at], *flop, *rest])) for rest in boards]
    counted = {name: f"{winners.count(at) / len(boards):.1%}" for at, name in enumerate(["Ann", "Bob", "Cy"])}
    assert chances(next(step for step in steps if step["text"] == "The flop is dealt")) == counted


def test_chance_is_never_rounded_to_a_certainty():
    assert [percent(each) for each in (0, 0.0002, 0.8126, 0.9998, 1)] == ["0%", "<0.1%", "81.3%", ">99.9%", "100%"]
