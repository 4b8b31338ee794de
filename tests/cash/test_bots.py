"""Bots at a club's own cash table, and practice against them."""

from datetime import date

import pytest
from django.urls import reverse

from accounts.errors import Refused
from accounts.home.first_steps import first_steps
from accounts.ledger import reports
from accounts.models import Errand, Game, Member, Message
from accounts.privacy import services as privacy
from accounts.rows import change
from config.backups.saving import is_online_game_on
from tables import audit
from tables.alerts import may_be_called
from tables.cash import bots, cashier, practice
from tables.history.statistics import flows, tallying
from tables.history.statistics.luck import weighing
from tables.models import Hand, Seat, Table
from tables.services.floor import open_floor
from tournaments.fame.chronicle import chronicle_of
from tournaments.league import gathering
from tournaments.league import services as league
from tournaments.league.leaders import leaders_of
from tournaments.league.models import Season
from tournaments.recaps.recap import recap_of


@pytest.fixture
def set_bots(organizer):
    def set_number(table, count):
        with open_floor(table.game_id) as floor:
            return bots.set_number(floor, organizer, count)

    return set_number


def seated(table):
    return sorted(seat.member.name for seat in Seat.objects.filter(table=table))


def fresh(table):
    return Table.objects.select_related("game").get(pk=table.pk)


def play_until(room, table, is_done):
    """People fold, and the bots take their time."""
    for _ in range(200):
        if is_done():
            return
        member = room.to_act(table)
        if member and (table.game_id, member.pk) in room.present:
            room.act(table, "fold")
        else:
            room.wait(10)
    raise AssertionError("It never happened.")


def test_a_host_sets_the_number_of_bots_and_a_second_tap_adds_none(open_cash_game, players, organizer, client_for):
    table, host = open_cash_game(players[:1], money=False, approval=False), client_for(organizer)
    assert "counts for nothing: no season" in host.get(table.game.get_absolute_url()).text
    assert 'id="bots"' not in client_for(players[0]).get(table.game.get_absolute_url()).text

    for _ in range(2):
        page = host.post(reverse("tournaments:bots", args=[table.game_id]), {"count": 2}, follow=True)

    assert "2 bots are in the game." in page.text
    assert seated(table) == ["Ann", "Ash Bot", "Bay Bot"]
    assert table.game.announcements.filter(text__contains="added 2 bots").count() == 1


def test_bots_take_only_free_seats_and_need_no_approval(room, open_cash_game, set_bots):
    table = open_cash_game(size=3, money=False, approval=True)
    assert set_bots(table, 9) == 3
    assert [seat.stack for seat in table.seats.all()] == [2000] * 3
    with pytest.raises(Refused, match="No seat is free"):
        set_bots(table, 4)

    room.wait(20)
    assert (fresh(table).hand_number, fresh(table).message) == (0, "The bots wait for someone to play against.")
    assert set_bots(table, 1) == len(seated(table)) == 1


def test_only_an_organizer_sets_the_bots_from_the_table(room, open_cash_game, players, organizer):
    table = open_cash_game(players[:1], money=False)
    with pytest.raises(Refused):
        room.ask(table, players[0], "set_bots", count=2)
    room.ask(table, organizer, "set_bots", count=1)
    assert seated(table) == ["Ann", "Ash Bot"]


def test_no_bot_plays_for_money(open_cash_game, set_bots):
    table = open_cash_game()
    with pytest.raises(Refused, match="only in online games for chips"):
        set_bots(table, 1)
    assert not Member.objects.filter(is_bot=True).exists()


def test_bots_serve_several_games_and_are_no_members(
    open_cash_game, set_bots, make_member, club, organizer, client_for
):
    for _ in range(2):
        set_bots(open_cash_game(money=False), 2)
    assert club.members.house_bots().count() == 2
    for route in "accounts:members", "ledger:payment", "history:hands", "statistics:own":
        page = client_for(organizer).get(reverse(route, args=[club.pk]))
        assert (page.status_code, "Ash Bot" in page.text) == (200, False), route

    make_member("Ash Bot")
    set_bots(later := open_cash_game(money=False), 2)
    assert seated(later) == ["Bay Bot", "Dill Bot"]


def test_a_bot_makes_way_for_someone_who_wants_a_seat(room, open_cash_game, players, set_bots):
    ann, bob, _ = players
    table = open_cash_game([ann], size=3, money=False)
    set_bots(table, 2)
    room.wait(10)
    room.connect(table.game, bob)

    room.ask(table, bob, "wait", on=True)
    play_until(room, table, lambda: room.state(table, bob)["you"]["cash"]["seat_held"])
    [free] = {1, 2, 3} - {seat.number for seat in table.seats.all()}
    room.ask(table, bob, "sit", seat=free, amount=2000)

    assert sorted(seat.member.is_bot for seat in table.seats.all()) == [False, False, True]


