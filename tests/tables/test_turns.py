"""The time bank, actions in advance, and being away."""

import pytest

from accounts.errors import Refused
from tables.history.models import Hand


@pytest.fixture
def table(players, start_tournament):
    return start_tournament(players).game.tables.get()


@pytest.fixture
def order(room, table, players):
    """The first to act, the small blind and the big blind."""
    first = room.state(table, room.to_act(table))["you"]["seat"]
    seats = {room.state(table, player)["you"]["seat"]: player for player in players}
    return [seats[seat] for seat in sorted(seats, key=lambda seat: (seat < first, seat))]


def acted(room, table):
    return [(event["action"], event["cause"]) for event in room.state(table)["events"] if event["type"] == "acted"]


def advance(room, table, member, choice, street="preflop", **fields):
    room.ask(table, member, "advance", hand=1, street=street, choice=choice, **fields)


def test_the_time_bank_starts_by_itself_and_is_charged_what_was_used(room, table, order):
    room.wait(30)
    hand = room.state(table)["hand"]
    assert (hand["turn"], hand["on_time_bank"], hand["deadline"] - hand["asked_at"]) == (1, True, 30_000)

    room.wait(12)
    room.play_hand(table)
    assert room.state(table, order[0])["you"]["time_bank"] == 18
    room.next_hand()

    assert room.state(table, order[0])["you"]["time_bank"] == 20


def test_nobody_waits_out_the_bank_of_a_player_who_is_not_connected(room, table, order):
    room.disconnect(table.game, order[0])

    room.wait(30)

    assert acted(room, table) == [("fold", "timeout")]


def test_after_two_timeouts_a_player_is_folded_at_once_until_they_come_back(room, table, order):
    def next_turn_of(player):
        while room.to_act(table) != player:
            room.act(table, "fold") if room.to_act(table) else room.next_hand()

    for _ in range(2):
        next_turn_of(order[0])
        room.time_out(table)
    next_turn_of(order[0])
    room.wait(1)
    assert acted(room, table)[-1] == ("fold", "absent")

    room.ask(table, order[0], "come_back")
    next_turn_of(order[0])
    room.wait(5)

    assert room.to_act(table) == order[0]


@pytest.mark.parametrize(
    ("choice", "fields", "raised", "outcome"),
    [
        ("check_fold", {}, False, "fold"),
        ("call", {"to": 100}, False, "call"),
        ("call", {"to": 100}, True, None),
        ("call_any", {}, True, "call"),
    ],
)
def test_an_action_in_advance_is_played_unless_its_amount_has_changed(
    room, table, order, choice, fields, raised, outcome
):
    advance(room, table, order[1], choice, **fields)

    room.act(table, "raise", 300) if raised else room.act(table, "call")
    assert bool(room.state(table, order[1])["you"]["advance"]) == bool(outcome)
    room.wait(2)

    assert acted(room, table)[1:] == ([(outcome, "tap")] if outcome else [])


def test_a_check_in_advance_is_dropped_by_a_raise_and_never_calls(room, table, order):
    advance(room, table, order[2], "check")
    room.act(table, "raise", 300)
    room.act(table, "fold")
    room.wait(5)

    assert room.to_act(table) == order[2]
    with pytest.raises(Refused, match="moved on"):
        advance(room, table, order[2], "check")


def test_an_action_in_advance_ends_with_the_street(room, table, order):
    room.act(table, "call")
    advance(room, table, order[0], "call_any")
    room.act(table, "call")
    room.act(table, "check")

    assert room.state(table, order[0])["you"]["advance"] is None


def test_taking_it_back_on_your_turn_restores_the_whole_clock(room, table, order):
    advance(room, table, order[1], "check_fold")
    room.act(table, "call")

    advance(room, table, order[1], None)
    room.wait(29)

    assert (room.to_act(table), room.state(table)["hand"]["on_time_bank"]) == (order[1], False)


def test_other_players_learn_nothing_from_it_but_the_history_keeps_its_cause(room, table, order):
    before = room.state(table, order[0])
    advance(room, table, order[1], "check_fold")
    assert room.state(table, order[0]) == before

    room.act(table, "fold")
    hand = room.state(table, order[0])["hand"]
    room.wait(2)

    assert hand["deadline"] - hand["asked_at"] == 30_000
    assert acted(room, table) == [("fold", "tap"), ("fold", "tap")]
    assert '"cause":"advance"' in Hand.objects.get().events


def test_a_turn_that_nobody_waits_for_is_not_offered_until_the_player_is_back(room, table, order):
    table.seats.filter(member=order[1]).update(away=True)
    room.act(table, "call")
    state = room.state(table, order[1])
    assert (state["you"]["options"], state["hand"]["deadline"] - state["hand"]["asked_at"]) == (None, 600)

    room.ask(table, order[1], "come_back")

    state = room.state(table, order[1])
    assert (state["you"]["options"]["call_to"], state["hand"]["deadline"] - state["hand"]["asked_at"]) == (100, 30_000)
