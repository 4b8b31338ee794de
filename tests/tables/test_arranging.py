"""Seating people as they sit in the room."""

import random
from itertools import permutations

import pytest
from django.urls import reverse

from accounts.errors import Refused
from accounts.models import AuditEntry
from tables import audit, engine
from tables.mixes.games import GAMES
from tables.models import Seat, Table
from tables.services import faults, voiding
from tournaments import audit as tournament_audit


@pytest.fixture
def four(players, make_member):
    return [*players, make_member("Di")]


def circle(table, start):
    members = [seat.member for seat in Seat.objects.filter(table=table).order_by("number")]
    return members[members.index(start) :] + members[: members.index(start)]


def arrange(room, table, by, order, seen=None):
    room.ask(table, by, "arrange", order=[each.pk for each in order], seen=seen and [each.pk for each in seen])


def big_blind(table):
    hand = Table.objects.get(pk=table.pk).read_hand()
    return Seat.objects.get(table=table, number=hand.setup.positions.big_blind).member


@pytest.mark.parametrize("seats", [(1, 2, 3), (2, 5, 6, 9), (1, 3, 4, 7, 10)])
def test_in_any_order_the_big_blind_moves_on_and_no_other_start_keeps_the_waits_better(seats):
    last = engine.Positions(*seats[-3:])  # So each player's wait is their place in `seats`.
    candidates = [engine.Candidate(seat) for seat in seats]
    for order in permutations(seats):
        moves = engine.seats_in_order(order)
        came_from = {moves.get(seat, seat): seat for seat in seats}
        circles = [order[start:] + order[:start] for start in range(len(order))]
        assert tuple(came_from[seat] for seat in seats) in circles

        at = engine.line_up(engine.reseated(last, came_from), candidates, rng=random.Random(0)).positions
        harm = {way[0]: sum((way.index(seat) - seats.index(seat)) ** 2 for seat in seats) for way in circles}
        del harm[last.big_blind]
        assert harm[came_from[at.big_blind]] == min(harm.values())
        place = seats.index(at.big_blind)
        assert (at.button, at.small_blind) == (seats[place - 2], seats[place - 1])


def test_a_tournament_changes_seats_after_the_hand_with_each_players_chips_and_bounty(
    room, four, organizer, start_tournament
):
    table = start_tournament(four, buy_in=1000, bounty=500, progressive=True).game.tables.get()
    paid, due, third, fourth = circle(table, big_blind(table))
    cards = {each: room.state(table, each)["you"]["cards"] for each in four}
    arrange(room, table, organizer, [paid, due, fourth, third])
    arrange(room, table, organizer, [due, fourth, third, paid], seen=[paid, due, third, fourth])

    assert circle(table, paid) == [paid, due, third, fourth]
    assert {each: room.state(table, each)["you"]["cards"] for each in four} == cards
    assert len(room.state(table)["table"]["next_seats"]) == 2
    assert AuditEntry.objects.filter(action="table.seats_arranged").count() == 1
    room.play_hand(table)
    stacks = dict(Seat.objects.values_list("member", "stack"))
    room.wait(1)
    assert circle(table, paid) == [paid, due, third, fourth]
    room.next_hand()

    assert (circle(table, paid), big_blind(table)) == ([paid, due, fourth, third], due)
    assert dict(Seat.objects.values_list("member", "stack")) == stacks
    assert room.state(table)["table"]["next_seats"] == {}
    room.play_hand(table)
    assert not [*audit.findings(), *tournament_audit.findings()]


def test_a_bust_is_ruled_on_before_the_seats_change(room, four, organizer, start_tournament):
    ann, bob, cy, di = four
    room.rig({ann: "As Ah", bob: "Kd Qc"})
    table = start_tournament(four, buy_in=1000, bounty=500, progressive=True).game.tables.get()
    order = circle(table, ann)[::-1]
    arrange(room, table, organizer, order)
    room.play_hand(table, all_in=[ann, bob])
    room.wait(20)

    assert circle(table, ann)[1:] == [each for each in order if each in (cy, di)]
    state = room.state(table, ann)
    assert state["game"]["tournament"]["bounties"][str(state["you"]["seat"])] == 750
    assert room.state(table, bob)["you"]["place"] == 4


