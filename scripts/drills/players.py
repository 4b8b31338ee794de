"""Players on real sockets, written from docs/protocol.md. They note every answer, and misbehave when told to."""

import asyncio
import json
import random
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import count
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from .verdict import Tap, Voided

Frame = dict[str, Any]

SILENCE_SECONDS = 8
RETRY_SECONDS = 0.25
THINKS = (0.05, 0.35)
STALLS = (1.7, 2.3)  # Either side of the end of a turn and its time bank.
# What an honest client can be told when it is late or repeats itself.
FAIR_REFUSALS = ("stale", "too_fast", "unavailable")


class Mischief(Enum):
    DROP = auto()
    STALL = auto()
    RESEND = auto()


@dataclass
class Room:
    """What the players have seen between them, and what the drill wants of them."""

    acknowledged: dict[str, Tap] = field(default_factory=dict)
    refusals: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)
    hands_played: dict[str, set[tuple[int, int]]] = field(default_factory=lambda: {"tournament": set(), "cash": set()})
    finished: set[str] = field(default_factory=set)
    field_wanted: int = 1_000  # While more than this are left in the tournament, short stacks go all in.
    table_damaged: bool = False
    voided: Voided = field(default_factory=dict)
    closing: bool = False
    mischief: Mischief | None = None  # The next player to act takes it up.


class Player:
    def __init__(self, room: Room, port: int, rng: random.Random, *, name: str, cookie: str, table: int, hosts: bool):
        self._room, self._port, self._rng = room, port, rng
        self.name, self._cookie, self._table, self._hosts = name, cookie, table, hosts
        self._ids = (f"{name}/{number}" for number in count(1))
        self._state: Frame = {}
        self._sent: dict[str, tuple[Frame, Tap]] = {}
        self._last_turn = (0, 0)
        self.unanswered: dict[str, Frame] = {}

    async def play(self) -> None:
        """Always comes back to the same process, so that a table stays spread over all of them."""
        while True:
            with suppress(OSError, WebSocketException):
                async with connect(
                    f"ws://127.0.0.1:{self._port}/ws/tables/{self._table}/",
                    origin=Origin(f"http://127.0.0.1:{self._port}"),
                    additional_headers={"Cookie": self._cookie},
                    proxy=None,
                    ping_interval=None,
                    close_timeout=1,
                ) as socket:
                    await self._sit_at(socket)
                    continue
            await asyncio.sleep(RETRY_SECONDS)

    async def _sit_at(self, socket: ClientConnection) -> None:
        """Returns once this player has been moved, and has every answer that the old table owes."""
        self._state = {}
        for command in list(self.unanswered.values()):
            await socket.send(json.dumps(command))
        while True:
            async with asyncio.timeout(SILENCE_SECONDS):
                frame = json.loads(await socket.recv())
            if frame["type"] in ("ack", "refused"):
                await self._note_answer(socket, frame)
            elif frame["type"] == "state" and frame["version"] >= self._state.get("version", 0):
                self._state = frame
            if self._state and not self.unanswered:
                if moved_to := self._state["you"]["moved_to"]:
                    self._table = int(moved_to)
                    return
                await self._respond(socket)

    async def _note_answer(self, socket: ClientConnection, answer: Frame) -> None:
        key, room = answer["id"], self._room
        if code := answer.get("code"):
            room.refusals[code] += 1
        if code in ("unavailable", "too_fast"):
            if key in self.unanswered:
                await asyncio.sleep(RETRY_SECONDS)
                await socket.send(json.dumps(self.unanswered[key]))
            return
        self.unanswered.pop(key, None)
        if key not in self._sent:
            return
        tap = self._sent[key][1]
        if code is None:
            room.acknowledged[key] = tap
            if self._state:
                room.hands_played[self._state["game"]["kind"]].add((tap.table, tap.hand))
        elif key in room.acknowledged:
            room.problems.append(f"{tap} was acknowledged, and refused as {code} when it was sent again.")
        elif code not in FAIR_REFUSALS and not (code == "paused" and room.table_damaged):
            room.problems.append(f"{tap} was on offer, and refused as {code}.")

    async def _respond(self, socket: ClientConnection) -> None:
        state, you = self._state, self._state["you"]
        seat = next((seat for seat in state["seats"] if seat["seat"] == you["seat"]), None)
        if state["game"]["finished"]:
            self._room.finished.add(state["game"]["kind"])
        elif self._hosts and self._room.closing:
            self._hosts = False
            await self._send(socket, {"type": "end", "id": next(self._ids)})
        elif seat and (seat.get("away") or seat.get("sitting_out")) and not state.get("came_back"):
            state["came_back"] = True
            await self._send(socket, {"type": "come_back", "id": next(self._ids)})
        elif seat and you["options"] and self._last_turn != (self._table, state["hand"]["turn"]):
            self._last_turn = (self._table, state["hand"]["turn"])
            await self._act(socket, seat)

    async def _act(self, socket: ClientConnection, seat: Frame) -> None:
        hand, key = self._state["hand"], next(self._ids)
        action, to = self._decide(seat)
        command = {"type": "act", "id": key, "hand": hand["number"], "turn": hand["turn"], "action": action, "to": to}
        earlier = [old for old, tap in self._sent.values() if tap.table == self._table]
        self._sent[key] = command, Tap(self._table, hand["turn"], hand["number"], seat["seat"], action, to)
        mischief, self._room.mischief = self._room.mischief, None
        if mischief is Mischief.STALL:
            socket.transport.pause_reading()
            await asyncio.sleep(self._rng.uniform(*STALLS))
            socket.transport.resume_reading()
        else:
            await asyncio.sleep(self._rng.uniform(*THINKS))
        await self._send(socket, command)
        if mischief is Mischief.DROP:
            socket.transport.abort()
        elif mischief is Mischief.RESEND:
            for again in [command, *self._rng.sample(earlier, min(len(earlier), 5)), command]:
                await socket.send(json.dumps(again))

    def _decide(self, seat: Frame) -> tuple[str, int | None]:
        options, game, room = self._state["you"]["options"], self._state["game"], self._room
        stay = "check" if options["call_to"] == seat["bet"] else "call"
        if game["kind"] == "tournament" and game["players_left"] > room.field_wanted:
            shortest = min(self._state["seats"], key=lambda each: each["stack"] + each["bet"])
            if (room.closing or seat is shortest) and "max_raise_to" in options:
                return "raise", options["max_raise_to"]
            return stay, None
        roll = self._rng.random()
        if roll < 0.25 and "min_raise_to" in options and options["min_raise_to"] < seat["stack"] / 20:
            return "raise", options["min_raise_to"]
        if stay == "call" and (roll > 0.45 or options["call_to"] > seat["stack"] / 20):
            return "fold", None
        return stay, None

    async def _send(self, socket: ClientConnection, command: Frame) -> None:
        self.unanswered[command["id"]] = command
        await socket.send(json.dumps(command))
