"""A short drill in each mode, and the verdict that it rests on."""

import json
import subprocess
import sys

import pytest

from scripts.drills.verdict import Tap, differences, taps_in
from tests.support.server import ROOT

CALL = Tap(table=1, turn=2, hand=1, seat=3, action="call", to=None)
RAISE = Tap(table=1, turn=3, hand=2, seat=1, action="raise", to=300)


@pytest.mark.parametrize(("mode", "kinds"), [("default", 9), ("shared", 13)])
def test_games_finish_whole_through_one_fault_of_each_kind(mode, kinds):
    command = [sys.executable, "-m", "scripts.drills", "--mode", mode, "--faults", str(kinds), "--seed", "1"]

    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as drill:
        try:
            output = drill.communicate()[0]
        finally:
            drill.terminate()  # Unlike a kill, this lets it stop its own processes.

    if "\nNeeds " in output:
        pytest.skip(output)
    assert drill.returncode == 0, output
    assert output.count("play went on") == kinds


def test_a_timeout_uses_up_a_turn_and_is_no_tap():
    def acted(seat, action, to, cause="tap"):
        return {"type": "acted", "seat": seat, "action": action, "to": to, "cause": cause}

    first = [{"type": "started"}, acted(2, "fold", 0, "timeout"), acted(3, "call", 100)]
    hands = [(1, 1, json.dumps(first)), (1, 2, json.dumps([acted(1, "raise", 300)]))]

    assert list(taps_in(hands, {})) == [CALL, RAISE]
    assert list(taps_in(hands, {(1, 2): 6})) == [CALL, RAISE._replace(turn=7)]


@pytest.mark.parametrize(
    ("stored", "complaints"),
    [
        ([CALL, RAISE], []),
        ([CALL], ["missing from the history"]),
        ([CALL, RAISE, RAISE._replace(turn=4)], ["never acknowledged"]),
        ([CALL, RAISE._replace(to=200)], ["missing from the history", "never acknowledged"]),
    ],
)
def test_a_lost_repeated_or_altered_action_fails_the_drill(stored, complaints):
    found = differences([CALL, RAISE], stored)

    assert all(complaint in line for complaint, line in zip(complaints, found, strict=True))
