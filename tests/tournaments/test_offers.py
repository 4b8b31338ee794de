"""Offers, deals and add-ons through pauses, lapses and lost all-ins."""

import pytest

from accounts.errors import Refused
from accounts.models import Game
from tests.tournaments.test_director import extra, field, heads_up, nets
from tournaments.audit import findings
from tournaments.models import Deal
from tournaments.services import controls, deals, setup


def offer_of(room, table, member):
    return room.state(table, member)["you"]["tournament"]["offer"]


def notices(room, table):
    return [notice["text"] for notice in room.state(table)["notices"]]


def fold_round(room, table):
    while room.to_act(table):
        room.act(table, "fold")
    room.next_hand()


@pytest.mark.parametrize("late", [0, 31], ids=["in time", "just before the timer"])
def test_a_pause_holds_an_offer_and_so_cannot_end_heads_up(room, players, organizer, start_tournament, late):
    bob = players[1]
    _, table = heads_up(room, start_tournament, players[:2], extras=[extra("rebuy")])
    room.wait(late, sweep=False)

    room.ask(table, organizer, "pause", on=True)
    room.wait(600)
    assert (Game.objects.get().status, offer_of(room, table, bob)["ends_at"]) == ("running", None)

    room.ask(table, organizer, "pause", on=False)
    room.wait(29)
    assert offer_of(room, table, bob)["ends_at"]
    room.wait(1)
    assert offer_of(room, table, bob) is None


@pytest.fixture
def reprieved(room, players, start_tournament):
    """Heads-up, Bob lost everything to Ann and let his offer run out."""
    extras = [extra("rebuy"), extra("add_on")]
    tournament, table = heads_up(room, start_tournament, players[:2], buy_in=1000, bounty=200, extras=extras)
    room.wait(30)
    return tournament, table


def test_heads_up_the_host_can_put_back_a_player_whose_offer_ran_out(room, players, organizer, reprieved):
    (ann, bob, _), (tournament, table) = players, reprieved
    room.wait(119)
    assert room.state(table, ann)["you"]["tournament"]["add_on"] is None

    room.ask(table, organizer, "put_back", member=bob.pk, bought=1)
    with pytest.raises(Refused, match="play goes on"):
        room.ask(table, organizer, "finish_now")
    room.wait(5)

    assert room.to_act(table) in (ann, bob)
    assert nets(tournament) == {ann.pk: -1200, bob.pk: -1700}
    assert list(findings()) == []


def test_the_end_waits_two_minutes_of_play_even_if_the_winner_leaves(room, players, organizer, reprieved):
    (ann, bob, _), (tournament, table) = players, reprieved
    room.wait(100)
    room.ask(table, organizer, "pause", on=True)
    room.wait(600)
    assert room.state(table)["game"]["tournament"]["reprieve"]["ends_at"] is None
    room.ask(table, organizer, "pause", on=False)
    room.disconnect(table.game, ann, bob)

    room.wait(119)
    assert Game.objects.get().status == "running"
    room.wait(1)

    assert Game.objects.get().status == "finished"
    assert nets(tournament) == {ann.pk: 1200, bob.pk: -1200}
    assert list(findings()) == []


def test_the_level_cannot_run_out_before_the_wait_that_was_shown(room, players, organizer, start_tournament):
    tournament, table = heads_up(room, start_tournament, players[:2], extras=[extra("rebuy")])
    controls.adjust_time(game_id=tournament.pk, by=organizer, seconds=-540)
    room.wait(30)

    room.wait(119)
    room.ask(table, organizer, "put_back", member=players[1].pk)

    assert room.state(table)["game"]["clock"]["ends_at"]


@pytest.mark.parametrize("order", ["finish_now", "next_level"])
def test_the_wait_ends_on_the_hosts_word_or_with_the_window(room, players, organizer, reprieved, order):
    _, table = reprieved
    with pytest.raises(Refused, match="organizer"):
        room.ask(table, players[0], order)

    room.ask(table, organizer, order)

    assert Game.objects.get().status == "finished"


def test_finish_now_from_an_earlier_wait_is_refused(room, players, organizer, reprieved, client_for):
    (ann, bob, _), (tournament, table) = players, reprieved
    host, path = client_for(organizer), f"/tournaments/{tournament.pk}/direct/"
    bought = room.state(table)["game"]["tournament"]["reprieve"]["bought"]
    assert f'value="finish:{bought}"' in host.get(path).text
    room.rig({ann: "As Ah", bob: "Ks Kh"})
    room.ask(table, organizer, "put_back", member=bob.pk)
    room.wait(5)
    room.play_hand(table, all_in=[ann, bob])
    room.next_hand()
    room.wait(30)

    with pytest.raises(Refused, match="come back and played since"):
        room.ask(table, organizer, "finish_now", bought=bought)
    assert "come back and played since" in host.post(path, {"do": f"finish:{bought}"}, follow=True).text
    assert Game.objects.get().status == "running"

    room.ask(table, organizer, "finish_now", bought=room.state(table)["game"]["tournament"]["reprieve"]["bought"])
    assert Game.objects.get().status == "finished"


def test_heads_up_a_player_whose_offer_ran_out_can_still_re_enter(room, players, start_tournament):
    tournament, table = heads_up(room, start_tournament, players[:2], extras=[extra("reentry")])
    room.wait(60)
    assert [room.state(table, each)["you"]["tournament"]["awaited"] for each in players[:2]] == [False, True]

    setup.register(tournament=tournament, member=players[1])
    room.wait(5)

    assert room.to_act(table)
    assert room.state(table)["game"]["tournament"]["reprieve"] is None


