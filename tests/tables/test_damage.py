"""Whatever is broken in a table's or a game's stored state, the others play on, and the host is told."""

import json
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection, transaction
from django.urls import reverse

from accounts.access import Viewer
from accounts.errors import Refused
from accounts.models import Announcement, AuditEntry, Game
from config.commands.audit import findings
from tables import engine
from tables.history.reading import events_seen_by
from tables.history.statistics import flows, tallying
from tables.models import CashGame, CashPlayer, Hand, Pulse, Seat, Stoppage, Table, statements
from tables.services import faults, timers
from tests.support.sockets import whose_turn
from tournaments.models import Entry, Level, Receipt, Tournament

NONSENSE = "'{nonsense'"
NOT_TEXT = "CAST(x'ff417320' AS TEXT)"
NO_DATE = "'2030-01-45 99:00:00'"


def damage(model, column, value, pk):
    """Returns whether the database took it. PostgreSQL takes much less than SQLite."""
    quote, meta = connection.ops.quote_name, model._meta
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"UPDATE {meta.db_table} SET {quote(column)} = {value} WHERE {meta.pk.column} = {pk}")
    except DatabaseError:
        return False
    return True


def each_damage(model, pk):
    """Each column in turn, in each way, and put back afterwards."""
    taken = 0
    for field in model._meta.concrete_fields:
        kind = field.get_internal_type()
        values = {
            "DateTimeField": [NONSENSE, NO_DATE, "'9999-01-01 00:00:00'"],
            "TextField": [NONSENSE, NOT_TEXT],
            "CharField": [NONSENSE, NOT_TEXT],
        }.get(kind, [NONSENSE, "0"] if "Integer" in kind else [NONSENSE])
        for value in [] if field.is_relation or field.primary_key else values:
            with transaction.atomic():
                if damage(model, field.column, value, pk):
                    taken += 1
                    yield f"{field.column} = {value}"
                transaction.set_rollback(True)
    assert taken


@pytest.fixture
def rewind(room):
    """The fake clock is no part of a transaction."""
    start = room.clock.now()
    return lambda: room.clock.advance((start - room.clock.now()) / timedelta(seconds=1))


def turn_of(table):
    return Table.objects.filter(pk=table.pk).values_list("turn", flat=True).get()


def is_told(client, club):
    return "Stopped</span>" in client.get(reverse("status:page", args=[club.pk])).text.partition("The server")[0]


def let_timers_run(room):
    for _ in range(4):
        room.wait(31)


@pytest.mark.parametrize("model", [Table, Seat])
@pytest.mark.parametrize("between_hands", [False, True])
def test_a_damaged_table_stops_alone_and_goes_on_with_every_chip(
    model, between_hands, room, rewind, club, admin, client_for, make_member, start_tournament, caplog
):
    tournament = start_tournament([make_member(f"Player {n}") for n in range(4)], table_size=2)
    broken, beside = tournament.game.tables.order_by("pk")
    if between_hands:
        room.act(broken, "fold")
    client, chips = client_for(admin), sorted(Seat.objects.values_list("stack", flat=True))
    deck = Table.objects.get(pk=broken.pk).read_hand().deck
    stopped = 0

    for case in each_damage(model, broken.pk if model is Table else broken.seats.first().pk):
        rewind()
        before = turn_of(broken), turn_of(beside)
        let_timers_run(room)

        assert turn_of(beside) > before[1], case
        assert not Stoppage.objects.exists(), case
        shown = json.loads(faults.current(broken.pk).frame_for(Viewer(0)))
        assert shown["game"]["kind"] == "tournament", case
        if shown["table"]["status"] != "faulted":
            assert turn_of(broken) != before[0], case
            continue
        stopped += 1
        assert is_told(client, club), case
        client.post(reverse("status:go_on", args=[club.pk, broken.pk]))
        room.wait(4)
        assert Table.objects.get(pk=broken.pk).status in ("playing", "closed"), case
        assert sum(Seat.objects.values_list("stack", flat=True)) == sum(chips), case
        assert list(findings()) == [], case

    assert stopped
    assert f'"{deck[-1]}"' not in caplog.text


