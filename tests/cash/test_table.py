"""Sitting down, buying chips and leaving, through the services."""

import pytest

from accounts.errors import Refused
from accounts.ledger import sheets
from accounts.models import Game


def stacks(table):
    return dict(table.seats.values_list("member__name", "stack"))


def fold_out(room, table):
    while room.to_act(table):
        room.act(table, "fold")
    room.next_hand()


def posts(room, table):
    return [(event["seat"], event["kind"]) for event in room.state(table)["events"] if event["type"] == "posted"]


def test_everyone_seated_for_the_first_hand_comes_in_free(room, players, open_cash_game):
    table = open_cash_game(players)

    assert [seat["in_hand"] for seat in room.state(table)["seats"]] == [True] * 3
    assert [kind for _, kind in posts(room, table)] == ["small-blind", "big-blind"]
    assert sheets.bank(table.game) == 6000


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"seat": 1, "amount": 2000}, "just taken"),
        ({"seat": 7, "amount": 2000}, "from 1 to 6"),
        ({"seat": 3, "amount": 399}, r"from \$4.00 to \$20.00"),
        ({"seat": 3, "amount": 2001}, r"from \$4.00 to \$20.00"),
    ],
)
def test_a_bad_buy_in_is_refused_and_costs_nothing(room, players, open_cash_game, fields, words):
    table = open_cash_game(players[:2])

    with pytest.raises(Refused, match=words):
        room.ask(table, players[2], "sit", **fields)

    assert (sheets.bank(table.game), table.seats.count()) == (4000, 2)


def test_a_double_tap_on_rebuy_buys_once_after_every_bust(room, players, open_cash_game):
    ann, bob = players[:2]
    room.rig({ann: "As Ah", bob: "Ks Kh"})
    table = open_cash_game([ann, bob])

    for buy_ins in (1, 2):
        room.play_hand(table, all_in=[ann, bob])
        room.next_hand()
        assert room.state(table)["table"]["message"] == "Waiting for another player."
        room.rig({ann: "As Ah", bob: "Ks Kh"})
        room.ask(table, bob, "add_chips", amount=500, buy_ins=buy_ins)
        with pytest.raises(Refused, match="just asked"):
            room.ask(table, bob, "add_chips", amount=500, buy_ins=buy_ins)

    assert sheets.totals(table.game)[bob.pk].bought == 3000


def test_a_top_up_is_queued_and_never_lifts_a_stack_over_the_most(room, players, open_cash_game):
    ann, bob = players[:2]
    room.rig({ann: "As Ah", bob: "Ks Kh"})
    table = open_cash_game([ann, bob])
    for player in (ann, bob):
        room.ask(table, player, "add_chips", amount=10)
    assert room.state(table, bob)["you"]["cash"]["queued"] == 10
    assert sheets.bank(table.game) == 4000

    room.play_hand(table)
    room.next_hand()

    assert stacks(table) == {"Ann": 2020, "Bob": 1990}
    assert room.state(table, bob)["you"]["cash"]["queued"] is None


def test_a_small_top_up_does_not_become_a_rebuy_below_the_least(room, players, open_cash_game):
    ann, bob = players[:2]
    room.rig({ann: "As Ah", bob: "Ks Kh"})
    table = open_cash_game([ann, bob])
    room.ask(table, bob, "add_chips", amount=1)

    room.play_hand(table, all_in=[ann, bob])
    room.next_hand()

    assert stacks(table) == {"Ann": 4000, "Bob": 0}


def test_whoever_leaves_is_folded_in_turn_but_an_all_in_stays_live(room, players, open_cash_game):
    table = open_cash_game(players)
    shover = room.to_act(table)
    room.act(table, "raise", 2000)
    leaver = room.to_act(table)
    room.ask(table, shover, "leave")
    room.ask(table, leaver, "leave")
    room.wait(1)
    room.act(table, "fold")
    assert table.seats.count() == 3

    room.next_hand()

    totals = sheets.totals(table.game)
    assert (totals[shover.pk].cashed_out, totals[leaver.pk].cashed_out) == (2030, 1990)


def test_a_newcomer_waits_for_the_big_blind_or_posts_it(room, players, make_member, open_cash_game):
    table = open_cash_game(players)
    waiter, poster = make_member("Di"), make_member("Ed")
    room.connect(table.game, waiter, poster)
    room.ask(table, waiter, "sit", seat=6, amount=2000)
    room.ask(table, poster, "sit", seat=5, amount=2000)
    room.ask(table, poster, "prefer", post=True)
    first_posts = {}

    for _ in range(6):
        fold_out(room, table)
        for seat in room.state(table)["seats"]:
            if seat["in_hand"]:
                first_posts.setdefault(seat["name"], dict(posts(room, table)).get(seat["seat"]))

    assert (first_posts["Di"], first_posts["Ed"]) == ("big-blind", "live-big-blind")
    assert room.state(table, poster)["you"]["cash"]["owes"] == 0


