"""Seats that people have been told stay as they were told."""

import pytest
from django.urls import reverse

from accounts.facts.reading import sentences
from tests.room.host import Host, rebuys
from tournaments.room import chairs, steps
from tournaments.rules.seating import Reason
from tournaments.services import setup
from tournaments.tv import board


def sizes(host):
    return [len(seats) for seats in chairs.tables(host.field).values()]


def called(host):
    return {str(entry): chair for entry, chair in chairs.proposal(host.field).chairs.items()}


@pytest.mark.parametrize("loser", ["Ann", "Bob", "Cy", "Di"])
def test_a_bust_before_people_have_moved_leaves_the_final_table_as_it_was_read_out(night, loser):
    host = night(5, table_size=4, extras=rebuys())
    host.bust("Ed")
    read_out, mark = called(host), chairs.proposal(host.field).mark
    host.bust(loser)
    host.buy(loser)
    assert called(host) == read_out

    host.bust(loser)
    del read_out[loser]
    moved = steps.confirm_proposal(host.tap(), layout=mark)

    assert (host.of_each("chair"), chairs.proposal(host.field)) == (read_out, None)
    host.undo(moved)
    assert called(host) == read_out


def test_undoing_the_wrong_bust_for_the_right_one_leaves_the_final_table_as_it_was_read_out(night):
    host = night(7, table_size=6)
    wrong = host.bust("Ed")
    read_out = called(host)
    host.undo(wrong)
    assert chairs.proposal(host.field) is None

    host.bust("Di")

    assert called(host) == {name.replace("Di", "Ed"): chair for name, chair in read_out.items()}


def test_a_bust_at_another_table_leaves_a_broken_tables_seats_as_they_were_read_out(night):
    host = night(7, table_size=3)
    host.bust(str(next(iter(chairs.tables(host.field)[1].values()))))
    read_out = called(host)
    assert chairs.proposal(host.field).reason == Reason.BREAK

    host.bust(str(next(iter(chairs.tables(host.field)[2].values()))))

    assert called(host) == read_out


def test_a_latecomer_gets_a_free_seat_at_a_final_table_that_was_read_out(night, make_member):
    host = night(5, table_size=4, late_levels=1)
    host.bust("Ed")
    read_out = called(host)
    host.bust("Di")

    steps.enter(host.tap(), member=make_member("Late"))

    assert called(host) == {name.replace("Di", "Late"): chair for name, chair in read_out.items()}


def test_the_tv_shows_one_seat_for_each_person(night, make_member, clock):
    host = night(5, table_size=4, late_levels=1)
    steps.enter(host.tap(), member=make_member("Late"))
    host.bust("Ed")
    host.bust("Di")

    rows = [row for seating in board.contents(host.field, clock.now()).seatings for row in seating.rows]

    assert sorted(rows) == sorted(called(host).items())


def test_an_eleventh_player_after_the_draw_makes_two_even_tables_until_one_leaves(
    make_tournament, make_member, organizer
):
    people = [make_member(f"Player {number}", with_user=False) for number in range(11)]
    tournament = make_tournament(people[:10], real_cards=True)
    host = Host(tournament, organizer)
    setup.draw_seats(tournament=tournament, by=organizer)
    drawn = host.of_each("chair")

    setup.register(tournament=tournament, member=people[10])

    moved = [name for name, chair in drawn.items() if host.entry(name).chair != chair]
    assert (sizes(host), len(moved)) == ([6, 5], 4)
    [told] = sentences([tournament.game.announcements.last()])
    assert all(name in told for name in moved)
    setup.unregister(tournament=tournament, member=people[0])
    assert sizes(host) == [10]


def test_the_host_who_adds_a_player_after_the_draw_is_told_who_moves(make_tournament, make_member, organizer, client):
    people = [make_member(f"Player {number}", with_user=False) for number in range(10)]
    tournament = make_tournament(people, real_cards=True)
    setup.draw_seats(tournament=tournament, by=organizer)
    client.force_login(organizer.user)

    page = client.post(reverse("room:add_players", args=[tournament.pk]), {"names": "Late"}, follow=True)

    [told] = map(str, page.context["messages"])
    assert told.startswith("To keep the tables even")
    assert told.count("Player") == 4
