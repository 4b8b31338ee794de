"""Counts an import's hands into the statistics and the chips moved, so that no page has to."""

from accounts.models import Batch, Member
from tables.history.importing.nights import Progress
from tables.history.importing.pacing import Pace
from tables.history.importing.uncounting import uncount
from tables.history.models import HandPlayer
from tables.history.statistics import flows, tallying

HANDS_TRACED_AT_A_TIME = 25
_TRACING = 0.25  # Its part of the work.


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

    waiting = {member: member.hands_played.filter(tallied=False).count() for member in members}
    total, done = sum(waiting.values()), 0
    for member in filter(waiting.get, members):
        before = _hands_counted(member)
        while tallying.catch_up(member=member, atomic=pace.transaction):
            report((1 - _TRACING) * min(1, (done + _hands_counted(member) - before) / total))
        done += waiting[member]

    total, done = club.hands.filter(traced=False).count() or 1, 0
    while flows.catch_up(club=club, size=HANDS_TRACED_AT_A_TIME, atomic=pace.transaction):
        done += HANDS_TRACED_AT_A_TIME
        report(1 - _TRACING + _TRACING * min(1, done / total))
    report(1)


def _is_out_of_step(member: Member) -> bool:
    """Whether a hand waits that is older than some in the curve, or `uncount` was stopped."""
    if not (tallies := list(member.tallies.all())):
        return False
    rows = HandPlayer.objects.filter(member=member)
    if rows.filter(tallied=True).count() != _hands_counted(member):
        return True
    imported = rows.filter(tallied=False, hand__batch__isnull=False)
    reached = max((tally.reached for tally in tallies if tally.reached), default=None)
    return (imported.filter(hand__started_at__lt=reached) if reached else imported).exists()


def _hands_counted(member: Member) -> int:
    return sum(counts.get("hands", 0) for counts in member.tallies.values_list("counts", flat=True))
