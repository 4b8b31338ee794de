"""Finding what is wrong with a table's stored rows, and making them readable again.

A stopped table must still load: its game goes on around it, its players are told, and an admin sets it going. So each
value that cannot be read gives way to a harmless one. Nothing here says what a value held, since that could be a card.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from django.db import models
from django.db.models import Max

from accounts import clock
from accounts.models import Game
from tables import engine
from tables.history.models import Hand
from tables.hosts import read_briefing
from tables.models import Seat, Table
from tables.outages import is_outage
from tables.protocol import snapshot

USUAL_TURN_SECONDS = 30

Test = Callable[[Any], object]

# What a column must hold, beyond its type. A test fails by raising, too.
_SENSE: dict[type[models.Model], dict[str, Test]] = {
    Table: {
        "turn_seconds": bool,
        "briefing": read_briefing,
        "advances": lambda text: Table(advances=text).read_advances() is not None,
        "positions": lambda text: not text or Table(positions=text).last_positions,
    },
    Seat: {"number": lambda number: 1 <= number <= engine.MAX_PLAYERS},
}


class Damaged(engine.BrokenInvariant):
    def __init__(self, what: str) -> None:
        super().__init__(f"Its stored {what} could not be read.")


def require_sound(row: models.Model) -> None:
    """SQLite keeps whatever it is given, whatever the column's type."""
    for name, test in _tests(type(row)).items():
        if not _passes(test, getattr(row, name)):
            raise Damaged(_label(type(row), name))


def require_playable(tables: Sequence[Table], seats: Sequence[Seat]) -> None:
    """Cheap enough to ask whenever the floor opens or a hand is dealt."""
    for row in *tables, *seats:
        require_sound(row)
    seated = {seat.table_id for seat in seats}
    emptied = {(seat.table_id, seat.member_id) for seat in seats if not (seat.stack or seat.new)}
    for table in tables:
        if table.status == Table.Status.CLOSED and table.pk in seated and table.game.status == Game.Status.RUNNING:
            raise Damaged("status")
        if table.status in Table.STILL or not table.state:
            continue
        try:
            hand = engine.decode(table.state)
        except Exception:
            raise Damaged("hand") from None
        if hand.finished == (table.status == Table.Status.PLAYING):
            raise Damaged("status")
        # Or they would be knocked out, though the hand left them chips.
        if any(player.stack and (table.pk, player.member) in emptied for player in hand.players):
            raise engine.BrokenInvariant("A seat has lost its chips.")


def inspect(table_id: int) -> None:
    """Raise if anything is wrong, down to a hand that decodes and makes no sense."""
    table = Table.objects.get(pk=table_id)
    require_playable([table], list(Seat.objects.filter(table=table)))
    if table.status not in Table.STILL and (hand := table.read_hand()):
        engine.check_chips(hand)
        snapshot.take(table, hand, snapshot.occupants_of(table), None)


def make_readable(table_id: int) -> Damaged | None:
    """Returns the first thing that was wrong. `voiding.go_on` puts right what a stand-in leaves wrong."""
    found = []
    closed = Table.objects.filter(pk=table_id, status=Table.Status.CLOSED)
    if closed.filter(game__status=Game.Status.RUNNING, seats__isnull=False).update(status=Table.Status.HOLDING):
        found.append(Damaged("status"))
    seats = Seat.objects.filter(table_id=table_id).values_list("pk", flat=True)
    rows: list[models.QuerySet[Any]] = [
        Table.objects.filter(pk=table_id),
        *(Seat.objects.filter(pk=pk) for pk in seats),
    ]
    for row in rows:
        for name in _unreadable(row):
            row.update(**{name: _stand_in(row.model, name, table_id)})
            found.append(Damaged(_label(row.model, name)))
    return found[0] if found else None


def _unreadable(row: "models.QuerySet[Any]") -> Iterator[str]:
    """Each column is read alone, since one that cannot be would fail the whole row."""
    model: type[models.Model] = row.model

    def is_sound(name: str) -> object:
        return _tests(model).get(name, lambda _: True)(row.values_list(name, flat=True).get())

    for field in _columns(model):
        if not _passes(is_sound, field.name):
            yield field.name


def _stand_in(model: type[models.Model], name: str, table_id: int) -> object:
    table = Table.objects.filter(pk=table_id)
    match name:
        case "number" if model is Seat:
            return _first_not_in(list(Seat.objects.filter(table_id=table_id).values_list("number", flat=True)))
        case "number":
            siblings = Table.objects.filter(game__in=table.values("game"))
            return _first_not_in(list(siblings.values_list("number", flat=True)))
        case "hand_number":
            recorded = Hand.objects.filter(table_id=table_id).aggregate(last=Max("number", default=0))["last"]
            state = table.values_list("state", flat=True).get()
            return recorded + _passes(lambda text: not engine.decode(text).finished, state)
        case "version":  # Above any that a browser has seen.
            return clock.millis(clock.now())
    usual = {
        "status": Table.Status.HOLDING,
        "size": engine.MAX_PLAYERS,
        "turn_seconds": USUAL_TURN_SECONDS,
        "briefing": "{}",
        "stack": 0,
    }
    return usual.get(name, next(field for field in _columns(model) if field.name == name).get_default())


def _first_not_in(taken: Sequence[object]) -> int:
    return next(number for number in range(1, len(taken) + 2) if number not in taken)


def _passes(test: Test, value: object) -> bool:
    try:
        return bool(test(value))
    except Exception as error:
        if is_outage(error):
            raise
        return False


def _columns(model: type[models.Model]) -> "list[models.Field[Any, Any]]":
    return [field for field in model._meta.concrete_fields if not (field.primary_key or field.is_relation)]


@cache
def _tests(model: type[models.Model]) -> dict[str, Test]:
    def test_for(field: "models.Field[Any, Any]", kind: type) -> Test:
        choices, sense = dict(field.flatchoices), _SENSE.get(model, {}).get(field.name)

        def test(value: object) -> object:
            if value is None or not isinstance(value, kind):
                return value is None and field.null
            return (value in choices or field.blank) if choices else sense is None or sense(value)

        return test

    kinds = {models.IntegerField: int, models.CharField: str, models.TextField: str}
    return {
        field.name: test_for(field, kind)
        for field in _columns(model)
        for family, kind in kinds.items()
        if isinstance(field, family)
    }


def _label(model: type[models.Model], name: str) -> str:
    words = {"briefing": "copy of the game's details", "state": "hand"}.get(name, name.replace("_", " "))
    return words if model is Table else f"{model._meta.verbose_name}'s {words}"