def test_two_timeouts_sit_a_player_out_and_long_absence_cashes_them_out(room, players, open_cash_game):
    table = open_cash_game(players[:2])
    while not table.seats.filter(sitting_out=True).exists():
        room.wait(30) if room.to_act(table) in (players[0], None) else room.act(table, "fold")
    stack = stacks(table)["Ann"]

    room.wait(899)
    assert "Ann" in stacks(table)
    room.wait(1)

    assert list(stacks(table)) == ["Bob"]
    assert sheets.totals(table.game)[players[0].pk].cashed_out == stack


def test_a_free_seat_is_held_for_the_first_in_line_for_a_minute(room, players, make_member, open_cash_game):
    ann, bob, cy = players
    di = make_member("Di")
    table = open_cash_game([ann, bob], size=2)
    room.ask(table, cy, "wait", on=True)
    room.ask(table, di, "wait", on=True)
    room.ask(table, bob, "leave")
    fold_out(room, table)
    with pytest.raises(Refused, match="being held"):
        room.ask(table, di, "sit", seat=2, amount=2000)

    room.wait(60)
    room.ask(table, di, "sit", seat=2, amount=2000)

    assert room.state(table)["game"]["cash"]["waiting"] == []


def test_a_buy_in_waits_for_the_hosts_approval(room, players, organizer, open_cash_game):
    ann, bob, cy = players
    table = open_cash_game([ann, bob], approval=True)
    assert sheets.bank(table.game) == 0
    with pytest.raises(Refused, match="Only an organizer"):
        room.ask(table, cy, "approve", member=ann.pk, on=True)

    room.ask(table, organizer, "approve", member=ann.pk, on=True)
    room.ask(table, organizer, "approve", member=bob.pk, on=False)

    assert stacks(table) == {"Ann": 2000}
    assert list(table.game.participants.values_list("member", flat=True)) == [ann.pk]


def test_whoever_returns_soon_brings_back_what_they_left_with(room, players, open_cash_game):
    ann, bob = players[:2]
    room.rig({ann: "As Ah", bob: "Ks Kh"})
    table = open_cash_game([ann, bob], bring_back=True)
    room.play_hand(table, all_in=[ann, bob])
    room.ask(table, ann, "leave")
    room.next_hand()
    with pytest.raises(Refused, match=r"must be \$40.00"):
        room.ask(table, ann, "sit", seat=1, amount=2000)

    room.wait(3600)
    room.ask(table, ann, "sit", seat=1, amount=400)

    assert stacks(table) == {"Ann": 400}


def test_house_options_are_refused_until_they_are_on(room, players, organizer, open_cash_game):
    table = open_cash_game(players)
    for frame, fields in [("prefer", {"straddle": True}), ("prefer", {"run_twice": True}), ("show", {"hand": 1})]:
        with pytest.raises(Refused, match="off in this game"):
            room.ask(table, players[0], frame, **fields)
    with pytest.raises(Refused, match="off in this game"):
        room.ask(table, organizer, "bomb_pot", on=True)


def test_a_straddle_and_a_second_run_follow_the_players_choices(room, players, open_cash_game):
    table = open_cash_game(players, straddle=True, run_twice=True)
    for player in players:
        room.ask(table, player, "prefer", straddle=True, run_twice=True)
    fold_out(room, table)
    assert posts(room, table)[-1][1] == "straddle"

    room.play_hand(table, all_in=players)

    assert [len(board) for board in room.state(table)["hand"]["boards"]] == [5, 5]


def test_the_blinds_stand_still_for_a_bomb_pot(room, players, organizer, open_cash_game):
    table = open_cash_game(players, bomb_pots=True)
    big_blind = posts(room, table)[1][0]
    room.ask(table, organizer, "bomb_pot", on=True)
    fold_out(room, table)
    state = room.state(table)
    assert (state["hand"]["pot"], len(state["hand"]["board"]), state["game"]["cash"]["bomb_next"]) == (120, 3, False)

    fold_out(room, table)

    assert posts(room, table)[1][0] == big_blind % 3 + 1


def test_a_removed_player_cannot_take_it_back(room, players, organizer, open_cash_game):
    table = open_cash_game(players)
    room.ask(table, organizer, "remove", seat=1)

    with pytest.raises(Refused, match="removed you"):
        room.ask(table, players[0], "come_back")
    room.ask(table, organizer, "pause", on=True)
    fold_out(room, table)

    assert (sorted(stacks(table)), room.state(table)["table"]["status"]) == (["Bob", "Cy"], "holding")


@pytest.mark.parametrize("money", [True, False])
def test_the_end_cashes_everyone_out_even_with_nobody_there(room, players, organizer, open_cash_game, money):
    table = open_cash_game(players, money=money)
    room.disconnect(table.game, *players)
    room.ask(table, organizer, "end")

    for _ in range(3):
        room.wait(30)

    assert (Game.objects.get().status, sheets.bank(table.game), table.seats.count()) == ("finished", 0, 0)
    assert sorted(sheets.balances(organizer.club).values()) == ([-10, 10] if money else [])
    with pytest.raises(Refused, match="over"):
        room.ask(table, players[0], "sit", seat=1, amount=2000)


def test_a_refusal_names_money_as_money(room, players, open_cash_game):
    table = open_cash_game(players)

    with pytest.raises(Refused, match=r"The minimum raise is to \$0.40."):
        room.act(table, "raise", 30)