def test_a_bot_that_busts_buys_in_again(room, open_cash_game, players, set_bots, club):
    table = open_cash_game(players[:1], money=False)
    set_bots(table, 1)
    bot = club.members.house_bots().get()
    room.rig({players[0]: "As Ah", bot: "Ks Kh"})
    room.wait(10)
    room.play_hand(table, all_in=[players[0], bot])
    room.next_hand()

    assert table.game.cash.players.get(member=bot).buy_ins == 2
    assert fresh(table).hand_number == 2


def test_a_game_that_had_bots_counts_for_nothing_even_its_earlier_hands(
    room, open_cash_game, players, set_bots, club, organizer, client_for
):
    ann, bob, _ = players
    terms = {"starts_on": date(2000, 1, 1), "ends_on": date(2099, 1, 1), "time_zone": "UTC", "cash_games": True}
    season = Season.objects.create(club=club, name="Always", **terms)
    room.rig({ann: "As Ah", bob: "Ks Kh"})
    table = open_cash_game([ann, bob], money=False)
    room.play_hand(table, all_in=[ann, bob])
    room.next_hand()

    def in_statistics():
        tallying.catch_up(member=ann)
        flows.catch_up(club=club)
        return [ann.tallies.exists(), bool(flows.pairs(club)), weighing.waiting(club.pk).exists()]

    assert all(in_statistics())
    room.ask(table, organizer, "pause", on=True)
    set_bots(table, 1)
    set_bots(table, 0)
    room.ask(table, organizer, "end")
    game = fresh(table).game

    assert game.status == Game.Status.FINISHED
    assert not any(in_statistics())
    assert gathering.games_in(season) == gathering.seasons_for(game) == reports.results_of(ann, money=False) == []
    assert (chronicle_of(club).results, leaders_of(club).rows, recap_of(game)) == ([], [], None)
    with pytest.raises(Refused, match="counts in no season"):
        league.pick(by=organizer, season=season, game=game, counts=True)
    assert client_for(ann).get(reverse("history:hand", args=[Hand.objects.get().pk])).status_code == 200


@pytest.fixture
def practising(room, players, client_for):
    """Ann's table, with her page open."""
    response = client_for(players[0]).post(reverse("cash:practise", args=[players[0].club_id]))
    table = Table.objects.get()
    assert response.url == table.get_absolute_url()
    room.connect(table.game, players[0])
    return fresh(table)


def test_practice_deals_at_once_and_a_second_tap_returns_to_it(room, practising, players):
    assert len(room.state(practising, players[0])["you"]["cards"]) == 2
    assert len(practising.read_hand().players) == 6
    assert practice.table_for(players[0]) == practising
    with pytest.raises(Refused, match="someone's practice table"):
        room.ask(practising, players[1], "wait", on=True)


def test_practice_bothers_nobody(room, practising, players, organizer, club, client_for):
    def check():
        assert practising.game.get_absolute_url() not in client_for(organizer).get(club.get_absolute_url()).text
        assert not next(step for step in first_steps(organizer) if step.name == "game").is_done
        assert not (is_online_game_on())
        assert not (may_be_called(club.members.all()))
        assert not (Message.objects.exists())
        assert not (Errand.objects.exists())
        assert not club.audit_entries.filter(game=practising.game).exists()
        privacy.check_may_anonymize(actor=players[0], member=players[0])

    check()
    room.ask(practising, players[0], "leave")
    play_until(room, practising, lambda: fresh(practising).game.is_over)
    check()

    assert (fresh(practising).hand_number, seated(practising)) == (1, [])
    change(organizer, role="admin")
    assert (Hand.objects.listed_for(players[0]).count(), Hand.objects.listed_for(organizer).count()) == (1, 0)
    assert list(audit.findings()) == []
    assert practice.table_for(players[0]) != practising


def test_practice_stands_still_without_its_player_and_closes_after_five_minutes(room, practising, players):
    room.disconnect(practising.game, players[0])
    turn = fresh(practising).turn
    room.wait(299)
    assert (fresh(practising).turn, fresh(practising).game.is_over) == (turn, False)

    play_until(room, practising, lambda: fresh(practising).game.is_over)
    assert fresh(practising).hand_number == 1


def test_practice_ends_with_the_hand_when_its_player_is_anonymized(room, practising, players):
    privacy.anonymize(actor=players[0], member=players[0])
    room.disconnect(practising.game, players[0])
    play_until(room, practising, lambda: fresh(practising).game.is_over)

    game = fresh(practising).game
    assert game.finished_at - game.started_at < cashier.LONG_ABSENT_FROM_PRACTICE
    assert fresh(practising).hand_number == 1
    assert list(audit.findings()) == []


def test_only_so_many_practise_at_once(practising, players, client_for, monkeypatch):
    monkeypatch.setattr(practice, "MOST_AT_ONCE", 1)
    page = client_for(players[1]).post(reverse("cash:practise", args=[players[1].club_id]), follow=True)
    assert "1 member is practising already" in page.text
    assert Game.objects.count() == 1
