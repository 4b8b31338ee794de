"""Two short games that between them bring out every field of docs/protocol.md. `get` gives any fixture."""

import json

import pytest

from accounts.errors import Refused
from tables.live import messages
from tables.services import chat
from tournaments.models import Extra
from tournaments.rules.structures import Level
from tournaments.services import controls, deals


def sent(get):
    """Every frame that anybody could have been sent."""
    room, host, players = get("room"), get("organizer"), get("players")
    found = [json.loads(messages.ack("tap")), json.loads(messages.heartbeat(1, 1))]

    def look(table):
        found.extend(room.state(table, member) for member in host.club.members.all())

    def refused(tap):
        with pytest.raises(Refused) as refusal:
            tap()
        found.append(json.loads(messages.refused("tap", refusal.value.code, refusal.value.message)))

    table = _cash_game(get, look, refused)
    found.append(json.loads(chat.so_far(table.pk)))
    room.disconnect(table.game, *players)
    _tournament(get, look)
    return found


def _cash_game(get, look, refused):
    room, host, (ann, bob, cy) = get("room"), get("organizer"), get("players")
    dee = get("make_member")("Dee")
    room.rig({ann: "As Ah", bob: "Kc Kd", cy: "Qc 5d"})
    table = get("open_cash_game")([ann, bob, cy], size=3, run_twice=True, show=True, max_buy_in=10_000)
    waiting = next(
        table.seats.get(number=each["seat"]).member for each in room.state(table)["seats"] if each["bet"] == 10
    )
    refused(lambda: room.act(table, "fold", member=waiting))
    refused(lambda: room.act(table, "fold", member=host))
    refused(lambda: room.act(table, "fold", turn=99))
    refused(lambda: room.act(table, "check"))
    refused(lambda: room.act(table, "raise", 21))
    room.ask(table, waiting, "advance", hand=1, street="preflop", choice="call", to=20)
    room.ask(table, ann, "say", text="Good luck")
    room.ask(table, host, "mute", on=True, member=ann.pk)
    refused(lambda: room.ask(table, ann, "say", text="Again"))
    room.connect(table.game, dee)
    room.ask(table, dee, "wait", on=True)
    table.game.cash.approval = True
    table.game.cash.save(update_fields=["approval"])
    room.ask(table, cy, "add_chips", amount=500)
    for member in ann, bob:
        room.ask(table, member, "prefer", run_twice=True)
    look(table)
    room.play_hand(table)
    look(table)
    room.rig({ann: "As Ah", bob: "Kc Kd", cy: "Qc 5d"})
    room.next_hand()
    room.play_hand(table, all_in=[ann, bob])
    look(table)
    room.ask(table, cy, "leave")
    room.disconnect(table.game, bob)
    room.ask(table, host, "pause", on=True)
    room.next_hand()
    look(table)
    room.ask(table, host, "end")
    look(table)
    return table


def _tournament(get, look):
    room, host, (ann, bob, cy) = get("room"), get("organizer"), get("players")
    extras = [Extra(kind=kind, last_level=1, price=1000, chips=10_000) for kind in Extra.Kind.values]
    structure = [Level(50, 100, 100, 600), Level.a_break(60), Level(100, 200, 200, 600)]
    room.rig({ann: "As Ah", bob: "Kc Kd", cy: "Qc 5d"})
    options = {"buy_in": 1000, "bounty": 500, "muck_beaten": True, "extras": extras, "structure": structure}
    game = get("start_tournament")([ann, bob, cy], **options).game
    table = game.tables.get()
    room.play_hand(table, all_in=[ann, cy])
    room.next_hand()
    look(table)
    room.ask(table, cy, "decline")
    room.wait(600, sweep=False)
    room.play_hand(table)
    room.next_hand()
    look(table)
    room.wait(60)
    controls.pause(game_id=game.pk, by=host, on=True)
    look(table)
    controls.pause(game_id=game.pk, by=host, on=False)
    deals.propose(game_id=game.pk, by=ann, method="icm")
    room.play_hand(table)
    room.next_hand()
    look(table)
    number = room.state(table)["game"]["tournament"]["deal"]["number"]
    for member in ann, bob:
        room.ask(table, member, "answer_deal", deal=number, on=True)
    look(table)