@pytest.mark.parametrize("model", [Game, Tournament, Level, Entry, Receipt, CashGame, CashPlayer, Announcement, Pulse])
def test_a_damaged_game_plays_on_or_is_reported_and_holds_up_no_other(
    model, room, club, admin, players, client_for, make_member, start_tournament, open_cash_game
):
    if model in (CashGame, CashPlayer):
        table = open_cash_game(players)
    else:
        table = start_tournament(players).game.tables.get()
        Announcement.objects.create(game=table.game, text="Pizza is here.")
    pk = model.objects.order_by("pk").first().pk
    other = start_tournament([make_member("Di"), make_member("Ed")])
    client, start = client_for(admin), room.clock.now()

    for case in each_damage(model, pk):
        room.clock.advance((start - room.clock.now()).total_seconds())
        room.wait(601)
        let_timers_run(room)

        assert Tournament.objects.get(pk=other.pk).level_index == 1, case
        assert turn_of(other.game.tables.get()) > 1, case
        assert turn_of(table) > 2 or is_told(client, club), case
        assert AuditEntry.objects.filter(action="game.faulted").count() <= 1, case
        if model is Game:
            assert client.get(club.get_absolute_url()).status_code == 200, case


def test_a_tap_at_a_table_whose_briefing_is_damaged_stops_it_and_names_the_cause(room, players, start_tournament):
    table = start_tournament(players).game.tables.get()
    Table.objects.update(briefing=table.briefing.replace("big-blind", "Former member 4-blind"))

    with pytest.raises(Refused, match="has stopped"):
        room.act(table, "call")

    assert Table.objects.get().fault == "Its stored copy of the game's details could not be read."


def test_damage_at_a_closed_table_stops_nothing(room, make_member, start_tournament):
    ann, bob, cy, di = (make_member(name) for name in ("Ann", "Bob", "Cy", "Di"))
    tournament = start_tournament([ann, bob, cy, di], table_size=3)
    first, second = tournament.game.tables.order_by("pk")
    room.act(first, "fold")
    loser, winner = (seat.member for seat in first.seats.order_by("stack"))
    room.rig({winner: "As Ah", loser: "4c 5d"})
    room.next_hand()
    room.play_hand(first, all_in=[winner, loser])
    room.next_hand()
    room.play_hand(second)
    room.next_hand()
    assert Table.objects.filter(status="closed").update(briefing="{", state="{")

    room.wait(600)

    assert Tournament.objects.get().level_index == 1
    assert not Table.objects.filter(status="faulted").exists()
    assert not Stoppage.objects.exists()


@pytest.mark.parametrize("real_cards", [False, True])
def test_a_stopped_game_is_told_of_once_and_goes_on_by_itself_with_its_time_back(
    real_cards, room, admin, organizer, players, client_for, start_tournament
):
    tournament = start_tournament(players, real_cards=real_cards)
    room.wait(100)
    Tournament.objects.update(limit="nonsense", due_at=room.clock.now())
    room.wait(0)
    for _ in range(3):
        room.wait(20)
    assert "Friday has stopped" in client_for(organizer).get(admin.club.get_absolute_url()).text
    assert "tournament&#x27;s limit" in client_for(admin).get(reverse("status:page", args=[admin.club_id])).text

    Tournament.objects.update(limit=tournament.limit)
    room.wait(1)
    room.wait(10)

    assert not Stoppage.objects.exists()
    told = AuditEntry.objects.filter(action__startswith="game.").order_by("pk")
    assert [entry.action for entry in told] == ["game.faulted", "game.resumed"]
    left = Tournament.objects.get().clock.left(room.clock.now()).total_seconds()
    assert left == (429 if real_cards else 490)


