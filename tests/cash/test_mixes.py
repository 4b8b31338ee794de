"""Rotation and dealer's choice, through the real services."""

import pytest

from accounts.errors import Refused
from accounts.models import Member
from tables.alerts import alerts_for
from tables.cash import hosting
from tables.models import Table
from tables.services import timers, voiding
from tables.services.floor import direct, open_floor

HOLDEM, OMAHA, HI_LO = LIST = ["holdem/no-limit", "omaha/pot-limit", "omaha-hi-lo/fixed-limit"]


class Night:
    def __init__(self, room, table, host):
        self.room, self.table, self.host = room, table, host

    @property
    def state(self):
        return self.room.state(self.table)

    @property
    def mix(self):
        return self.state["game"]["mix"]

    @property
    def game(self):
        return "{variant}/{limit}".format(**self.state["table"])

    @property
    def waits_for(self):
        reason = self.state["table"]["reason"]
        return reason["values"]["dealer"] if reason and reason["code"] == "hold.choice" else None

    @property
    def told(self):
        return [each.text for each in self.table.game.announcements.filter(fact__contains='"mix.').order_by("pk")]

    def play(self, hands=1):
        """Returns the game of each hand played."""
        games = []
        for _ in range(hands):
            games.append(self.game)
            while self.room.to_act(self.table):
                self.room.act(self.table, "fold")
            self.room.wait(5)
        return games

    def pick(self, member, game, number=None):
        variant, limit = game.split("/")
        number = number or self.mix["chooser"]["round"]
        self.room.ask(self.table, member, "choose_game", round=number, variant=variant, limit=limit)

    def edit(self, **settings):
        with open_floor(self.table.game_id) as floor:
            hosting.edit(floor, self.host, name="Cash", turn_seconds=30, **settings)


@pytest.fixture
def night(room, organizer, players, open_cash_game):
    def begin(mix, seated=players, **settings):
        return Night(room, open_cash_game(seated, mix=mix, mix_games=LIST, **settings), organizer)

    return begin


def test_a_rotation_changes_after_a_round_of_the_table_and_says_so_once(night):
    night = night("rotation")
    assert (night.mix["hands_left"], night.mix["next"]) == (2, {"variant": "omaha", "limit": "pot-limit"})

    assert night.play(6) == [HOLDEM] * 3 + [OMAHA] * 3
    direct(night.table.game_id)

    assert night.told[1:] == [
        "The game is now Pot-limit Omaha.",
        "The game is now Fixed-limit Omaha high-low.",
    ]


def test_a_bomb_pot_is_its_own_game_and_no_part_of_a_round(night):
    bomb = "omaha-5/pot-limit"
    night = night("rotation", mix_hands=2, bomb_pots=True, bomb_every=3, bomb_game=bomb, bomb_double_board=True)

    assert night.play(2) == [HOLDEM] * 2
    assert night.state["hand"]["double_board"]
    assert night.play(7) == [bomb, OMAHA, OMAHA, bomb, HI_LO, HI_LO, bomb]
    assert (night.game, night.state["hand"]["double_board"]) == (HOLDEM, False)


def test_a_game_of_bomb_pots_alone_still_rotates(night):
    assert night("rotation", mix_hands=1, bomb_pots=True, bomb_every=1).play(3) == LIST


def test_an_edit_of_the_list_counts_from_the_next_hand(night):
    night = night("rotation", mix_hands=5)

    night.edit(mix_games=[HI_LO, OMAHA])
    assert night.play(2) == [HOLDEM, HI_LO]
    night.edit(mix="", variant="omaha-5")

    assert night.play(2) == [HI_LO, "omaha-5/no-limit"]
    assert night.mix is None


def test_a_void_hand_is_given_back_to_its_round(night, room, make_member):
    night = night("rotation", mix_hands=1)
    night.play()
    Table.objects.update(status=Table.Status.FAULTED, due_at=None)

    voiding.go_on(by=make_member("Root", role="admin"), table=night.table, chips_bought=lambda _: 6000)
    room.wait(5)

    assert night.play(2) == [OMAHA, HI_LO]


