"""Showing, the rabbit, the 7-2 bounty and the question whether to run it twice, through the services."""

import json

import pytest

from accounts import clock as wall
from accounts.access import Viewer
from accounts.errors import Refused
from accounts.ledger import sheets
from accounts.models import Member
from tables import audit
from tables.alerts import alerts_for
from tables.history.models import Hand
from tables.models import Table
from tables.protocol import messages
from tables.services import publishing, requests, timers
from tests.cash.test_table import stacks


@pytest.fixture
def deal(room, players, open_cash_game):
    """Ann holds a seven and a deuce, and the board is 2c 7d 9h Js 3d."""

    def open_with(**settings):
        room.rig(dict(zip(players, ["7s 2h", "As Ah", "Ks Kh"], strict=True)))
        return open_cash_game(players, **settings)

    return open_with


def fold_to(room, table, winner):
    while member := room.to_act(table):
        room.act(table, "raise", 60) if member == winner else room.act(table, "fold")


def shown(room, table):
    return {seat["name"]: seat["cards"] for seat in room.state(table)["seats"] if seat["cards"]}


def number(room, table):
    return room.state(table)["hand"]["number"]


def restart(room, seconds=60):
    """All that a restart leaves is the database, and a gap in the sweeps."""
    room.clock.advance(seconds)
    timers.sweep()


class TestShowing:
    def test_anyone_who_was_dealt_in_shows_what_they_choose_until_the_next_deal(self, room, players, organizer, deal):
        (ann, bob, cy), table = players, deal(show=True)
        with pytest.raises(Refused, match="not over"):
            room.ask(table, bob, "show", hand=1)
        fold_to(room, table, ann)
        assert [room.state(table, each)["you"]["can_show"] for each in players] == [True, False, False]

        room.ask(table, bob, "show", hand=1, cards=["Ah"], id="twice")
        room.ask(table, bob, "show", hand=1, cards=["Ah"], id="twice")
        room.ask(table, ann, "show", hand=1)
        for member, fields in (cy, {"cards": ["As"]}), (organizer, {}):
            with pytest.raises(Refused, match=r"your own cards|not in this hand"):
                room.ask(table, member, "show", hand=1, **fields)

        assert shown(room, table) == {"Ann": ["7s", "2h"], "Bob": ["Ah"]}
        assert [room.state(table, each)["you"]["may_show"] for each in players] == [False, True, True]
        assert Hand.objects.get().players.get(shown=True).member == ann
        room.next_hand()
        with pytest.raises(Refused, match="That hand is over"):
            room.ask(table, cy, "show", hand=1)
        assert list(audit.findings()) == []

    def test_a_choice_made_beforehand_changes_nothing_that_others_get(self, room, players, deal):
        (ann, bob, _), table = players, deal(show=True)
        before = room.state(table, ann)
        room.ask(table, bob, "show_after", hand=1, cards=["As"])
        assert (room.state(table, ann), room.state(table, bob)["you"]["show_after"]) == (before, ["As"])

        restart(room)
        fold_to(room, table, ann)
        assert shown(room, table) == {"Bob": ["As"]}

    def test_a_choice_that_arrives_as_the_hand_ends_is_shown_and_one_taken_back_too_late_is_told(
        self, room, players, deal
    ):
        (ann, bob, _), table = players, deal(show=True)
        fold_to(room, table, ann)
        room.ask(table, bob, "show_after", hand=1, cards=["As"])
        assert shown(room, table) == {"Bob": ["As"]}
        with pytest.raises(Refused, match="That hand is over"):
            room.ask(table, bob, "show_after", hand=1, cards=[])

    @pytest.mark.parametrize("frame", ["show", "show_after"])
    def test_a_sign_in_that_may_not_see_the_cards_can_neither_show_nor_guess_them(self, room, players, deal, frame):
        ann, table = players[0], deal(seven_deuce=100)
        link = Viewer(ann.pk, cards_since=wall.millis(wall.now()) + 1)
        fold_to(room, table, ann)
        you = json.loads(publishing.current(table.pk).frame_for(link))["you"]
        assert not any(you.get(name) for name in ("cards", "may_show", "can_show", "bounty_due", "show_after"))
        for cards in None, ["7s"], ["As"]:
            command = messages.parse(json.dumps({"type": frame, "id": "1", "hand": 1, "cards": cards}))
            with pytest.raises(Refused, match="signed in after the deal"):
                requests.meet(table_id=table.pk, member_id=ann.pk, command=command, viewer=link)

    def test_each_show_gives_time_to_look_but_the_next_hand_comes(self, room, players, open_cash_game):
        table = open_cash_game(players, show=True, variant="omaha-5")
        fold_to(room, table, None)
        cards = [(each, card) for each in players for card in room.state(table, each)["you"]["cards"]]
        seconds = 0
        while number(room, table) == 1:
            member, card = cards.pop()
            room.ask(table, member, "show", hand=1, cards=[card])
            room.wait(3)
            seconds += 3
        assert seconds == 27

    @pytest.mark.parametrize(("option", "hand"), [("show", 1), ("rabbit", 1), ("straddle", 2)])
    def test_a_fast_table_waits_a_second_only_for_a_ritual(self, room, deal, option, hand):
        table = deal(**{option: True})
        Table.objects.update(fast=True)
        fold_to(room, table, None)
        room.wait(0.9)
        assert number(room, table) == hand
        room.wait(0.1)
        assert number(room, table) == 2


