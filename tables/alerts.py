"""What the tables are waiting for from someone who is on another page.

This only reads. It takes no lock, so it delays no tap, and it does not make anyone present at a table.
"""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from msgspec import Struct

from accounts import clock
from accounts.models import Game, Participant
from accounts.models.people import MemberQuerySet
from tables.models import CashPlayer, Seat, Table
from tables.protocol.briefing import Question, read_briefing
from tables.services import faults

# How soon a page asks again, in milliseconds.
WHILE_PLAYING = 2_000
BEFORE_THE_START = 4_000
WITHOUT_A_SEAT = 10_000
LONG_BEFORE = 60_000
STARTS_SOON = timedelta(hours=6)


class Alert(Struct):
    key: str  # The same for as long as it is the same question.
    kind: str
    ends_at: int | None
    game: str
    url: str


class Alerts(Struct):
    now: int
    alerts: list[Alert]  # The most pressing first.
    again_in: int | None  # None once no game can ask anything of them.


def may_be_called(members: MemberQuerySet, *, but_for: int | None = None) -> bool:
    """`members` are who one person is in each club. `but_for` is the table that they are looking at."""
    return _games(members, but_for).exists()


def alerts_for(members: MemberQuerySet, *, but_for: int | None = None) -> Alerts:
    places = _places(members, but_for)
    alerts = []
    for table in Table.objects.filter(pk__in=places).exclude(status__in=Table.STILL).select_related("game"):
        with faults.logged(f"Reading the alerts of table {table.pk}"):
            alerts += _alerts_at(table, places[table.pk])
    alerts.sort(key=lambda alert: (alert.ends_at is None, alert.ends_at))
    return Alerts(clock.millis(clock.now()), alerts, WHILE_PLAYING if places else _pace(members, but_for))


def _places(members: MemberQuerySet, but_for: int | None) -> dict[int, int]:
    """Their member's id at each table where they sit or wait."""
    theirs = Q(member__in=members.current())
    running = Q(game__status=Game.Status.RUNNING, game__practice=False)
    seats = Seat.objects.filter(theirs, running).values_list("table", "member")
    lines = CashPlayer.objects.filter(theirs, waiting_since__isnull=False).values_list("cash__game__tables", "member")
    return {table: member for table, member in seats.union(lines) if table != but_for}


def _games(members: MemberQuerySet, but_for: int | None) -> QuerySet[Game]:
    """Any online game can seat them while their page lies open: by its start, its host, or their other device."""
    games = Game.objects.of_the_club().filter(
        club__in=members.current().values("club"),
        status__in=[Game.Status.SCHEDULED, Game.Status.RUNNING],
        real_cards=False,
    )
    if but_for is None:
        return games
    other_seats = Seat.objects.filter(member__in=members).exclude(table=but_for)
    return games.filter(~Q(tables=but_for) | Q(pk__in=other_seats.values("game")))


def _pace(members: MemberQuerySet, but_for: int | None) -> int | None:
    """For someone who has no seat yet."""
    entered = Exists(Participant.objects.filter(game=OuterRef("pk"), member__in=members, playing=True))
    soon = clock.now() + STARTS_SOON
    paces = [
        LONG_BEFORE if starts_at and starts_at > soon else BEFORE_THE_START if is_entered else WITHOUT_A_SEAT
        for starts_at, is_entered in _games(members, but_for).values_list("starts_at", entered)
    ]
    return min(paces, default=None)


def _alerts_at(table: Table, member_id: int) -> list[Alert]:
    question = _turn(table, member_id) or read_briefing(table.briefing).question_for(member_id)
    if question is None:
        return []
    key = f"{table.pk}:{table.turn if question.kind in ('turn', 'run_twice') else question.kind}"
    return [Alert(key, question.kind, question.ends_at, table.game.name, table.get_absolute_url())]


def _turn(table: Table, member_id: int) -> Question | None:
    hand = table.read_hand() if table.status == Table.Status.PLAYING else None
    if hand and any(hand.player(seat).member == member_id for seat in hand.asking):
        return Question("run_twice", clock.millis(table.due_at) if table.due_at else None)
    if hand is None or hand.to_act is None or hand.player(hand.to_act).member != member_id:
        return None
    skipped = table.seats.filter(Q(away=True) | Q(leaving=True), member=member_id)
    if hand.to_act in table.read_advances() or skipped.exists():
        return None
    return Question("turn", clock.millis(table.deadline) if table.deadline else None)
