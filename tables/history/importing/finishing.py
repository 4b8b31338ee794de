"""Counts an import's hands into the statistics and the chips moved, so that no page has to."""

from datetime import datetime
from heapq import heappop, heappush

from django.db.models import Max

from accounts import clock
from accounts.models import Batch, Member
from tables.history.importing.nights import Progress
from tables.history.importing.pacing import Pace
from tables.history.importing.uncounting import uncount
from tables.history.models import HandPlayer
from tables.history.statistics import flows, tallying

HANDS_TRACED_AT_A_TIME = 25
_TRACING = 0.1  # Its part of the work.


def update_statistics(*, batch: Batch, on_progress: Progress | None = None) -> None:
    """Call it after storing and after removing. After a stop it goes on where it was, and meanwhile so do the pages.

    Its work grows with all of the hands of the import's players, since a curve is drawn afresh from its first hand.
    """
    if not batch.hand_count and not batch.hands.exists():
        return
    report, pace, club = on_progress or (lambda _: None), Pace(), batch.club
    members = list(club.members.order_by("pk"))
    for member in members:
        if _is_out_of_step(member):
            uncount(member, pace)
    _count(members, pace, lambda done: report((1 - _TRACING) * done))
    total, done = club.hands.counted().filter(traced=False).count(), 0
    while done < total and flows.catch_up(club=club, size=HANDS_TRACED_AT_A_TIME, atomic=pace.transaction):
        done += HANDS_TRACED_AT_A_TIME
        report(1 - _TRACING + _TRACING * min(1, done / total))
    report(1)


def _count(members: list[Member], pace: Pace, report: Progress) -> None:
    """Whoever is furthest behind goes next, so that the players of an all-in meet it while its chances are cached."""
    total, done = HandPlayer.objects.filter(member__in=members, tallied=False).count(), 0
    queue = sorted((_reached_ms(member), place, _hands_counted(member)) for place, member in enumerate(members))
    while queue:
        _, place, before = heappop(queue)
        has_more = tallying.catch_up(member=members[place], atomic=pace.transaction)
        if (counted := _hands_counted(members[place])) > before:
            if has_more:
                heappush(queue, (_reached_ms(members[place]), place, counted))
            done += counted - before
            report(min(1, done / (total or 1)))


def _is_out_of_step(member: Member) -> bool:
    """Whether a hand waits that is older than some in the curve, or `uncount` was stopped."""
    if not member.tallies.exists():
        return False
    rows = HandPlayer.objects.filter(member=member)
    if rows.filter(tallied=True).count() != _hands_counted(member):
        return True
    imported = rows.filter(tallied=False, hand__batch__isnull=False)
    reached = _reached(member)
    return (imported.filter(hand__started_at__lt=reached) if reached else imported).exists()


def _hands_counted(member: Member) -> int:
    return sum(counts.get("hands", 0) for counts in member.tallies.values_list("counts", flat=True))


def _reached(member: Member) -> datetime | None:
    latest: datetime | None = member.tallies.aggregate(latest=Max("reached"))["latest"]
    return latest


def _reached_ms(member: Member) -> int:
    return clock.millis(reached) if (reached := _reached(member)) else 0
