"""Acting on deadlines. They live in the database, so a lost, late or repeated task does no harm."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.db.models import Q

from accounts import clock
from accounts.errors import Refused
from accounts.facts.telling import tell
from accounts.models import Announcement, Game
from tables import hosts
from tables.models import Stoppage, Table
from tables.services import actions, calling, facts, faults, floor, one_table, presence, pulse

SWEEP_IS_LATE = timedelta(seconds=2)
RETRY_STOPPED_AFTER = timedelta(seconds=10)
LONGER_THAN_ANY_TURN = timedelta(hours=1)


def sweep() -> None:
    """Once a second: repay an outage, then do whatever is overdue."""
    floor.account_for_time(swept=True)
    with at_work():
        with faults.logged("Updating who is connected"):
            for game_id in sorted(presence.games_out_of_date()):
                with faults.watched(game_id):
                    floor.direct(game_id)
        for host in hosts.all_hosts():
            with faults.logged("A host's sweep"):
                floor.repay_outage()
                host.sweep(clock.now())
        duties = _end_what_is_overdue, _wind_stuck_clocks, _hold_empty_rooms, _retry_stopped_games, _show_announcements
        for duty in duties:
            with faults.logged("The tables' sweep"):
                duty(clock.now())
        with faults.logged("Calling absent players"):
            calling.call_the_absent()


def sweep_if_late() -> None:
    """For other tasks to call, since behind a backlog the sweep's own task expires."""
    since = pulse.since_last_sweep()
    if since and since > SWEEP_IS_LATE:
        sweep()


@contextmanager
def at_work() -> Iterator[None]:
    """Wrap this around a task. The time before it may have been an outage, but a busy server is none."""
    floor.repay_outage()
    with pulse.at_work():
        yield
        floor.repay_outage()


def end_turn_or_pause(*, table_id: int, hand_number: int, turn: int) -> None:
    _end_if_due(table_id, hand_number=hand_number, turn=turn)


def _end_what_is_overdue(now: datetime) -> None:
    overdue = Table.objects.filter(due_at__lte=now).order_by("due_at", "pk")
    for table_id in list(overdue.values_list("pk", flat=True)):
        _end_if_due(table_id)


def _end_if_due(table_id: int, **only: int) -> None:
    floor.repay_outage()
    due = Table.objects.filter(pk=table_id, due_at__lte=clock.now(), **only)
    # A refusal here is a fault that has been contained and reported.
    with suppress(Refused), faults.contained(table_id):
        match due.values_list("status", "game_id", "hand_number", "turn").first():
            case (Table.Status.PLAYING, _, hand_number, turn):
                actions.end_turn(table_id=table_id, hand_number=hand_number, turn=turn)
            case (Table.Status.WAITING, game_id, _, _) if not one_table.deal_on(table_id):
                with faults.contained_in_game(game_id, asked_by=table_id):
                    floor.direct(game_id)


def _wind_stuck_clocks(now: datetime) -> None:
    """A damaged deadline or status raises nothing: the table only never moves."""
    status = Table.Status
    stuck = Table.objects.filter(
        Q(due_at__gt=now + LONGER_THAN_ANY_TURN)
        | Q(due_at=None, status=status.WAITING)
        | Q(due_at=None, status=status.PLAYING, asked_at__isnull=False)
        | Q(due_at__isnull=False, status__in=[status.HOLDING, status.CLOSED])
        | ~Q(status__in=status.values),
        game__status=Game.Status.RUNNING,
    )
    for table_id, game_id in list(stuck.values_list("pk", "game_id")):
        with (
            suppress(Refused),
            faults.contained_in_game(game_id, asked_by=table_id),
            floor.open_floor(game_id) as there,
        ):
            if stuck.filter(pk=table_id).exists():  # Or the wall clock has stepped, and opening the floor mended it.
                there.wind(next(table for table in there.tables if table.pk == table_id))


def _hold_empty_rooms(now: datetime) -> None:
    empty = Table.objects.filter(holds_at__lte=now, due_at__isnull=False, game__stoppage=None)
    for game_id in sorted(set(empty.values_list("game_id", flat=True))):
        with faults.watched(game_id):
            floor.direct(game_id)


def _retry_stopped_games(now: datetime) -> None:
    """A game goes on by itself once nothing has failed for a while and its floor opens."""
    quiet = Stoppage.objects.exclude(failed_at__range=(now - RETRY_STOPPED_AFTER, now))
    for game_id in list(quiet.values_list("game_id", flat=True)):
        with faults.watched(game_id), floor.open_floor(game_id) as there:
            if Stoppage.objects.filter(game_id=game_id).delete()[0]:
                tell(facts.GameResumed(), there.game)


def _show_announcements(_: datetime) -> None:
    """Those that were made away from the floor."""
    waiting = Announcement.objects.filter(awaits_tables=True, game__stoppage=None).order_by()
    for game_id in sorted(set(waiting.values_list("game_id", flat=True))):
        with faults.watched(game_id):
            floor.direct(game_id)
