"""Playing games through the real services, under the fake clock and with chosen cards."""

import itertools
import json
import random

import pytest

from accounts.access import Viewer
from tables import chance, engine
from tables.cash import hosting
from tables.models import CashGame, Pulse, Seat, Table
from tables.protocol import messages
from tables.protocol.messages import Act
from tables.services import actions, presence, publishing, requests, timers
from tournaments.models import Tournament
from tournaments.rules.structures import Level
from tournaments.services import setup

STRUCTURE = [Level(50, 100, 0, 600), Level(100, 200, 0, 600), Level(200, 400, 400, 600)]


class Room:
    """Stands in for the sockets and the beat: it connects people, taps for them and lets time pass."""

    def __init__(self, clock):
        self.clock = clock
        self.present = set()
        self.rigged = []
        self._ids = itertools.count()

    def connect(self, game, *members):
        for member in members:
            self.present.add((game.pk, member.pk))
            presence.arrive(process="test", game_id=game.pk, member_id=member.pk)

    def disconnect(self, game, *members):
        for member in members:
            self.present.discard((game.pk, member.pk))
            presence.depart(process="test", game_id=game.pk, member_id=member.pk)

    def wait(self, seconds, *, sweep=True):
        """Let time pass on a healthy server. `clock.advance` alone is an outage."""
        self.clock.advance(seconds)
        Pulse.objects.update(accounted_to=self.clock.now())
        presence.vouch(process="test", present=self.present)
        if sweep:
            timers.sweep()

    def rig(self, holes, board="2c 7d 9h Js 3d"):
        """Give these members these cards, as in `{ada: "As Ah"}`, in the next hand that they are all dealt into."""
        self.rigged.append(({member.pk: cards.split() for member, cards in holes.items()}, board.split()))

    def table_of(self, member):
        return Seat.objects.filter(member=member).latest("pk").table

    def state(self, table, member=None):
        """The `state` message that this member would get on connecting."""
        return json.loads(publishing.current(table.pk).frame_for(Viewer(member.pk if member else 0)))

    def to_act(self, table):
        hand = Table.objects.get(pk=table.pk).read_hand()
        return Seat.objects.get(table=table, number=hand.to_act).member if hand and hand.to_act else None

    def act(self, table, action, to=None, *, member=None, **overrides):
        table.refresh_from_db()
        fields = {"id": f"tap-{next(self._ids)}", "hand": table.hand_number, "turn": table.turn, **overrides}
        member = member or self.to_act(table)
        actions.act(table_id=table.pk, member_id=member.pk, command=Act(action=engine.Action(action), to=to, **fields))

    def ask(self, table, member, frame, /, **fields):
        """Send any other frame, as in `room.ask(table, ann, "sit", seat=1, amount=2000)`."""
        command = messages.parse(json.dumps({"type": frame, "id": f"tap-{next(self._ids)}", **fields}))
        requests.meet(table_id=table.pk, member_id=member.pk, command=command)

    def play_hand(self, table, all_in=()):
        """These members get all their chips in, and the others fold. With nobody named, it is checked down."""
        while member := self.to_act(table):
            hand = Table.objects.get(pk=table.pk).read_hand()
            options = engine.options(hand)
            if all_in and member not in all_in:
                self.act(table, "fold")
            elif all_in and options.max_raise_to:
                self.act(table, "raise", options.max_raise_to)
            else:
                self.act(table, "check" if engine.default_action(hand) == "check" else "call")

    def time_out(self, table):
        """Let this turn run out, time bank and all."""
        turn = Table.objects.get(pk=table.pk).turn
        while (now := Table.objects.get(pk=table.pk)).turn == turn and now.status == Table.Status.PLAYING:
            self.wait(30)

    def next_hand(self):
        """Wait out the longest pause between hands."""
        self.wait(13)


@pytest.fixture
def room(db, clock, monkeypatch):
    room = Room(clock)
    deal = engine.deal

    def rigged_deal(hand_setup, deck, *, at):
        seats = {entrant.member: entrant.seat for entrant in hand_setup.entrants}
        for holes, board in room.rigged:
            if holes.keys() <= seats.keys():
                room.rigged.remove((holes, board))
                deck = engine.stacked_deck(hand_setup, {seats[each]: holes[each] for each in holes}, board)
                break
        return deal(hand_setup, deck, at=at)

    monkeypatch.setattr(engine, "deal", rigged_deal)
    previous = chance.use(random.Random(1))
    timers.sweep()
    yield room
    chance.use(previous)


@pytest.fixture
def players(make_member):
    return [make_member(name) for name in ("Ann", "Bob", "Cy")]


@pytest.fixture
def make_tournament(organizer):
    def make(players=(), structure=STRUCTURE, extras=(), real_cards=False, **settings):
        tournament = setup.create(
            by=organizer,
            name="Friday",
            settings=Tournament(**settings),
            structure=structure,
            extras=extras,
            real_cards=real_cards,
        )
        for player in players:
            setup.register(tournament=tournament, member=player)
        return tournament

    return make


@pytest.fixture
def start_tournament(room, organizer, make_tournament):
    """A running tournament with everyone connected and the first hand dealt."""

    def start(players, **options):
        tournament = make_tournament(players, **options)
        if not tournament.game.real_cards:
            room.connect(tournament.game, *players)
        setup.start(tournament=tournament, by=organizer)
        return Tournament.objects.get(pk=tournament.pk)

    return start


@pytest.fixture
def open_cash_game(room, organizer):
    """The table of a 0.10/0.20 game, with these players seated from seat 1 on and the first hand dealt."""

    def open_game(players=(), size=6, money=True, **settings):
        settings = {"small_blind": 10, "big_blind": 20, "min_buy_in": 400, "max_buy_in": 2000, **settings}
        options = {"money": money, "settings": CashGame(**settings), "size": size, "turn_seconds": 30}
        table = hosting.open_game(by=organizer, name="Cash", **options).game.tables.get()
        room.connect(table.game, *players)
        for seat, player in enumerate(players, start=1):
            room.ask(table, player, "sit", seat=seat, amount=2000)
        if players:
            room.wait(10)
        return table

    return open_game
