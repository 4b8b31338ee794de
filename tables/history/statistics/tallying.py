"""Brings a member's statistics up to date, a bounded batch at a time, so that neither a hand nor a timer waits."""

from dataclasses import asdict
from typing import Any

from django.db import transaction

from accounts.models import Game, Member
from tables import engine
from tables.engine.state import FORMAT
from tables.history.models import HandPlayer
from tables.history.statistics.counting import Counts, count_hand
from tables.history.statistics.models import Tally

# A batch is measured in hands rather than seconds, so that the same hands always give the same page.
BATCH = 1000
PREFLOP_CHANCES_COST = 250
MOST_POINTS = 200


def public_events(stored: str, format: int = FORMAT) -> list[engine.Event]:
    return engine.visible_events(engine.decode_events(stored, format), None)


def catch_up(*, member: Member) -> bool:
    """Count the next batch of the member's hands. Returns whether any are left."""
    waiting = HandPlayer.objects.filter(member=member, tallied=False)
    if not waiting.exists():
        return False
    # The work is done before the transaction, which on SQLite would hold up every table.
    before = _stored(member)
    counts = {kind: Counts(**before.get(kind, ({}, []))[0]) for kind in Game.Kind.values}
    curves = {kind: list(before.get(kind, ({}, []))[1]) for kind in Game.Kind.values}
    counted: list[int] = []
    cost = 0
    batch = waiting.order_by("hand").values_list(
        "pk", "seat", "hand__game__kind", "hand__events", "hand__events_format"
    )
    for pk, seat, kind, events, format in batch[:BATCH]:
        cost += 1 + PREFLOP_CHANCES_COST * count_hand(counts[kind], public_events(events, format), seat)
        curves[kind] = _extended(curves[kind], counts[kind])
        counted.append(pk)
        if cost >= BATCH:
            break
    with transaction.atomic():
        for kind in Game.Kind.values:
            Tally.objects.select_for_update().get_or_create(member=member, kind=kind)
        if _stored(member) == before:  # Otherwise another reader got there first.
            HandPlayer.objects.filter(pk__in=counted).update(tallied=True)
            for kind in Game.Kind.values:
                if counts[kind].hands:
                    member.tallies.filter(kind=kind).update(counts=asdict(counts[kind]), curve=curves[kind])
    return waiting.exists()


def _stored(member: Member) -> dict[str, tuple[dict[str, Any], list[list[float]]]]:
    return {tally.kind: (tally.counts, tally.curve) for tally in Tally.objects.filter(member=member) if tally.counts}


def _extended(curve: list[list[float]], counts: Counts) -> list[list[float]]:
    """A point every so many hands. When the curve is full, every other point goes and the spacing doubles."""
    spacing = curve[0][0] if curve else 1
    if counts.hands % spacing:
        return curve
    curve = [*curve, [counts.hands, round(counts.won, 2), round(counts.expected, 2)]]
    return curve[1::2] if len(curve) >= MOST_POINTS else curve
