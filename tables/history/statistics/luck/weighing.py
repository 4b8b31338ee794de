"""Works out the odds of the all-ins that Burncard dealt, as an errand. An imported hand says nothing of its shuffle."""

import logging
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from accounts.outbox import errands
from tables import engine
from tables.engine.odds import odds
from tables.engine.pots import Pot
from tables.history.models import Hand
from tables.history.statistics.counting import runout_of, setup_of
from tables.history.statistics.luck.models import AllIn, WeighedHand
from tables.history.statistics.tallying import public_events

logger = logging.getLogger(__name__)

ERRAND = "luck"
HANDS_AT_A_TIME = 10
_CERTAIN = 1e-12  # A variance that is only rounding.


class Part(NamedTuple):
    """The fields of an `AllIn`."""

    won: float
    expected: float
    variance: float
    favourite: bool


def weigh(events: Sequence[engine.Event]) -> dict[int, Part]:
    """By seat, for each player whose result still hung on the cards when the betting ended."""
    if not (runout := runout_of(events)):
        return {}
    awards = [event for event in events if isinstance(event, engine.Won) and len(event.eligible) > 1]
    pots: Counter[tuple[int, ...]] = Counter()
    at_stake: Counter[int] = Counter()
    won: Counter[int] = Counter()
    for award in awards:
        pots[tuple(award.eligible)] += award.amount
        at_stake.update(dict.fromkeys(award.eligible, award.amount))
        won.update({share.seat: share.amount for share in award.shares})
    is_run_twice = len(runout.boards) == 1 and any(isinstance(event, engine.Board) and event.run for event in events)
    boards = runout.boards * 2 if is_run_twice else runout.boards
    found = odds(
        setup_of(events).variant, runout.shown, [Pot(size, list(seats)) for seats, size in pots.items()], boards
    )
    parts = {
        seat: Part(won[seat] / stake, found[seat].mean / stake, found[seat].variance / stake**2, favourite=False)
        for seat, stake in at_stake.items()
    }
    favourite = max(parts, key=lambda seat: parts[seat].expected, default=None)
    return {
        seat: part._replace(favourite=seat == favourite) for seat, part in parts.items() if part.variance > _CERTAIN
    }


def waiting(club_id: int) -> QuerySet[Hand]:
    return _candidates(club_id).filter(weighed=None)


def all_ins_of(club_id: int) -> QuerySet[AllIn]:
    # By way of the members, SQLite would walk every hand that they played.
    return AllIn.objects.filter(player__hand__in=_candidates(club_id))


def ask_to_catch_up(club_id: int) -> None:
    """Unless that is in hand. Asked twice, the second finds nothing to do."""
    if not errands.pending(ERRAND).filter(values__club=club_id).exists():
        errands.ask_for(ERRAND, lane=ERRAND, club=club_id)


def catch_up(*, club_id: int) -> None:
    """Weigh all that wait. It can be stopped anywhere and run again, and it holds no lock while it works."""
    ids = list(waiting(club_id).order_by("started_at", "pk").values_list("pk", flat=True))
    for start in range(0, len(ids), HANDS_AT_A_TIME):
        hands = list(Hand.objects.filter(pk__in=ids[start : start + HANDS_AT_A_TIME]).prefetch_related("players"))
        rows = [row for hand in hands for row in _rows_of(hand)]
        with transaction.atomic():
            WeighedHand.objects.bulk_create([WeighedHand(hand=hand) for hand in hands], ignore_conflicts=True)
            AllIn.objects.bulk_create(rows, ignore_conflicts=True)


def _candidates(club_id: int) -> QuerySet[Hand]:
    return Hand.objects.counted().filter(club=club_id, origin="", all_in=True, showdown=True)


def _rows_of(hand: Hand) -> list[AllIn]:
    try:
        parts = weigh(public_events(hand.events, hand.events_format))
    except Exception:  # One damaged hand must not keep every later one waiting. The error might name a card.
        logger.error("Hand %s cannot be read, and is left out of the luck table.", hand.pk)
        return []
    return [AllIn(player=each, **parts[each.seat]._asdict()) for each in hand.players.all() if each.seat in parts]
