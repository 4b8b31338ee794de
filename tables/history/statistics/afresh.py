"""Throws away running sums that no longer fit the hands. The next reader counts them again."""

from collections.abc import Collection

from django.db import transaction

from tables.history.models import Hand, HandPlayer
from tables.history.statistics.models import Flow, FlowTotal, Tally


def count_afresh(members: Collection[int]) -> None:
    """For members who have gained earlier hands, or lost any. Call it after the change.

    Each member gets a transaction of their own, and one with nothing counted costs nothing.
    """
    for member in sorted(set(Tally.objects.filter(member__in=members).values_list("member", flat=True))):
        with transaction.atomic():
            Tally.objects.filter(member=member).delete()
            HandPlayer.objects.filter(member=member, tallied=True).update(tallied=False)


@transaction.atomic
def trace_afresh(games: Collection[int]) -> None:
    """The same for the chips moved in games that have lost hands, or whose players have changed."""
    Flow.objects.filter(hand__game__in=games).delete()
    FlowTotal.objects.filter(game__in=games).delete()
    Hand.objects.filter(game__in=games, traced=True).update(traced=False)


def count_without(game: int) -> None:
    """For a game that has just ceased to count."""
    counted = HandPlayer.objects.filter(hand__game=game, tallied=True)
    count_afresh(set(counted.values_list("member", flat=True)))
    trace_afresh([game])
