"""Playing with the turn timer off."""

import pytest
from django.urls import reverse

from accounts.errors import Refused
from accounts.models import AuditEntry, Member
from tables import alerts, audit
from tables.models import Seat, Table
from tournaments.models import Extra, Tournament

HOUR = 3600


@pytest.fixture(params=["tournament", "cash"])
def table(request, room, organizer, players):
    if request.param == "cash":
        table = request.getfixturevalue("open_cash_game")(players)
    else:
        table = request.getfixturevalue("start_tournament")(players).game.tables.get()
    room.ask(table, organizer, "turn_timer", on=False)
    return table


def acted(room, table):
    return [(event["action"], event["cause"]) for event in room.state(table)["events"] if event["type"] == "acted"]


def test_a_turn_outlasts_hours_an_outage_and_a_choice_that_is_taken_back(room, table):
    player = room.to_act(table)
    room.ask(table, player, "advance", hand=1, street="preflop", choice="call_any")
    room.ask(table, player, "advance", hand=1, street="preflop", choice=None)
    room.wait(2 * HOUR)
    room.clock.advance(60)
    for seconds in 1, 31, 31:
        room.wait(seconds)
    version = room.state(table)["version"]
    room.wait(31)

    state = room.state(table, player)
    assert (state["version"], state["table"]["status"], state["table"]["untimed"]) == (version, "playing", True)
    assert (state["hand"]["turn"], state["hand"]["deadline"], state["hand"]["on_time_bank"]) == (1, None, False)
    assert state["you"]["options"]
    [alert] = alerts.alerts_for(Member.objects.filter(pk=player.pk)).alerts
    assert (alert.kind, alert.ends_at) == ("turn", None)
    assert not list(audit.findings())

    room.ask(table, player, "advance", hand=1, street="preflop", choice="call_any")
    room.wait(2)
    assert [action for action, _ in acted(room, table)] == ["call"]


def test_only_an_organizer_switches_it_once_and_the_turn_starts_afresh(room, table, organizer, players):
    room.wait(100)
    with pytest.raises(Refused):
        room.ask(table, players[0], "turn_timer", on=True)
    for _ in range(2):
        room.ask(table, organizer, "turn_timer", on=True)

    state = room.state(table)
    assert state["hand"]["deadline"] - state["now"] == 30_000
    assert [notice["code"] for notice in state["notices"][-2:]] == ["table.timer_off", "table.timer_on"]
    assert AuditEntry.objects.filter(action="table.timer_on").count() == 1
    assert not Tournament.objects.filter(untimed=True).exists()
    room.time_out(table)
    assert acted(room, table) == [("fold", "timeout")]


def test_a_called_clock_ends_that_turn_alone_and_nobody_waits_for_its_player_again(room, table, organizer):
    first = room.to_act(table)
    with pytest.raises(Refused):
        room.ask(table, first, "call_clock", hand=1, turn=1)
    room.ask(table, organizer, "call_clock", hand=1, turn=1)
    room.wait(4)
    room.ask(table, organizer, "call_clock", hand=1, turn=1)
    state = room.state(table)
    assert (state["hand"]["deadline"] - state["now"], state["hand"]["on_time_bank"]) == (6000, False)

    room.act(table, "call")
    assert room.state(table)["hand"]["deadline"] is None
    assert room.state(table, first)["you"]["time_bank"] == 30
    with pytest.raises(Refused, match="That turn is over"):
        room.ask(table, organizer, "call_clock", hand=1, turn=1)

    second = room.to_act(table)
    room.ask(table, organizer, "call_clock", hand=1, turn=2)
    room.wait(10)
    assert acted(room, table) == [("call", "tap"), ("fold", "timeout")]
    assert Seat.objects.get(away=True).member == second


def test_locked_phones_hold_the_game_only_after_a_quarter_of_an_hour_and_cost_no_seat(room, table, players):
    room.play_hand(table)
    room.disconnect(table.game, *players)
    room.next_hand()
    room.wait(14 * 60)
    state = room.state(table)
    assert (state["hand"]["number"], state["table"]["status"]) == (2, "playing")
    assert state["hand"]["asked_at"]

    room.wait(60)
    state = room.state(table)
    assert state["hand"]["asked_at"] is None
    assert not (state["game"]["clock"] or {}).get("ends_at")

    room.connect(table.game, players[0])
    room.wait(HOUR)
    room.play_hand(table)
    room.next_hand()
    assert [(seat["in_hand"], seat["sitting_out"]) for seat in room.state(table)["seats"]] == [(True, False)] * 3


def test_a_tournament_made_untimed_gives_a_rebuy_two_minutes(room, players, start_tournament):
    ann, bob, _ = players
    room.rig({ann: "As Ah", bob: "Kd Qc"})
    rebuy = Extra(kind="rebuy", first_level=1, last_level=3, price=0, chips=5000)
    table = start_tournament(players, untimed=True, extras=[rebuy]).game.tables.get()
    room.play_hand(table, all_in=[ann, bob])
    room.wait(20)

    state = room.state(table, bob)
    assert state["you"]["tournament"]["offer"]["ends_at"] - state["now"] == 120_000


def test_a_cash_game_is_made_untimed_and_its_form_turns_the_timer_on_again(room, organizer, client_for):
    client = client_for(organizer)
    form = {"name": "Cash", "unit": "chips", "size": 6, "turn_seconds": 30, "limit": "no-limit", "ante_kind": "each"}
    form |= {"small_blind": 1, "big_blind": 2, "min_buy_in": 40, "max_buy_in": 200, "bomb_blinds": 2, "bomb_every": 0}
    client.post(reverse("cash:create", args=[organizer.club_id]), form | {"variant": "holdem", "untimed": "on"})
    edit = reverse("cash:edit", args=[Table.objects.get(untimed=True).game_id])

    assert client.post(edit, form).status_code == 302  # A post from before the box, which leaves it.
    assert Table.objects.get().untimed
    client.post(edit, form | {"variant": "holdem"})
    assert not Table.objects.get().untimed
