"""A wall clock that is set, and timers that are busy, cost nobody a second."""

from datetime import timedelta

import pytest
from websockets.frames import Opcode

from accounts import clock as wall
from accounts.models import AuditEntry
from scripts.drills.wall_clock import WallClock
from tables import tasks
from tables.models import CashPlayer, Pulse, Seat, Table
from tables.services import floor, presence, timers
from tests.support.services import wait_until
from tests.support.sockets import whose_turn
from tests.tables.test_timers import seconds_to_act
from tournaments.models import Tournament
from tournaments.services.director import TournamentHost

STEPS = [-86_400, -3600, -45, -4, 4, 45, 3600]


def level_left(room):
    return Tournament.objects.get().clock.left(room.clock.now()).total_seconds()


@pytest.mark.parametrize("step", STEPS)
def test_after_a_step_each_clock_shows_what_it_showed(step, room, players, start_tournament, client):
    table = start_tournament(players).game.tables.get()
    room.wait(20)

    room.clock.step(step)
    room.clock.advance(1)
    assert client.get("/healthz").status_code == 200
    timers.sweep()
    timers.sweep()

    state = room.state(table)
    assert state["game"]["clock"]["ends_at"] - state["now"] == 579_000
    assert seconds_to_act(room, table) == (9 if step < 0 else 30)
    assert all(seat["connected"] for seat in state["seats"])
    room.wait(30)
    assert room.state(table)["hand"]["on_time_bank"]


@pytest.mark.parametrize("step", STEPS)
def test_a_rooms_clock_does_not_move_with_the_wall_clock(step, room, players, start_tournament):
    start_tournament(players, real_cards=True)
    room.wait(20)

    room.clock.step(step)
    timers.sweep()

    assert (Tournament.objects.get().level_index, level_left(room)) == (0, 580)


@pytest.mark.parametrize("step", STEPS)
def test_a_tap_that_comes_before_the_step_is_noticed_leaves_the_next_player_their_time(
    step, room, players, start_tournament
):
    table = start_tournament(players).game.tables.get()
    room.clock.step(step)
    room.act(table, "call")
    room.clock.advance(1)

    timers.sweep()

    assert room.state(table)["hand"]["turn"] == 2
    assert seconds_to_act(room, table) == (29 if step < 0 else 30)


def test_the_pause_between_hands_ends_on_time_after_a_step_back(room, players, start_tournament):
    table = start_tournament(players).game.tables.get()
    room.act(table, "fold")
    room.act(table, "fold")
    room.clock.step(-3600)
    timers.sweep()
    assert Table.objects.get().hand_number == 1

    room.clock.advance(2)
    timers.sweep()

    assert Table.objects.get().hand_number == 2


@pytest.mark.parametrize("step", [-3600, 3600])
def test_an_absent_cash_player_keeps_the_time_that_they_had(step, room, players, open_cash_game):
    table = open_cash_game(players)
    room.disconnect(table.game, players[0])
    room.wait(5)

    room.clock.step(step)
    timers.sweep()

    assert room.clock.now() - CashPlayer.objects.get(member=players[0]).absent_since == timedelta(seconds=5)
    assert Seat.objects.count() == 3


def test_a_clock_that_was_set_back_while_the_server_was_off_is_made_up_for(room, players, start_tournament):
    start_tournament(players)
    room.wait(20)
    Pulse.objects.update(clock_origin=wall.origin() - timedelta(days=3))  # As from before the computer restarted.

    room.clock.step(-3600)
    timers.sweep()

    assert level_left(room) == 580


def test_a_restart_of_the_computer_is_an_outage_and_no_step(room, players, start_tournament):
    start_tournament(players, real_cards=True)
    Pulse.objects.update(clock_origin=wall.origin() - timedelta(days=3))

    room.clock.advance(100)
    timers.sweep()

    assert level_left(room) == 500


def test_a_page_is_drawn_by_the_moved_clock_even_before_the_next_sweep(room, players, start_tournament, client):
    start_tournament(players, real_cards=True)
    client.get("/healthz")

    room.clock.step(3600)
    client.get("/healthz")

    assert level_left(room) == 600


def test_timers_that_stop_after_a_step_back_fail_the_health_check(room, client):
    room.clock.step(-3600)
    room.clock.advance(11)

    assert client.get("/healthz").status_code == 503


def test_a_step_back_does_not_silence_the_chat(room, players, start_tournament):
    table = start_tournament(players).game.tables.get()
    for _ in range(5):
        room.ask(table, players[0], "say", text="Hello")

    room.clock.step(-3600)
    room.ask(table, players[0], "say", text="Again")

    assert table.chat.count() == 6


@pytest.mark.parametrize(("takes", "left"), [([8], 592), ([20, 20], 560), ([3600], 600)])
def test_a_slow_sweep_is_no_outage_but_a_sleep_in_the_middle_of_one_is(
    takes, left, room, players, start_tournament, monkeypatch
):
    tournament = start_tournament(players, turn_seconds=300)

    def slow(*_):
        for seconds in takes:
            room.clock.advance(seconds)
            presence.vouch(process="test", present=room.present)
            floor.direct(tournament.pk)

    with monkeypatch.context() as patch:
        patch.setattr(TournamentHost, "sweep", slow)
        tasks.sweep()
    tasks.sweep()

    assert level_left(room) == left
    assert seconds_to_act(room, Table.objects.get()) == left - 300
    assert not AuditEntry.objects.filter(action__endswith="faulted").exists()


def test_a_slow_task_is_no_outage(room, players, start_tournament, monkeypatch):
    start_tournament(players)
    monkeypatch.setattr(timers, "end_turn_or_pause", lambda **_: room.clock.advance(8))

    tasks.end_turn_or_pause(0, 0, 0)
    tasks.sweep()

    assert level_left(room) == 592


def test_a_real_server_deals_and_pings_after_its_clock_steps_back(serve, open_socket, tmp_path):
    clock = WallClock(tmp_path / "clock")
    demo = serve("--players", 2, command="demo", env={"BURNCARD_TEST_CLOCK": str(clock.path)})
    sockets = [open_socket(demo, player) for player in demo.demo["players"]]
    actor = whose_turn(sockets)
    admin = demo.demo["admin"]["cookie"]
    wait_until(lambda: b"are being timed" in demo.get("/clubs/1/status/", Cookie=admin).body, "the first sweep")
    ends_at = actor.state["game"]["clock"]["ends_at"]

    clock.step(-3600)
    actor.until_state(lambda state: state["game"]["clock"]["ends_at"] != ends_at)
    kinds, receive = [], actor.protocol.recv_frame
    actor.protocol.recv_frame = lambda frame: kinds.append(frame.opcode) or receive(frame)
    actor.act("fold")

    assert actor.state["game"]["clock"]["ends_at"] < ends_at - 3_000_000
    actor.until_state(lambda state: state["hand"]["number"] == 2)
    actor.until(lambda _: Opcode.PING in kinds)
    assert demo.errors == []
