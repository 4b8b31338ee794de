"""Bots in a club's own tournament."""

from datetime import timedelta

import pytest

from accounts.attendance.guests import guest_list
from accounts.errors import Refused
from accounts.models import Game
from accounts.rows import change
from tests.support.games import STRUCTURE
from tournaments.league import gathering
from tournaments.league.models import Final
from tournaments.services import bots, registration, setup


@pytest.fixture
def set_bots(room, organizer):
    return lambda tournament, count: bots.set_number(game_id=tournament.pk, by=organizer, count=count)


def entered(tournament):
    return sorted(entry.member.name for entry in tournament.entries.all())


def stored(tournament):
    return Game.objects.get(pk=tournament.pk)


@pytest.mark.parametrize(("table_size", "seat_limit"), [(3, None), (9, 3)])
def test_bots_fill_the_seats_and_make_way_for_people(make_tournament, players, set_bots, table_size, seat_limit):
    ann, bob, cy = players
    tournament = make_tournament([ann], table_size=table_size)
    change(tournament.game, seat_limit=seat_limit)
    assert set_bots(tournament, 9) == 2
    assert [guest.member for guest in guest_list(tournament.game).seated] == [ann]

    registration.register_oneself(game=stored(tournament), member=bob)
    assert (entered(tournament), stored(tournament).with_bots) == (["Ann", "Ash Bot", "Bob"], True)
    registration.register_oneself(game=stored(tournament), member=cy)
    assert (entered(tournament), stored(tournament).with_bots) == (["Ann", "Bob", "Cy"], False)


@pytest.mark.parametrize("kind", ["money", "real cards", "final"])
def test_bots_stay_out_of_money_real_cards_and_finals(make_tournament, set_bots, kind):
    tournament = make_tournament(buy_in=1000 * (kind == "money"), real_cards=kind == "real cards")
    if kind == "final":
        Final.objects.create(game=tournament.game)
    with pytest.raises(Refused, match="only in online games for chips"):
        set_bots(tournament, 1)


def test_a_tournament_gets_a_price_only_once_its_bots_have_gone(make_tournament, set_bots):
    tournament = make_tournament()
    set_bots(tournament, 2)
    tournament.buy_in = 1000
    with pytest.raises(Refused, match="never play for money"):
        setup.change(tournament=tournament, name="Friday", structure=STRUCTURE)

    set_bots(tournament, 0)
    setup.change(tournament=tournament, name="Friday", structure=STRUCTURE)
    assert (stored(tournament).money, entered(tournament)) == (True, [])


def test_it_starts_only_with_a_person(room, make_tournament, set_bots, players, organizer, clock):
    tournament = make_tournament()
    set_bots(tournament, 2)
    change(tournament.game, starts_at=clock.now() - timedelta(minutes=1))
    room.wait(1)
    with pytest.raises(Refused, match="Only bots"):
        setup.start(tournament=tournament, by=organizer)

    setup.register(tournament=tournament, member=players[0])
    room.wait(1)
    assert tournament.game.seats.count() == 3
    with pytest.raises(Refused, match="only before the start"):
        set_bots(tournament, 0)


def test_it_ends_when_only_bots_are_left_and_counts_for_nothing(
    room, make_tournament, set_bots, players, organizer, club
):
    ann, tournament = players[0], make_tournament(players[:1])
    set_bots(tournament, 2)
    ash = club.members.get(name="Ash Bot")
    room.rig({ann: "Ks Kh", ash: "As Ah"})
    room.connect(tournament.game, ann)
    setup.start(tournament=tournament, by=organizer)
    room.play_hand(room.table_of(ann), all_in=[ann, ash])
    room.next_hand()

    assert stored(tournament).status == Game.Status.FINISHED
    assert [str(entry) for entry in tournament.entries.order_by("place")] == ["Ash Bot", "Bay Bot", "Ann"]
    assert gathering.played(club) == []