def test_the_rabbit_is_for_those_dealt_in_after_the_hand_and_outlasts_a_restart(room, players, organizer, deal):
    (ann, bob, _), table = players, deal(rabbit=True)
    with pytest.raises(Refused, match="not over"):
        room.ask(table, bob, "rabbit", hand=1)
    room.ask(table, organizer, "pause", on=True)
    fold_to(room, table, ann)
    room.next_hand()
    with pytest.raises(Refused, match="not in this hand"):
        room.ask(table, organizer, "rabbit", hand=1)
    assert (room.state(table)["hand"]["rabbit"], room.state(table, bob)["you"]["may_hunt"]) == (None, True)

    for member in bob, ann:
        room.ask(table, member, "rabbit", hand=1)
    restart(room)

    state = room.state(table, bob)
    assert (state["hand"]["rabbit"], state["hand"]["board"]) == (["2c", "7d", "9h", "Js", "3d"], [])
    assert (state["you"]["may_hunt"], state["table"]["status"]) == (False, "holding")
    assert [event["seat"] for event in state["events"] if event["type"] == "rabbit"] == [2]
    assert list(audit.findings()) == []


def test_a_rabbit_at_a_table_that_holds_is_not_wiped_by_a_deal_at_once(room, players, organizer, deal):
    table = deal(rabbit=True)
    room.ask(table, organizer, "pause", on=True)
    fold_to(room, table, players[0])
    room.wait(60)
    room.ask(table, players[1], "rabbit", hand=1)
    room.wait(1)
    room.ask(table, organizer, "pause", on=False)
    room.wait(2.9)
    assert number(room, table) == 1
    room.wait(0.1)
    assert number(room, table) == 2


def test_the_rabbit_is_refused_until_it_is_on(room, players, deal):
    table = deal(show=True)
    fold_to(room, table, players[0])
    with pytest.raises(Refused, match="off in this game"):
        room.ask(table, players[0], "rabbit", hand=1)


