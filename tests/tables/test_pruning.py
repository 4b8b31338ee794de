"""Old command ids and expired sessions go, and a resend still counts once."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session

from accounts.errors import Refused
from accounts.services.sign_in import open_session
from tables import tasks
from tables.models import Command, Hand
from tables.services import pruning


def kept():
    return set(Command.objects.values_list("key", flat=True))


def test_a_tap_of_a_hand_long_past_is_forgotten_and_does_nothing_when_resent(
    room, players, open_cash_game, monkeypatch
):
    monkeypatch.setattr(pruning, "HANDS_REMEMBERED", 1)
    table = open_cash_game(players, max_buy_in=9000)
    first = room.to_act(table)
    room.act(table, "fold", id="old")
    room.ask(table, first, "add_chips", id="top-up", amount=100)
    room.act(table, "fold")
    room.next_hand()
    room.act(table, "fold", id="new")

    tasks.prune()

    assert {"old", "top-up", "new"} & kept() == {"top-up", "new"}
    before = room.state(table)
    with pytest.raises(Refused) as refusal:
        room.act(table, "fold", id="old", member=first, hand=1, turn=1)
    room.ask(table, first, "add_chips", id="top-up", amount=100)
    assert refusal.value.code == "stale"
    assert room.state(table) == before


def test_a_games_taps_are_forgotten_a_week_after_its_end_and_its_chat_never(room, organizer, players, open_cash_game):
    table = open_cash_game(players)
    room.act(table, "fold", id="tap")
    room.ask(table, players[0], "say", id="line", text="Good night")
    room.ask(table, organizer, "end")
    room.act(table, "fold")
    room.next_hand()
    room.wait(6 * 86_400)
    tasks.prune()
    assert "tap" in kept()

    room.wait(2 * 86_400)
    tasks.prune()

    room.ask(table, players[0], "say", id="line", text="Good night")
    assert ("tap" in kept(), table.chat.count(), Hand.objects.count()) == (False, 1, 1)


def test_only_expired_sessions_go(room, players):
    live, expired = (open_session(member=player) for player in players[:2])
    Session.objects.filter(pk=live).update(expire_date=room.clock.now() + timedelta(seconds=1))
    Session.objects.filter(pk=expired).update(expire_date=room.clock.now() - timedelta(seconds=1))

    tasks.prune()

    assert list(Session.objects.values_list("pk", flat=True)) == [live]
