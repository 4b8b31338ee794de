"""Hands go by when they were dealt. Ids only break ties, since an import gives old hands new ones."""

from array import array
from collections.abc import Iterator

from django.db.models import Q, QuerySet

from tables.history.models import Hand

OLDEST_FIRST = ("started_at", "id")
NEWEST_FIRST = ("-started_at", "-id")


def earlier_than(hand: Hand) -> Q:
    # The first half is what an index can seek to.
    return Q(started_at__lte=hand.started_at) & (Q(started_at__lt=hand.started_at) | Q(pk__lt=hand.pk))


def later_than(hand: Hand) -> Q:
    return Q(started_at__gte=hand.started_at) & (Q(started_at__gt=hand.started_at) | Q(pk__gt=hand.pk))


def in_batches(hands: QuerySet[Hand], size: int) -> Iterator[list[Hand]]:
    """Oldest first, with no query left open between batches. Hands that finish meanwhile are left out."""
    ids = array("q", hands.order_by(*OLDEST_FIRST).values_list("id", flat=True).iterator())
    for start in range(0, len(ids), size):
        if batch := list(Hand.objects.filter(pk__in=list(ids[start : start + size])).order_by(*OLDEST_FIRST)):
            yield batch
