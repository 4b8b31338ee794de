"""Small Poker Now logs and JSON files, written oldest first with short names."""

import csv
import io
import json
import re
from datetime import UTC, datetime, timedelta

from tables.history.check import Verdict, check_hand
from tables.history.formats import poker_now
from tables.history.formats.record import SkippedHand

START = datetime(2024, 3, 9, 20, 0, tzinfo=UTC)
_NAME = re.compile(r"\b(Ann|Bo|Cy|Di)\b(?! @)")


def rows_of(*parts, start=START):
    """Newest first. Each part is entries with "; " between them, and comes a minute after the last."""
    rows = []
    for minute, part in enumerate(parts):
        at = start + timedelta(minutes=minute)
        for place, entry in enumerate(part.split("; ")):
            text = _NAME.sub(lambda name: f'"{name[1]} @ {name[1].lower()}"', entry)
            rows.append([text, f"{at:%Y-%m-%dT%H:%M:%S}.000Z", str(int(at.timestamp()) * 100_000 + place)])
    return rows[::-1]


def saved(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows([["entry", "at", "order"], *rows])
    return text.getvalue()


def log(*parts, start=START):
    return saved(rows_of(*parts, start=start))


def hand(play, stacks="Ann 100 Bo 100 Cy 100", *, number=1, dealer="Ann", game="No Limit Texas Hold'em", after=""):
    words = stacks.split()
    seats = [
        f"#{seat} {name} ({stack})" for seat, (name, stack) in enumerate(zip(words[::2], words[1::2], strict=True), 1)
    ]
    button = f"(dealer: {dealer})" if dealer else "(dead button)"
    lines = [f"-- starting hand #{number}  ({game}) {button} --", f"Player stacks: {' | '.join(seats)}", play]
    return "; ".join([*lines, f"-- ending hand #{number} --", *filter(None, [after])])


def blinds(small, big, size=10):
    return f"{small} posts a small blind of {size // 2}; {big} posts a big blind of {size}"


def walk(number=1, stacks="Ann 100 Bo 100 Cy 100", size=10, own="", **more):
    """Cy wins Bo's small blind."""
    play = f"{blinds('Bo', 'Cy', size)}; Ann folds; Bo folds; Uncalled bet of {size // 2} returned to Cy"
    return hand(f"{own and f'Your hand is {own}; '}{play}; Cy collected {size} from pot", stacks, number=number, **more)


BOARD = "Flop:  [2♣, 7♦, 9♣]; Turn: 2♣, 7♦, 9♣ [J♦]; River: 2♣, 7♦, 9♣, J♦ [3♥]"


def json_hand(events, stacks=(100, 100, 100), *, number=1, minute=0, ids=("ann", "bo", "cy"), cards=None, **fields):
    """An event is its payload, or its type, seat and value."""
    at = int((START + timedelta(minutes=minute)).timestamp() * 1000)
    players = [
        {"id": id_, "seat": seat, "name": name, "stack": stack, "hand": (cards or {}).get(name)}
        for seat, (id_, name, stack) in enumerate(zip(ids, ("Ann", "Bo", "Cy"), stacks, strict=True), start=1)
    ]
    payloads = [
        each if isinstance(each, dict) else dict(zip(("type", "seat", "value"), each, strict=False)) for each in events
    ]
    basics = {
        "number": str(number),
        "gameType": "th",
        "smallBlind": 5,
        "bigBlind": 10,
        "dealerSeat": 1,
        "startedAt": at,
    }
    return basics | {"players": players, "events": [{"at": at, "payload": each} for each in payloads]} | fields


JSON_WALK = [(3, 2, 5), (2, 3, 10), (11, 1), (11, 2), (16, 3, 5), (15,), (10, 3, 10)]


def json_file(*hands, indent=None):
    return json.dumps({"playerId": "ann", "gameId": "g", "hands": hands}, indent=indent)


def verdicts(text):
    return [
        Verdict(each.name, each.status, message=each.message) if isinstance(each, SkippedHand) else check_hand(each)
        for each in poker_now.read(text)
    ]