def test_a_stopped_games_tables_hold_after_their_hands_and_deal_again_by_themselves(room, players, start_tournament):
    tournament = start_tournament(players)
    table = tournament.game.tables.get()
    Tournament.objects.update(limit="nonsense", due_at=room.clock.now())
    room.wait(0)
    room.play_hand(table)
    room.next_hand()
    assert room.state(table)["table"]["reason"]["code"] == "hold.game_stopped"

    Tournament.objects.update(limit=tournament.limit)
    room.wait(1)

    assert Table.objects.values_list("status", "hand_number").get() == ("playing", 2)


@pytest.mark.parametrize("real_cards", [False, True])
@pytest.mark.parametrize("steps", [[-1800], [1800], [-1800, -600]])
def test_a_game_that_is_damaged_as_the_clock_steps_is_moved_when_it_goes_on(
    steps, real_cards, room, players, start_tournament
):
    tournament = start_tournament(players, real_cards=real_cards)
    Tournament.objects.update(limit="nonsense")
    for step in steps:
        room.clock.step(step)
        timers.sweep()

    Tournament.objects.update(limit=tournament.limit)
    room.wait(11)

    assert Tournament.objects.get().clock.left(room.clock.now()).total_seconds() == (589 if real_cards else 600)
    assert all(table.deadline - room.clock.now() == timedelta(seconds=30) for table in Table.objects.all())


@pytest.mark.parametrize("status", ["holding", "closed", "waiting"])
def test_a_status_that_its_hand_belies_stops_the_table(status, room, players, start_tournament):
    start_tournament(players)
    Table.objects.update(status=status)

    room.wait(31)

    assert Table.objects.values_list("status", "hand_number").get() == ("faulted", 1)


def test_a_socket_follows_a_table_whose_version_has_gone_back(serve, open_socket):
    demo = serve("--players", 2, command="demo", env={"DATABASE_URL": ""})
    actor = whose_turn([open_socket(demo, player) for player in demo.demo["players"]])
    seen = actor.state["version"]
    with closing(sqlite3.connect(demo.data_dir / "burncard.sqlite3", timeout=30, isolation_level=None)) as database:
        database.execute("UPDATE tables_table SET version = 0")

    assert actor.act("call")["type"] == "ack"
    assert actor.state["version"] > seen


def test_the_audit_names_a_game_that_it_cannot_read(room, players, open_cash_game):
    table = open_cash_game(players)
    Game.objects.update(status="nonsense")

    assert f"Game {table.game_id}: something that is stored of it cannot be read." in findings()


@pytest.mark.parametrize("ahead", [None, timedelta(days=400)])
def test_a_level_that_would_never_end_starts_again(ahead, room, players, start_tournament):
    table = start_tournament(players).game.tables.get()
    Tournament.objects.update(level_ends_at=ahead and room.clock.now() + ahead)

    room.wait(1)

    assert Tournament.objects.get().clock.left(room.clock.now()) == timedelta(seconds=600)
    assert "starts again" in room.state(table)["notices"][-1]["text"]


def test_a_column_that_save_table_does_not_know_is_refused():
    with pytest.raises(ImproperlyConfigured, match="would skip variant"):
        statements.require_every_column([field.attname for field in Table._meta.concrete_fields] + ["variant"])


def test_events_in_another_format_are_refused_by_every_reader(room, club, players, start_tournament):
    room.play_hand(start_tournament(players).game.tables.get())
    Hand.objects.update(events_format=2)

    for read in (
        lambda: events_seen_by(Hand.objects.get(), Viewer(players[0].pk)),
        lambda: tallying.catch_up(member=players[0]),
        lambda: flows.catch_up(club=club),
    ):
        with pytest.raises(engine.BrokenInvariant, match="stored in format 2"):
            read()
    assert "events_format disagrees" in "".join(findings())
