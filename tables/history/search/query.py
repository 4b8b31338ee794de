"""Turns a search's filters into a query over public columns.

A page is found by walking an index in time order from the latest hand, which ends soon if matches are common.
So a filter first asks its own index: if few hands match, the search looks at those alone.
"""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Game, Member
from tables.history import categories
from tables.history.flags.models import Flag
from tables.history.models import Hand, HandPlayer
from tables.history.search.forms import CATEGORIES, ORIGINS

FEW = 300


def matching(member: Member, filters: Mapping[str, Any], game: Game | None = None) -> QuerySet[Hand]:
    """The hands that pass a SearchForm's cleaned `filters`, of those that the member may read."""
    game_id = game.pk if game else filters["game"]
    hands: QuerySet[Hand] = Hand.objects.readable_by(member) if game_id else Hand.objects.listed_for(member)
    if game_id:
        times = Hand.objects.filter(game=game_id).order_by("started_at").values_list("started_at", flat=True)
        first, last = times.first(), times.last()
        hands = hands.filter(game=game_id, started_at__range=(first, last)) if first and last else hands.none()
    for column in "showdown", "all_in":
        if filters[column]:
            hands = hands.filter(**{column: filters[column] == "yes"})
    if filters["won_with"]:
        hands = hands.filter(winning_category=categories.STORED[CATEGORIES[filters["won_with"]]])
    hands = hands.filter(_days(filters["since"], filters["until"]))
    variant = Q(variant=name) if (name := filters.get("variant")) else Q()
    origin = Q(origin=ORIGINS[name]) if (name := filters.get("origin")) else Q()
    for span in variant, origin, _pots(filters["min_pot"], filters["max_pot"]):
        if span:
            hands = hands.filter(_few(Hand.objects.filter(span, club_id=member.club_id), "id") or span)
    if filters["player"]:
        dealt_in = HandPlayer.objects.filter(member=filters["player"])
        hands = hands.filter(_few(dealt_in, "hand") or Exists(dealt_in.filter(hand=OuterRef("pk"))))
    if filters["flag"]:
        flags = Flag.objects.visible_to(member)
        if filters["flag"] != "any":
            flags = flags.filter(answered_at__isnull=filters["flag"] == "open")
        hands = hands.filter(pk__in=flags.values("hand"))
    return hands


def _few(rows: QuerySet[Any], column: str) -> Q | None:
    ids = list(rows.values_list(column, flat=True)[: FEW + 1])
    return Q(pk__in=ids) if len(ids) <= FEW else None


def _days(first: date | None, last: date | None) -> Q:
    since = Q(started_at__gte=_midnight(first)) if first else Q()
    return since & Q(started_at__lt=_midnight(last + timedelta(days=1))) if last else since


def _midnight(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day, time.min))


def _pots(least: float | None, most: float | None) -> Q:
    floor = Q() if least is None else Q(pot_in_blinds__gte=least)
    return floor if most is None else floor & Q(pot_in_blinds__lte=most)