class TestSevenDeuce:
    def test_it_is_settled_before_anyone_leaves_and_the_ledger_carries_it(self, room, players, organizer, deal):
        (ann, bob, _), table = players, deal(seven_deuce=100)
        fold_to(room, table, ann)
        before = stacks(table)
        room.ask(table, bob, "leave")
        assert [room.state(table, each)["you"].get("bounty_due") for each in players] == [True, None, None]
        with pytest.raises(Refused, match="off in this game"):
            room.ask(table, bob, "show", hand=1)

        room.ask(table, ann, "show", hand=1)

        after = stacks(table)
        assert [after[name] - before[name] for name in ("Ann", "Bob", "Cy")] == [200, -100, -100]
        room.ask(table, organizer, "end")
        room.next_hand()
        nets = {member: total.cashed_out - total.bought for member, total in sheets.totals(table.game).items()}
        assert nets == {each.pk: after[each.name] - 2000 for each in players}
        assert list(audit.findings()) == []

    @pytest.mark.parametrize(("frame", "paid"), [("add_chips", 200), ("leave", 100)])
    def test_at_a_table_that_holds_those_who_are_still_there_pay(self, room, players, organizer, deal, frame, paid):
        (ann, bob, _), table = players, deal(seven_deuce=100, max_buy_in=3000)
        room.ask(table, organizer, "pause", on=True)
        fold_to(room, table, ann)
        room.next_hand()
        room.ask(table, bob, frame, amount=500)
        before = stacks(table)["Ann"]
        assert room.state(table, ann)["you"]["bounty_due"]

        room.ask(table, ann, "show", hand=1)

        assert (shown(room, table), stacks(table)["Ann"] - before) == ({"Ann": ["7s", "2h"]}, paid)
        room.ask(table, organizer, "pause", on=False)
        room.next_hand()
        fold_to(room, table, None)
        assert list(audit.findings()) == []

    @pytest.mark.parametrize("away", [3, 60])
    def test_a_restart_leaves_the_time_to_show_it(self, room, players, deal, away):
        ann, table = players[0], deal(seven_deuce=100)
        fold_to(room, table, ann)
        if away < 5:  # Too short to count as an outage, but its sockets have closed.
            room.disconnect(table.game, *players)
        restart(room, away)
        room.connect(table.game, *players)
        room.wait(5)
        room.ask(table, ann, "show", hand=1)
        assert room.state(table)["hand"]["bounty"]["amount"] == 200

    def test_a_bot_shows_its_own(self, room, players, deal):
        ann, table = players[0], deal(seven_deuce=100)
        Member.objects.filter(pk=ann.pk).update(is_bot=True)
        fold_to(room, table, ann)
        assert room.state(table)["hand"]["bounty"]["amount"] == 200
        assert list(audit.findings()) == []

    def test_omaha_has_none(self, room, players, open_cash_game):
        assert room.state(open_cash_game(players, variant="omaha", seven_deuce=100))["hand"]["seven_deuce"] is None


class TestRunningItTwice:
    @pytest.fixture
    def table(self, room, players, deal):
        table = deal(run_twice=True)
        room.play_hand(table, all_in=players[:2])
        return table

    def test_those_still_in_are_asked_on_one_clock_and_called_from_other_pages(self, room, players, table):
        ann, bob, cy = players
        ends_at = wall.millis(wall.now()) + 10_000
        offers = [room.state(table, each)["you"]["run_twice_offer"] for each in players]
        assert offers == [{"ends_at": ends_at}, {"ends_at": ends_at}, None]
        [alert] = alerts_for(Member.objects.filter(pk=ann.pk)).alerts
        assert (alert.kind, alert.ends_at) == ("run_twice", ends_at)
        with pytest.raises(Refused, match="not being asked"):
            room.ask(table, cy, "run_twice", hand=1, on=False)

        room.wait(6)
        room.ask(table, ann, "run_twice", hand=1, on=True)
        assert room.state(table, bob)["you"]["run_twice_offer"] == {"ends_at": ends_at}
        room.ask(table, bob, "run_twice", hand=1, on=True)

        assert [len(board) for board in room.state(table)["hand"]["boards"]] == [5, 5]
        assert list(audit.findings()) == []

    def test_silence_is_a_no(self, room, players, table):
        room.ask(table, players[0], "run_twice", hand=1, on=True)
        room.wait(9)
        assert room.state(table)["hand"]["asking"] == [2]
        room.wait(1)
        assert [len(board) for board in room.state(table)["hand"]["boards"]] == [5]
        with pytest.raises(Refused, match="That hand is over"):
            room.ask(table, players[1], "run_twice", hand=1, on=True)

    def test_a_restart_keeps_a_yes_and_gives_the_others_their_time_again(self, room, players, table):
        room.ask(table, players[0], "run_twice", hand=1, on=True)
        restart(room)
        room.connect(table.game, *players)
        room.wait(9)
        room.ask(table, players[1], "run_twice", hand=1, on=True)
        assert len(room.state(table)["hand"]["boards"]) == 2

    @pytest.mark.parametrize(
        ("choices", "asking"),
        [
            ([{"run_twice": True}], [1]),
            ([{"never_twice": True}], []),
            ([{"never_twice": True}, {"run_twice": False}], [1, 2]),
            ([{"run_twice": True}, {"straddle": False}], [1]),
        ],
    )
    def test_a_standing_choice_answers_at_once(self, room, players, deal, choices, asking):
        table = deal(run_twice=True)
        for choice in choices:
            room.ask(table, players[1], "prefer", **choice)
        fold_to(room, table, None)
        room.next_hand()
        room.play_hand(table, all_in=players[:2])
        hand = room.state(table)["hand"]
        assert (sorted(hand["asking"]), hand["finished"]) == (asking, not asking)
