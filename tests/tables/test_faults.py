"""A fault stays at its table."""

from unittest.mock import Mock

import pytest
from django.db import OperationalError

from accounts.errors import Refused
from accounts.models import AuditEntry
from accounts.services import games
from tables.models import Command, Seat, Table
from tables.services import floor


def test_a_broken_invariant_rolls_back_stops_the_table_and_tells_the_organizer(
    room, players, make_member, start_tournament
):
    broken = start_tournament(players).game.tables.get()
    sound = start_tournament([make_member("Di"), make_member("Ed")]).game.tables.get()
    Seat.objects.filter(member=players[0]).update(stack=5)

    with pytest.raises(Refused) as refusal:
        room.act(broken, "call")

    assert refusal.value.code == "paused"
    assert Table.objects.get(pk=broken.pk).state == broken.state
    assert not Command.objects.exists()
    assert "changed during the hand" in AuditEntry.objects.get(action="table.faulted").text
    assert all(room.state(broken, player)["you"]["options"] is None for player in players)
    room.time_out(sound)
    assert room.state(broken)["table"]["status"] == "faulted"
    assert room.state(sound)["hand"]["finished"]


def test_an_unreadable_hand_stops_its_table_and_logs_no_card(room, players, start_tournament, caplog):
    table = start_tournament(players).game.tables.get()
    cards = room.state(table, players[0])["you"]["cards"]
    Table.objects.update(state=table.state[:-20])

    room.wait(30)

    state = room.state(table)
    assert (state["table"]["status"], state["hand"]) == ("faulted", None)
    assert "stopped" in caplog.text
    assert not any(f'"{card}"' in caplog.text or f"'{card}'" in caplog.text for card in cards)


def test_an_announcement_that_cannot_be_relayed_fails_nothing_that_was_committed(
    players, start_tournament, monkeypatch, django_capture_on_commit_callbacks, caplog
):
    game = start_tournament(players).game
    monkeypatch.setattr(floor, "open_floor", Mock(side_effect=OperationalError("database is locked")))

    with django_capture_on_commit_callbacks(execute=True):
        floor.relay_announcement(games.announce(game=game, text="Pizza is here."))

    assert "database is locked" in caplog.text
