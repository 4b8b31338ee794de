"""A command acts on what its sender saw, or is refused."""

import pytest
from django.urls import reverse

from accounts.errors import Refused
from accounts.models import Game
from tests.tournaments.test_director import extra, field, heads_up
from tests.tournaments.test_offers import fold_round
from tournaments.models import Deal
from tournaments.services import deals, registration, setup


@pytest.fixture
def post(client_for):
    def send(member, page, tournament, /, **fields):
        return client_for(member).post(reverse(f"tournaments:{page}", args=[tournament.pk]), fields, follow=True).text

    return send


def test_a_deal_that_was_replaced_is_neither_answered_nor_called_off(room, players, organizer, start_tournament, post):
    tournament = start_tournament(players, buy_in=1000)
    first = deals.propose(game_id=tournament.pk, by=organizer, method="icm")
    fold_round(room, tournament.game.tables.get())
    deals.call_off(game_id=tournament.pk, by=organizer)
    deals.propose(game_id=tournament.pk, by=organizer, method="chips")
    fold_round(room, tournament.game.tables.get())

    for member, answer in (players[0], "accept"), (players[0], "reject"), (organizer, "call_off"):
        assert "no longer on the table" in post(member, "deal", tournament, answer=answer, deal=first.pk)

    assert [share["accepted"] for share in Deal.objects.get(status="open").shares] == [False] * 3


def test_the_clock_is_not_changed_from_an_earlier_level(room, players, organizer, start_tournament, post):
    tournament = start_tournament(players)
    table = tournament.game.tables.get()
    room.ask(table, organizer, "next_level", index=0)
    before = field(tournament).tournament.clock

    for fields in {"do": "time:-60"}, {"do": "level", "level": 1}:
        assert "meanwhile" in post(organizer, "direct", tournament, at=0, **fields)
    for frame, fields in ("next_level", {}), ("add_time", {"seconds": 60}):
        with pytest.raises(Refused, match="meanwhile"):
            room.ask(table, organizer, frame, index=0, **fields)

    assert field(tournament).tournament.clock == before
    assert room.state(table)["game"]["clock"]["index"] == before.index == 1


def test_only_an_organizer_runs_the_tournament_from_the_table(room, players, start_tournament):
    table = start_tournament(players).game.tables.get()
    frames = {"pause": {"on": True}, "add_time": {"seconds": 60}, "next_level": {}, "put_back": {"member": 1}}
    for frame, fields in frames.items():
        with pytest.raises(Refused, match="Only an organizer"):
            room.ask(table, players[0], frame, **fields)


def test_a_page_that_offered_an_entry_does_not_buy_a_re_entry(room, players, organizer, start_tournament, post):
    bob = players[1]
    tournament, table = heads_up(room, start_tournament, players, extras=[extra("reentry")])
    with pytest.raises(Refused, match="just bought"):
        room.ask(table, bob, "decline", bought=0)
    room.ask(table, bob, "decline", bought=1)

    assert "gone out since" in post(bob, "register", tournament, bought=0)
    assert "gone out since" in post(organizer, "direct", tournament, do="register", member=bob.pk, bought=0)
    assert field(tournament).entry_count == 3

    post(organizer, "direct", tournament, do="register", member=bob.pk, bought=0, **{f"bought-{bob.pk}": 1})
    assert field(tournament).entry_count == 4


def test_a_page_from_before_the_start_neither_starts_short_nor_cancels(room, players, organizer, make_tournament, post):
    tournament = make_tournament(players)
    registration.withdraw_oneself(game=tournament.game, member=players[2])
    assert "has just withdrawn" in post(organizer, "start", tournament, players=3)
    assert Game.objects.get().status == "scheduled"

    setup.start(tournament=tournament, by=organizer)
    assert "already started" in post(organizer, "cancel", tournament, unstarted="")
    assert Game.objects.get().status == "running"
