"""Imports hands with chosen cards and actions, by way of a PHH file."""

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
