"""Pages of hands, in a fixed number of queries and without replaying or counting any."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from accounts.access import Viewer
from accounts.ledger.money import Currency
from accounts.models import Game, Member
from tables.history.models import Hand, HandPlayer
from tables.history.order import NEWEST_FIRST, OLDEST_FIRST, earlier_than, later_than
from tables.history.reading import own_cards, second_board
from tables.history.review_models import Review
from tables.history.units import unit_of_hand

HANDS_A_PAGE = 25


@dataclass(frozen=True)
class Row:
    hand: Hand
    unit: Currency | None
    winners: list[Member]
    own_result: HandPlayer | None
    own_cards: list[str | None] | None
    reviewed: bool
    second_board: Sequence[str] = ()

    @property
    def run(self) -> tuple[int, str]:
        """Neighbours that have this in common share a heading."""
        return self.hand.game_id, self.hand.origin


@dataclass(frozen=True)
class Page:
    """`newer` is the `after` of the page above, and `older` the `before` of the page below, where there is one."""

    rows: list[Row]
    newer: int | None
    older: int | None


def page_of_hands(
    hands: QuerySet[Hand], viewer: Viewer, *, before: int | None = None, after: int | None = None
) -> Page:
    """The hands played next to the one with that id, or else the latest, newest first.

    Hands that finish meanwhile do not shift a page.
    """
    ids = hands.values_list("id", flat=True)
    below = None
    if after is not None:
        start = _hand_at(after, hands.filter(pk__lte=after).order_by("-id"))
        above = list(ids.filter(later_than(start) if start else Q()).order_by(*OLDEST_FIRST)[: HANDS_A_PAGE + 1])
        if len(above) > HANDS_A_PAGE:
            return Page(rows_of(above[-2::-1], viewer), newer=above[-2], older=above[0] if start else None)
    elif before is not None and (below := _hand_at(before, hands.filter(pk__gte=before).order_by("id"))):
        ids = ids.filter(earlier_than(below))
    found = list(ids.order_by(*NEWEST_FIRST)[: HANDS_A_PAGE + 1])
    return Page(
        rows_of(found[:HANDS_A_PAGE], viewer),
        newer=next(iter(found), 0) if below else None,
        older=found[-2] if len(found) > HANDS_A_PAGE else None,
    )


def _hand_at(place: int, nearest_first: QuerySet[Hand]) -> Hand | None:
    """An address may name a hand that has been taken back, or none at all. Then its neighbour by id stands in."""
    hands = nearest_first.only("started_at")
    return hands.filter(pk=place).first() or hands.first()


def rows_of(ids: Sequence[int], viewer: Viewer) -> list[Row]:
    """The hands in the order given. The caller has checked that the viewer may read them."""
    players = HandPlayer.objects.filter(Q(won__gt=0) | Q(member_id=viewer.member_id)).select_related("member")
    reviews = Review.objects.filter(
        Q(hand=OuterRef("pk")) | Q(in_bulk=True, hand__gte=OuterRef("pk")), game=OuterRef("game")
    )
    hands = (
        Hand.objects.select_related("game__club", "table")
        .defer("table__state")
        .prefetch_related(Prefetch("players", players.order_by("-won", "seat")))
        .in_bulk(ids)
    )
    reviewed = set(Hand.objects.filter(Exists(reviews), pk__in=ids).values_list("id", flat=True))
    return [_row(hands[pk], viewer, reviewed=pk in reviewed) for pk in ids if pk in hands]


def games_with_hands(member: Member) -> QuerySet[Game]:
    """The games that have a hand for this member to read, latest first."""
    games = Game.objects.of_the_club().filter(Exists(Hand.objects.filter(game=OuterRef("pk"))), club_id=member.club_id)
    return (games if member.is_admin else games.filter(participants__member=member)).order_by("-started_at", "-id")


def _row(hand: Hand, viewer: Viewer, *, reviewed: bool) -> Row:
    players = hand.players.all()
    own_result = next((player for player in players if player.member_id == viewer.member_id), None)
    return Row(
        hand=hand,
        unit=unit_of_hand(hand),
        winners=[player.member for player in players if player.won],
        own_result=own_result,
        own_cards=own_cards(hand, viewer) if own_result else None,
        reviewed=reviewed,
        second_board=second_board(hand),
    )
