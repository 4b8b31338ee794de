"""An all-in's chances follow its state, and nothing depends on them."""

import asyncio
import json
import subprocess
import threading

from accounts import own_command
from tables.engine.chances import AllIn
from tables.live import chances
from tables.protocol.snapshot import Snapshot
from tests.support.sockets import whose_turn

ALL_IN = AllIn("holdem", ((1, ("Ah", "Kh")), (2, ("Qs", "Qd"))), ((1, 2),), (("2h", "7h", "Jc", "9s"),), 4, False)


def chances_at(socket):
    return socket.until(lambda frame: frame["type"] == "chances")


def test_everyone_gets_the_chances_while_asked_to_run_it_twice_and_again_for_every_street(serve, open_socket):
    flags = "--game", "cash", "--players", 2, "--house", "run-twice"
    demo = serve(*flags, command="demo", seed=1, env={"BURNCARD_TEST_BRISK": "1"})
    sockets = [open_socket(demo, player) for player in demo.demo["players"]]
    whose_turn(sockets).shove()
    caller = whose_turn(sockets)
    caller.check_or_call()

    asked = chances_at(caller)
    watcher = open_socket(demo, demo.demo["admin"], demo.demo["players"][0]["table"])
    assert chances_at(watcher) == asked
    assert [stage["dealt"] for stage in asked["stages"]] == [0]

    caller.send({"type": "run_twice", "id": "no", "hand": asked["hand"], "on": False})
    ended = watcher.until_state(lambda state: state["hand"]["finished"])
    stages = chances_at(watcher)["stages"]
    assert [stage["dealt"] for stage in stages] == [0, 3, 4, 5]
    assert stages[0] == asked["stages"][0]
    pot = sum(seat["won"] for seat in ended["seats"])
    assert [hand["share"] for hand in stages[-1]["hands"]] == [seat["won"] / pot for seat in ended["seats"]]


def state(table, hand, all_in=ALL_IN, fast=False):
    return Snapshot(table, 1, 0, "", {}, None, all_in=all_in, hand=hand, fast=fast)


async def told(states, then=lambda: None):
    """The table and hand of each frame that these states bring."""
    sent = []

    async def send(table, frame):
        sent.append((table, json.loads(frame)["hand"]))

    follower = chances.Chances(send)
    for each in states:
        follower.follow(each)
        await asyncio.sleep(0)
    await asyncio.sleep(0)
    then()
    await asyncio.wait(asyncio.all_tasks() - {asyncio.current_task()})
    return sent


def test_a_deal_calls_off_the_count_that_its_table_has_waiting(monkeypatch):
    free, counts = threading.Event(), []
    monkeypatch.setattr(chances, "count", lambda all_in: counts.append(free.wait(30)) or [])
    backlog = [state(2, hand) for hand in range(1, 50)]
    dealt_on = [state(3, 1), state(3, 2, None), state(4, 1, fast=True), state(4, 2, None, fast=True)]

    sent = asyncio.run(told([state(1, 1), state(1, 1, None), *backlog, *dealt_on, state(5, 1)], free.set))

    assert sent == [(1, 1), (2, 49), (5, 1)]
    assert len(counts) == 3


def test_a_count_that_fails_costs_only_its_own_figures(monkeypatch, caplog):
    failures = [OSError("no memory"), subprocess.TimeoutExpired("burncard", 10)]
    run = own_command.run

    def failing_at_first(*words, **options):
        if failures:
            raise failures.pop()
        return run(*words, **options)

    monkeypatch.setattr(own_command, "run", failing_at_first)
    chances.count.cache_clear()
    unreadable = AllIn("no such game", (), (), (), 0, False)

    assert asyncio.run(told([state(1, 1), state(2, 1), state(3, 1, unreadable), state(4, 1)])) == [(4, 1)]
    assert caplog.text.count("Could not count the chances") == 3
