"""Throws away a member's statistics, as `count_afresh` does, but without one long write."""

from accounts.models import Member
from tables.history.importing.pacing import Pace
from tables.history.models import HandPlayer
from tables.history.statistics.models import Tally

ROWS_AT_A_TIME = 400


def uncount(member: Member | int, pace: Pace) -> None:
    """The sums go last, so that a stop leaves them to show that this is still to do."""
    tallies = Tally.objects.filter(member=member).order_by("pk")
    counted = HandPlayer.objects.filter(member=member, tallied=True).order_by("hand_id")
    while before := list(tallies.values_list("pk", "counts")):
        after = 0
        while some := list(counted.filter(hand__gt=after).values_list("pk", "hand")[:ROWS_AT_A_TIME]):
            with pace.transaction():
                HandPlayer.objects.filter(pk__in=[pk for pk, _hand in some]).update(tallied=False)
            after = some[-1][1]
        with pace.transaction():
            if list(tallies.select_for_update().values_list("pk", "counts")) == before:  # Or a page has counted some.
                tallies.delete()
                return
