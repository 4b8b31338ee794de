"""A hand is counted once, so one whose result can still change has to wait."""

from collections.abc import Sequence

from django.db.models import BooleanField, Expression, ExpressionWrapper, F, Q

from tables import engine
from tables.history.statistics.counting import setup_of
from tables.models import Table


def still_on_its_table(hand: str = "") -> Expression:
    """Whether the next deal is yet to come. `hand` is the way to it from the rows in question, as "hand__".

    Select it together with the events: between two queries, a bounty could be paid and the next hand dealt.
    """
    latest = Q(**{f"{hand}table__hand_number": F(f"{hand}number")})
    return ExpressionWrapper(latest & ~Q(**{f"{hand}table__status": Table.Status.CLOSED}), BooleanField())


def bounty_may_follow(events: Sequence[engine.Event]) -> bool:
    """It goes by the game's rules and the folds alone. Asking who holds a seven and a deuce would give them away."""
    setup = setup_of(events)
    folds = sum(isinstance(event, engine.Acted) and event.action == engine.Action.FOLD for event in events)
    return setup.seven_deuce is not None and folds == len(setup.entrants) - 1