def test_it_is_refused_to_a_player_and_when_the_players_or_their_order_have_changed(
    room, four, organizer, open_cash_game
):
    ann, bob, cy, di = four
    table = open_cash_game(four)
    with pytest.raises(Refused):
        arrange(room, table, ann, [ann, cy, bob, di])
    arrange(room, table, organizer, [ann, cy, bob, di])
    for order, seen in ([ann, cy, bob], None), ([ann, ann, bob, cy], None), ([di, cy, bob, ann], four):
        with pytest.raises(Refused) as refusal:
            arrange(room, table, organizer, order, seen)
        assert refusal.value.code == "stale"

    arrange(room, table, organizer, four)
    assert room.state(table)["table"]["next_seats"] == {}


def test_in_a_pause_the_last_hand_goes_and_no_number_of_arrangements_repeats_the_big_blind(
    room, four, organizer, open_cash_game
):
    table = open_cash_game(four, show=True)
    paid, due, *others = before = circle(table, big_blind(table))
    room.ask(table, organizer, "pause", on=True)
    room.play_hand(table)
    room.next_hand()
    for order in before[::-1], [due, paid, *others], before:
        arrange(room, table, organizer, order)
        assert circle(table, order[0]) == order

    state = room.state(table, paid)
    assert (state["hand"], state["you"]["cards"], state["events"]) == (None, None, [])
    with pytest.raises(Refused):
        room.ask(table, paid, "show", hand=1)
    assert not list(audit.findings())
    room.ask(table, organizer, "pause", on=False)
    assert big_blind(table) == due


@pytest.mark.parametrize("paused", [False, True])
def test_a_stopped_table_goes_on_in_its_new_order_and_without_the_hand_from_before(
    paused, room, four, organizer, admin, open_cash_game
):
    table = open_cash_game(four)
    paid, due, third, fourth = circle(table, big_blind(table))
    arrange(room, table, organizer, [paid, due, fourth, third])
    room.ask(table, organizer, "pause", on=paused)
    room.play_hand(table)
    room.next_hand()
    faults.stop_table(table_id=table.pk, error=ValueError())
    voiding.go_on(by=admin, table=table, chips_bought=lambda _: 8000)

    assert room.state(table)["hand"] is None
    room.ask(table, organizer, "pause", on=False)
    room.next_hand()
    assert (circle(table, paid), big_blind(table)) == ([paid, due, fourth, third], due)


def test_the_dealers_choice_stays_with_its_player(room, four, organizer, open_cash_game):
    table = open_cash_game(four, mix="choice", mix_games=list(GAMES)[:2])
    ann, bob, cy, di = four
    assert room.state(table)["game"]["mix"]["chooser"]["name"] == "Ann"
    arrange(room, table, organizer, [bob, ann, cy, di])

    state = room.state(table, ann)
    assert (state["game"]["mix"]["chooser"]["name"], state["game"]["mix"]["chooser"]["seat"]) == ("Ann", 2)
    assert state["you"]["seat"] == 2


def test_a_tournament_can_start_paused_so_that_its_first_hand_is_dealt_in_order(
    room, four, organizer, make_tournament, client_for
):
    game = make_tournament(four).game
    room.connect(game, *four)
    response = client_for(organizer).post(reverse("tournaments:start", args=[game.pk]), {"arrange": ""})
    table = game.tables.get()
    assert (response.url, table.hand_number) == (f"/tables/{table.pk}/#seats", 0)

    order = circle(table, four[0])[::-1]
    arrange(room, table, organizer, order)
    room.ask(table, organizer, "pause", on=False)
    assert (circle(table, order[0]), room.state(table)["hand"]["number"]) == (order, 1)
