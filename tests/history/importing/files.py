"""Nights of seeded hands, as the files that Burncard itself would write."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache

from tables import engine
from tables.history.export.files import FORMATS, write_many
from tests.history.random_hands import exported

EIGHT = datetime(2021, 3, 5, 20, tzinfo=UTC)
NAMES = {2: "Ann", 5: "Bo", 9: "Cy"}
WALK = "fold fold"
FLOP = "call call check raise fold fold"
SHOWDOWN = "call fold check" + " check" * 6


@cache
def played(script, seed):
    """Bo has the button. The seed turns the deck, so each has its own cards."""
    entrants = [engine.Entrant(seat, seat, 5000) for seat in NAMES]
    setup = engine.Setup(engine.Stakes(50, 100), engine.Positions(5, 9, 2), entrants)
    state = engine.deal(setup, engine.DECK[seed:] + engine.DECK[:seed], at=0).state
    for action in script.split():
        state = engine.step(state, engine.Act(state.to_act, engine.Action(action), 100)).state
    return state


def night(*scripts, at=EIGHT, viewer=None, seed=0, **changes):
    """A hand a minute, numbered from 1. `viewer` is the seat whose cards it gives."""
    return [
        replace(
            exported(played(script, seed + number), viewer=viewer, names=NAMES, table_name="Kitchen"),
            id=number,
            number=number,
            started_at=at + timedelta(minutes=number),
            **changes,
        )
        for number, script in enumerate(scripts, start=1)
    ]


def text(hands, name="ohh"):
    return "".join(write_many(hands, FORMATS[name]))


def bare(hands, *, named=False):
    """As PHH with no time, number, seats or table."""
    dropped = ("seat", "table", "hand ", "year", "month", "day", "time", *(() if named else ("players",)))
    return "\n".join(line for line in text(hands, "phh").splitlines() if not line.startswith(dropped))
