"""Imports hands with chosen cards and actions, by way of a PHH file or a Poker Now log."""

import csv
import io
import json

from tests.history.importing.bringing import Bringing

# Ann has the small blind, and Cy the button.
WALK = "p3 f, p1 f"
ALL_IN = "p3 f, p1 cbr 1000, p2 cc"
RUN_OUT = "d db 2c7d9c, d db Jd, d db 3h"


def phh(actions=WALK, *, holes="???? ???? ????", players=("Ann", "Bob", "Cy"), day=1, **more):
    deals = [f"d dh p{player} {cards}" for player, cards in enumerate(holes.split(), start=1)]
    fields = {
        "variant": "NT",
        "antes": [0, 0, 0],
        "blinds_or_straddles": [50, 100, 0],
        "min_bet": 100,
        "starting_stacks": [1000, 1000, 1000],
        "actions": deals + actions.split(", "),
        "players": players,
        "year": 2018,
        "month": 3,
        "day": day,
        **more,
    }
    return "".join(f"{name} = {json.dumps(value)}\n" for name, value in fields.items())


def bring(club, tmp_path, *hands):
    """Returns them in the order in which they were stored."""
    text = "\n".join(f"[{number}]\n{hand}" for number, hand in enumerate(hands, start=1))
    brought = list(Bringing(club, tmp_path, text).store().batch.hands.order_by("pk"))
    assert len(brought) == len(hands)
    return brought


def poker_now_log(*hands):
    """Heads-up between Olga and Bob, who downloaded it. Each hand is his cards, and its lines from the blinds on.

    Olga always has the button. `{Olga}` and `{Bob}` stand for the players, and `{end}` for the hand's last line.
    """
    people = {name: f'"{name} @ {name.lower():_<10}"' for name in ("Olga", "Bob")}
    lines = []
    for number, (cards, *play) in enumerate(hands, start=1):
        start = [
            f"-- starting hand #{number} (id: old{number})  No Limit Texas Hold'em (dealer: {{Olga}}) --",
            "Player stacks: #2 {Olga} (1000) | #7 {Bob} (1000)",
            f"Your hand is {cards}",
            "{Olga} posts a small blind of 10",
            "{Bob} posts a big blind of 20",
        ]
        lines += [line.format(**people, end=f"-- ending hand #{number} --") for line in start + play]
    rows = [(line, f"2018-03-01T20:00:{place:02}.000Z", place) for place, line in enumerate(lines)]
    csv.writer(text := io.StringIO()).writerows([("entry", "at", "order"), *reversed(rows)])
    return text.getvalue()