def test_a_pause_holds_a_deal(room, players, organizer, start_tournament, client_for):
    tournament = start_tournament(players, buy_in=1000)
    deals.propose(game_id=tournament.pk, by=players[0], method="icm")
    fold_round(room, tournament.game.tables.get())

    controls.pause(game_id=tournament.pk, by=organizer, on=True)
    room.wait(600)
    assert "stands if everyone accepts" in client_for(players[0]).get(f"/tournaments/{tournament.pk}/deal/").text

    controls.pause(game_id=tournament.pk, by=organizer, on=False)
    room.wait(299)
    assert Deal.objects.get().status == "open"
    room.wait(1)
    assert Deal.objects.get().status == "off"


@pytest.fixture
def lapsed(room, players, start_tournament):
    """Bob lost everything to Ann, and let his offer run out."""
    options = {"buy_in": 1000, "bounty": 1000, "progressive": True, "turn_seconds": 900}
    tournament, table = heads_up(room, start_tournament, players, extras=[extra("rebuy"), extra("reentry")], **options)
    room.wait(30)
    return tournament, table


def test_putting_a_player_back_is_a_rebuy_and_so_no_knockout(room, players, organizer, lapsed):
    (ann, bob, _), (tournament, table) = players, lapsed
    assert nets(tournament)[ann.pk] == -1500
    assert room.state(table)["game"]["tournament"]["lapsed"] == [
        {"member": bob.pk, "name": "Bob", "bought": 1, "price": 500, "chips": 5000}
    ]

    room.ask(table, organizer, "put_back", member=bob.pk, bought=1)
    with pytest.raises(Refused, match="has bought back in since"):
        room.ask(table, organizer, "put_back", member=bob.pk, bought=1)

    after = field(tournament)
    assert {(each.bounty, each.knockouts, each.place) for each in after.entries.values()} == {(1000, 0, None)}
    assert (table.seats.get(member=bob).stack, after.entry_count, after.lapsed) == (5000, 3, [])
    assert (nets(tournament)[ann.pk], nets(tournament)[bob.pk]) == (-2000, -2500)
    assert list(findings()) == []


def test_a_bounty_that_has_been_won_again_stays_won(room, players, organizer, make_member, start_tournament):
    (ann, bob, cy), di = players, make_member("Di")
    options = {"bounty": 1000, "progressive": True, "turn_seconds": 900, "extras": [extra("rebuy")]}
    tournament, table = heads_up(room, start_tournament, [*players, di], **options)
    room.wait(30)
    controls.disqualify(game_id=tournament.pk, by=organizer, member_id=ann.pk)
    fold_round(room, table)

    controls.put_back(game_id=tournament.pk, by=organizer, member_id=bob.pk)

    entries = field(tournament).entries
    assert [entries[each.pk].bounty for each in (ann, bob, cy)] == [0, 500, 1000]
    assert list(findings()) == []


@pytest.mark.parametrize("since", ["the window closed", "re-entered"])
def test_nobody_is_put_back_once_that_has_been_overtaken(players, organizer, lapsed, since):
    tournament, _ = lapsed
    if since == "re-entered":
        setup.register(tournament=tournament, member=players[1])
    else:
        controls.go_to_level(game_id=tournament.pk, by=organizer, index=1)
    with pytest.raises(Refused, match="cannot be put back"):
        controls.put_back(game_id=tournament.pk, by=organizer, member_id=players[1].pk)


def test_nobody_who_declined_is_put_back(room, players, organizer, start_tournament):
    _, table = heads_up(room, start_tournament, players, extras=[extra("rebuy")])
    room.ask(table, players[1], "decline")
    with pytest.raises(Refused, match="cannot be put back"):
        room.ask(table, organizer, "put_back", member=players[1].pk)


def test_an_add_on_is_refused_after_a_lost_all_in(room, players, start_tournament):
    ann, bob, _ = players
    room.rig({ann: "As Ah", bob: "Ks Kh"})
    table = start_tournament(players, extras=[extra("add_on")]).game.tables.get()
    room.play_hand(table, all_in=[ann, bob])

    with pytest.raises(Refused, match="out of chips"):
        room.ask(table, bob, "buy", kind="add_on")


def test_an_add_on_that_a_bust_or_a_win_overtakes_is_announced_and_not_charged(room, players, start_tournament):
    ann, bob, _ = players
    room.rig({ann: "As Ah", bob: "Ks Kh"})
    tournament = start_tournament([ann, bob], extras=[extra("add_on")])
    table = tournament.game.tables.get()
    for player in ann, bob:
        room.ask(table, player, "buy", kind="add_on")

    room.play_hand(table, all_in=[ann, bob])
    room.next_hand()

    told = {f"The add-on for {name} is off, and nothing was charged." for name in ("Ann", "Bob")}
    assert told <= set(notices(room, table))
    assert not tournament.game.transfers.exists()


def test_an_add_on_can_be_cancelled_until_it_is_added(room, players, start_tournament):
    ann, bob, _ = players
    tournament = start_tournament(players, extras=[extra("add_on")])
    table = tournament.game.tables.get()
    for player in ann, bob:
        room.ask(table, player, "buy", kind="add_on")

    room.ask(table, ann, "cancel_add_on")
    fold_round(room, table)

    with pytest.raises(Refused, match="Too late"):
        room.ask(table, bob, "cancel_add_on")
    assert nets(tournament) == {bob.pk: -500}