def test_the_first_round_is_chosen_and_the_choice_passes_left(night, players):
    ann, bob, _ = players
    night = night("choice", mix_hands=2)
    assert night.waits_for == "Ann"

    night.pick(ann, OMAHA)
    assert (night.game, night.mix["chooser"]) == (OMAHA, None)
    night.play()
    assert night.mix["chooser"] == {"seat": 2, "name": "Bob", "round": 2, "ends_at": None}
    night.pick(bob, HOLDEM)
    night.pick(bob, HI_LO)

    assert night.play(3) == [OMAHA, HI_LO, HI_LO]
    assert night.waits_for == "Cy"
    assert night.told == ["Ann chooses Pot-limit Omaha.", "Bob chooses Fixed-limit Omaha high-low."]


def test_silence_keeps_the_game(night, room, players):
    night = night("choice", mix_hands=1)
    night.pick(players[0], OMAHA)
    night.play()

    room.wait(14)
    assert night.waits_for == "Bob"
    assert [each.kind for each in alerts_for(Member.objects.filter(pk=players[1].pk)).alerts] == ["choice"]
    room.wait(1)

    assert (night.game, night.mix["chooser"]["name"]) == (OMAHA, "Cy")
    assert night.told[-1] == "Bob did not choose, so the game is Pot-limit Omaha."


def test_only_the_dealer_picks_only_from_the_list_and_only_in_time(night, players):
    ann, bob, _ = players
    night = night("choice")

    with pytest.raises(Refused, match="not your turn"):
        night.pick(bob, OMAHA)
    with pytest.raises(Refused, match="not on the host's list"):
        night.pick(ann, "omaha/no-limit")
    night.pick(ann, OMAHA)
    with pytest.raises(Refused, match="has begun") as late:
        night.pick(ann, HI_LO, number=1)
    with pytest.raises(Refused, match="not your turn"):
        night.pick(bob, HI_LO, number=2)

    assert (late.value.code, night.game) == ("stale", OMAHA)


@pytest.mark.parametrize("frame", ["leave", "sit_out"])
def test_the_choice_passes_on_with_a_fresh_clock_when_the_dealer_stops_playing(night, room, players, frame):
    night = night("choice")
    room.wait(10)

    room.ask(night.table, players[0], frame)
    room.wait(14)

    assert night.waits_for == "Bob"


def test_a_pick_stands_when_its_dealer_leaves_but_not_when_it_leaves_the_list(night, room, players):
    ann, bob, cy = players
    night = night("choice", mix_hands=1)
    night.pick(ann, HOLDEM)
    night.pick(bob, OMAHA)
    room.ask(night.table, bob, "sit_out")
    night.play()
    assert night.game == OMAHA

    night.pick(cy, HI_LO)
    night.edit(mix_games=[HOLDEM, OMAHA])
    night.play()

    assert night.waits_for == "Cy"


def test_no_time_to_choose_is_lost_to_a_pause_an_empty_room_or_an_outage(night, room, players, organizer):
    night = night("choice")
    room.ask(night.table, organizer, "pause", on=True)
    room.wait(60)
    room.ask(night.table, organizer, "pause", on=False)
    room.wait(10)
    room.disconnect(night.table.game, *players)
    room.wait(60)
    room.connect(night.table.game, *players)
    room.wait(10)
    room.clock.advance(8)
    timers.sweep()
    assert night.waits_for == "Ann"

    room.wait(15)

    assert (night.waits_for, night.state["hand"]["number"]) == (None, 1)


def test_a_bot_never_keeps_the_table_waiting(night, players):
    Member.objects.filter(pk=players[0].pk).update(is_bot=True)

    night = night("choice")

    assert night.state["hand"]["number"] == 1
    assert night.told[0].startswith("Ann chooses")


@pytest.mark.parametrize(
    "settings",
    [
        {"variant": "omaha-5", "double_board": True},
        {"mix": "choice", "mix_games": [HOLDEM, "omaha-5/pot-limit"], "bomb_pots": True, "bomb_double_board": True},
        {"bomb_pots": True, "bomb_game": "omaha-5/pot-limit", "double_board": True},
    ],
)
def test_a_table_is_neither_opened_nor_edited_beyond_its_deck(room, organizer, open_cash_game, settings):
    why = "Five-card Omaha with a double board has cards for 8 seats, and the table has 9"
    with pytest.raises(Refused, match=why):
        open_cash_game(size=9, **settings)
    with pytest.raises(Refused, match=why):
        Night(room, open_cash_game(size=9), organizer).edit(**settings)

    assert open_cash_game(size=8, **settings).size == 8
