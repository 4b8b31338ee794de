"""Random nights at a cash table, through the real services. BURNCARD_TEST_CASH_HANDS=10000 plays a long one."""

import os
import random
from contextlib import suppress

import pytest
from msgspec.structs import asdict

from accounts.errors import Refused
from accounts.ledger import sheets
from accounts.models import Member
from config.commands.audit import findings
from tables import chance, engine
from tables.hosts import read_briefing
from tables.mixes.games import GAMES
from tables.models import Table
from tables.services import timers

HANDS = int(os.environ.get("BURNCARD_TEST_CASH_HANDS", 60))
NIGHTS = {
    1: {},
    2: {"ante": 1, "mix": "rotation", "mix_games": list(GAMES)[::2], "mix_hands": 2, "bomb_double_board": True},
    3: {"mix": "choice", "mix_games": list(GAMES)[::4], "bomb_game": "omaha-5-hi-lo/pot-limit", "double_board": True},
}


class BlindWatch:
    """Apart from posts, nobody skips a big blind or pays it twice in a round. Players are known by their sitting."""

    def __init__(self):
        self.last_big = None
        self.square = set()  # Dealt in since they sat down, and since the big blind last went past them.
        self.owed_small = set()  # As of the last hand.
        self.yet_to_pay = {}  # For each payer, who has played every hand since without paying.

    def see(self, setup, seats):
        if setup.bomb_pot:
            return
        sitting = {seat.number: seat.pk for seat in seats}
        dealt = {sitting[entrant.seat] for entrant in setup.entrants}
        big = setup.positions.big_blind
        payer = sitting[big]
        posters = {sitting[seat] for seat, kind in setup.posts if kind == engine.PostKind.LIVE_BIG_BLIND}
        if self.last_big:
            passed = {
                pk for seat, pk in sitting.items() if 0 < (seat - self.last_big) % 11 < (big - self.last_big) % 11
            }
            assert not passed & dealt, "The big blind skipped a player"
            self.square -= passed
            free = dealt - self.square - posters - {payer}
            # Nobody waits or posts when there would be no game without them.
            assert not free or not dealt & self.square - {payer} - self.owed_small, "Someone came in free"
        assert not self.yet_to_pay.get(payer, set()) & dealt, "Someone paid twice in a round"
        for waiting in self.yet_to_pay.values():
            waiting &= dealt - {payer}
        self.yet_to_pay[payer] = dealt - {payer}
        self.square |= dealt
        self.owed_small = {seat.pk for seat in seats if seat.owes_small}
        self.last_big = big


def meddle(room, table, rng, people, host):
    who = rng.choice(people)
    frame, fields = rng.choice(
        [
            *[("sit", {"seat": rng.randint(1, 6), "amount": rng.randint(400, 2000)})] * 4,
            *[("add_chips", {"amount": rng.randint(1, 1500)})] * 3,
            *[("come_back", {})] * 3,
            ("cancel_chips", {}),
            ("sit_out", {}),
            ("leave", {}),
            ("wait", {"on": rng.random() < 0.3}),
            ("prefer", {name: rng.random() < 0.6 for name in ("post", "straddle", "run_twice")}),
            ("show", {"hand": table.hand_number}),
            ("show_after", {"hand": table.hand_number}),
        ]
    )
    with suppress(Refused):
        room.ask(table, who, frame, **fields)
    if rng.random() < 0.03 and not read_briefing(table.briefing).game.cash.ending:
        room.ask(table, host, "bomb_pot", on=True)
    if rng.random() < 0.03:  # A restart: time passes unswept, and every socket is lost and made again.
        room.clock.advance(rng.choice([6, 60, 4000]))
        timers.sweep()
        room.connect(table.game, *people)


def choose(room, table, rng, mix):
    chooser = table.seats.get(number=mix.chooser.seat).member
    room.ask(table, chooser, "choose_game", round=mix.chooser.round, **asdict(rng.choice(mix.games)))


def show_seven_deuce(room, table):
    hand = table.read_hand()
    for player in hand.players:
        if engine.holds_seven_deuce(hand, player):
            room.ask(table, table.seats.get(number=player.seat).member, "show_after", hand=table.hand_number)


def play(room, table, rng, hand):
    options = engine.options(hand)
    luck = rng.random()
    if luck < 0.02:
        room.wait(30)
    elif luck < 0.2 and options.max_raise_to:
        room.act(table, "raise", rng.choice([options.min_raise_to] * 3 + [options.max_raise_to]))
    elif luck < 0.7:
        room.act(table, "fold")
    else:
        room.act(table, "check" if engine.default_action(hand) == "check" else "call")


@pytest.mark.timeout(3600)
@pytest.mark.parametrize("seed", NIGHTS)
def test_no_cent_is_made_or_lost_and_the_big_blind_goes_round(room, make_member, organizer, open_cash_game, seed):
    rng = random.Random(seed)
    chance.use(random.Random(seed))
    people = [make_member(f"Player {number}") for number in range(8)]
    options = dict.fromkeys(["straddle", "run_twice", "bomb_pots", "show", "bring_back", "rabbit"], True)
    table = open_cash_game(seven_deuce=30, seven_deuce_suited=True, **options, **NIGHTS[seed])
    room.connect(table.game, *people)
    watch, seen = BlindWatch(), 0

    while table.status != Table.Status.CLOSED:
        hand, game = table.read_hand(), read_briefing(table.briefing).game
        if table.hand_number >= HANDS // len(NIGHTS) and not game.cash.ending:
            room.ask(table, organizer, "end")
        elif rng.random() < 0.3:
            meddle(room, table, rng, people, organizer)
        elif game.mix and game.mix.chooser and rng.random() < 0.3:
            choose(room, table, rng, game.mix)
        elif hand and hand.asking and rng.random() < 0.9:
            asked = table.seats.get(number=rng.choice(hand.asking)).member
            room.ask(table, asked, "run_twice", hand=table.hand_number, on=rng.random() < 0.8)
        elif table.status == Table.Status.WAITING and rng.random() < 0.3:
            with suppress(Refused):
                hunter = Member.objects.get(pk=rng.choice(hand.players).member)
                room.ask(table, hunter, "rabbit", hand=table.hand_number)
        elif hand and hand.to_act and not table.seats.filter(number=hand.to_act, leaving=True).exists():
            play(room, table, rng, hand)
        else:
            room.wait(15)
        table.refresh_from_db()
        seats = list(table.seats.order_by("pk"))
        assert table.status != Table.Status.FAULTED, table.fault
        assert sheets.bank(table.game) == sum(seat.stack for seat in seats)
        if table.hand_number > seen:
            seen = table.hand_number
            watch.see(table.read_hand().setup, seats)
            show_seven_deuce(room, table)
            if seats and not room.rigged and not game.mix:  # By chance, a seven and a deuce would hardly ever win.
                room.rig({rng.choice(seats).member: "7c 2d"}, board="7h 7s 2s Kd 9c")

    table.game.refresh_from_db()
    nets = {member: total.cashed_out - total.bought for member, total in sheets.totals(table.game).items()}
    assert nets == {each.pk: sum(hand.net for hand in each.hands_played.all()) for each in people if each.pk in nets}
    assert sheets.balances(organizer.club) == {member: net for member, net in nets.items() if net}
    assert list(findings()) == []
    assert (table.hands.values("variant").distinct().count() > 1) == ("mix" in NIGHTS[seed])
