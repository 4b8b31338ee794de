"""A fault stays where it is: the step rolls back, the table or the game stops, and those who run the club are told."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts import clock
from accounts.errors import Refused
from accounts.facts.statements import Statement, encode
from accounts.facts.telling import tell
from accounts.models import Game
from tables import engine
from tables.models import Stoppage, Table
from tables.outages import READ_ONLY as READ_ONLY
from tables.outages import is_outage as is_outage
from tables.protocol import snapshot
from tables.protocol.snapshot import Snapshot
from tables.services import damage, facts, publishing

logger = logging.getLogger(__name__)

MESSAGE = str(facts.TableHasStopped().worded({}))  # Released.


@contextmanager
def contained(table_id: int) -> Iterator[None]:
    """Wrap this around a table's transaction, so that it has rolled back when the table is stopped."""
    with _stopping(lambda error: stop_table(table_id=table_id, error=error), facts.TableHasStopped()):
        yield


@contextmanager
def contained_in_game(game_id: int, *, asked_by: int | None = None) -> Iterator[None]:
    """The same around a floor. `asked_by` is a table that cannot go on without it."""

    def stop(error: Exception) -> None:
        is_news = not Stoppage.objects.filter(game_id=game_id).exists()
        if is_news and stop_damaged_tables(game_id):
            return
        if is_news and asked_by:  # The ruling on its last hand may be all that fails.
            stop_table(table_id=asked_by, error=error)
        stop_game(game_id=game_id, error=error)

    with _stopping(stop, facts.GameHasStopped()):
        yield


@contextmanager
def watched(game_id: int) -> Iterator[None]:
    """For a timer's work on one game, which has nobody to refuse."""
    with suppress(Refused), contained_in_game(game_id):
        yield


@contextmanager
def logged(what: str) -> Iterator[None]:
    """For one of many things, whose trouble must not keep the others waiting."""
    try:
        yield
    except Exception as error:
        if is_outage(error):
            raise
        logger.exception("%s failed", what)


@contextmanager
def _stopping(stop: Callable[[Exception], None], why: Statement) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if isinstance(error, Refused) or is_outage(error):
            raise
        with logged("Stopping at a fault"):
            stop(error)
        raise Refused(why.worded({}), code="paused") from None


def current(table_id: int) -> Snapshot:
    """The table as it is now. One that cannot be shown is stopped, and shown as that."""
    with suppress(Refused), contained(table_id):
        return publishing.current(table_id)
    return publishing.current(table_id)


def stop_damaged_tables(game_id: int) -> bool:
    """Returns whether there were any."""
    found = False
    for table_id in list(Table.objects.filter(game_id=game_id).order_by("pk").values_list("pk", flat=True)):
        try:
            with contained(table_id):
                damage.inspect(table_id)
        except Refused:
            found = True
    return found


@transaction.atomic
def stop_table(*, table_id: int, error: Exception) -> None:
    """It reads nothing that could be the damage before it has made that readable."""
    game = _lock_game(Game.objects.filter(tables=table_id))
    Table.objects.select_for_update().values_list("pk").get(pk=table_id)
    damaged = damage.make_readable(table_id)
    table = Table.objects.get(pk=table_id)
    if damaged or table.status not in Table.STILL:
        logger.error("Table %s stopped", table_id, exc_info=error)
    if table.status in Table.STILL:  # Nothing is left to stop.
        return
    table.status = Table.Status.FAULTED
    table.explain(facts.TableHasStopped())
    if table.state and publishing.readable_hand(table) is None:
        damaged = damaged or damage.Damaged("hand")
    table.fault = _cause(damaged or error)
    table.asked_at = table.due_at = None
    table.save(update_fields=["status", "fault"])
    with logged(f"Showing that table {table_id} has stopped"), transaction.atomic():
        publishing.store(table, publishing.readable_hand(table), snapshot.occupants_of(table))
    tell(facts.TableFaulted(table=table.number, cause=table.fault), game)


@transaction.atomic
def stop_game(*, game_id: int, error: Exception) -> None:
    """The timers go on trying it, so it is told of only the first time. Each table holds once its hand is over."""
    game, now = _lock_game(Game.objects.filter(pk=game_id)), clock.now()
    stoppage = Stoppage.objects.filter(game_id=game_id)
    if stoppage.update(failed_at=now):
        stoppage.filter(owed_since=None).update(owed_since=now)
    else:
        logger.error("Game %s stopped", game_id, exc_info=error)
        cause = Stoppage.objects.create(game_id=game_id, cause=_cause(error), failed_at=now, owed_since=now).cause
        tell(facts.GameFaulted(cause=cause), game)
    idle = Q(status=Table.Status.HOLDING) | Q(status=Table.Status.WAITING, due_at__lte=now)
    why = facts.GameHasStopped()
    untold = Table.objects.select_for_update().filter(idle, game_id=game_id).exclude(reason=encode(why))
    for table_id in list(untold.order_by("pk").values_list("pk", flat=True)):
        with suppress(Refused), contained(table_id), transaction.atomic():
            table = Table.objects.get(pk=table_id)
            table.status, table.due_at = Table.Status.HOLDING, None
            table.explain(why)
            publishing.store(table, table.read_hand(), snapshot.occupants_of(table))


def _lock_game(game: QuerySet[Game]) -> Game:
    """As `rows.lock` does, but reading no more than its club."""
    return game.select_for_update(no_key=True, of=["self"]).only("club").get()


def _cause(error: Exception) -> str:
    """Only an invariant's own words are known to hold no card."""
    return str(error)[:200] if isinstance(error, engine.BrokenInvariant) else f"An unexpected {type(error).__name__}."
