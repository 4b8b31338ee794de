"""How soon do an all-in's chances come, are they right, and does counting them slow another table?"""

import json
import random
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import combinations
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlsplit

from _measure import BenchmarkError
from phevaluator import evaluate_cards, evaluate_omaha_cards
from websockets.sync.client import ClientConnection, connect

from tables import engine

GAMES = ("holdem", "omaha", "omaha-5-hi-lo")
HANDS = (2, 3, 9)
ORACLES = {"holdem": evaluate_cards, "omaha": evaluate_omaha_cards}
SOON_ENOUGH = 1.0  # seconds; the hands lie there for 2.4 before the flop
TAPS_BEFORE = 20


class Table:
    def __init__(self, sockets: list[ClientConnection]) -> None:
        self.sockets = sockets
        self.states = [_next(socket, "state") for socket in sockets]
        self._hear(0)

    def _hear(self, version: int) -> None:
        """Until every socket has a hand that is dealt, in one version, which is this or later."""
        while behind := [
            place
            for place, state in enumerate(self.states)
            if not state["hand"] or state["version"] < max(version, *(each["version"] for each in self.states))
        ]:
            self.states[behind[0]] = _next(self.sockets[behind[0]], "state")

    def bet(self, size: str) -> float:
        """Raises to that one of the options, or else calls. Returns the seconds until everyone had heard."""
        socket, state = next(pair for pair in zip(self.sockets, self.states, strict=True) if pair[1]["you"]["options"])
        hand, to = state["hand"], state["you"]["options"].get(size)
        tap = {"type": "act", "id": str(hand["turn"]), "hand": hand["number"], "turn": hand["turn"]}
        start = time.perf_counter()
        socket.send(json.dumps(tap | ({"action": "raise", "to": to} if to else {"action": "call"})))
        self._hear(state["version"] + 1)
        return time.perf_counter() - start


def _next(socket: ClientConnection, kind: str) -> Any:
    deadline = time.monotonic() + 30
    while (frame := json.loads(socket.recv(30)))["type"] != kind:
        if time.monotonic() > deadline:
            raise BenchmarkError(f"no {kind} frame came.")
    return frame


def run() -> bool:
    before: list[float] = []
    during: list[float] = []
    met = True
    for game in GAMES:
        for hands in HANDS:
            with ExitStack() as stack:
                shoving, other = _two_tables(stack, game, hands)
                wait, frame = _all_in(shoving, other, before, during)
            error = _worst_error(game, shoving.states[0], frame) if game in ORACLES else None
            checked = "" if error is None else f", at most {error:.6f} points from phevaluator's"
            print(f"  {game}, {hands} hands: after {1000 * wait:.0f} ms{checked}", flush=True)
            met &= wait < SOON_ENOUGH and (error or 0) < 1
    for name, taps in ("before", before), ("during", during):
        middle, slow = 1000 * median(taps), 1000 * quantiles(taps, n=100)[-1]
        print(f"  {len(taps)} taps at another table {name} a count: median {middle:.1f} ms, 99th {slow:.1f} ms")
    return met and median(during) < 2 * median(before)


def _two_tables(stack: ExitStack, game: str, size: int) -> list[Table]:
    options = {"--variant": game, "--players": 2 * size, "--table-size": size, "--stack": 100_000, "--port": 0}
    command = [sys.executable, "-m", "config", "demo", "--json", *(f"{name}={each}" for name, each in options.items())]
    server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(server.terminate)
    assert server.stdout
    demo = json.loads(next(line for line in server.stdout if line.startswith("{")))
    host = f"127.0.0.1:{urlsplit(demo['url']).port}"
    sockets: dict[str, list[ClientConnection]] = {}
    for player in demo["players"]:
        headers = {"Cookie": player["cookie"], "Origin": f"http://{host}"}
        socket = connect(f"ws://{host}/ws/tables/{player['table']}/", additional_headers=headers, proxy=None)
        sockets.setdefault(player["table"], []).append(stack.enter_context(socket))
    return [Table(each) for each in sockets.values()]


def _all_in(shoving: Table, other: Table, before: list[float], during: list[float]) -> tuple[float, Any]:
    def tap() -> float:
        time.sleep(random.uniform(0, 0.02))
        return other.bet("min_raise_to")

    before += [tap() for _ in range(TAPS_BEFORE)]
    while not shoving.states[0]["hand"]["finished"]:
        start = time.perf_counter()
        shoving.bet("max_raise_to")
    with ThreadPoolExecutor(1) as listener:
        chances = listener.submit(lambda: (_next(shoving.sockets[0], "chances"), time.perf_counter()))
        while not chances.done():
            during.append(tap())
    frame, end = chances.result()
    return end - start, frame


def _worst_error(game: str, state: Any, frame: Any) -> float:
    """In points, over every hand and street, against a showdown on every board."""
    holes = {event["seat"]: event["cards"] for event in state["events"] if event["type"] == "shown"}
    errors = []
    for stage in frame["stages"]:
        board = state["hand"]["board"][: stage["dealt"]]
        won: Counter[tuple[int, ...]] = Counter()
        for rest in combinations(set(engine.DECK).difference(board, *holes.values()), 5 - len(board)):
            ranks = {seat: ORACLES[game](*board, *rest, *cards) for seat, cards in holes.items()}
            best = min(ranks.values())
            won[tuple(seat for seat in ranks if ranks[seat] == best)] += 1
        for hand in stage["hands"]:
            share = sum(boards / len(seats) for seats, boards in won.items() if hand["seat"] in seats) / won.total()
            errors.append(100 * abs(hand["share"] - share))
    return float(max(errors))
