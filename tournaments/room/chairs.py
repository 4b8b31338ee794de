"""Who sits where in the room. The seating rules only propose here, since it is people who have to move."""

import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random

from accounts.rows import change
from tables import chance
from tournaments.models import Entry
from tournaments.room.models import SeatCall
from tournaments.rules import seating
from tournaments.services.field import Field

Chair = tuple[int, int]  # A table's number and a seat's.
Move = tuple[int, Chair | None, Chair | None]  # An entry's id, where from and where to.


@dataclass(frozen=True)
class Proposal:
    """To balance, the next big blind of table `source` moves, and only the host knows who that is."""

    reason: seating.Reason
    chairs: dict[Entry, Chair]
    source: int
    layout: str
    mark: str = ""  # Unlike `layout`, it stays the same for as long as nobody's new seat changes.


def tables(field: Field) -> dict[int, dict[int, Entry]]:
    """By table and then by seat, in order."""
    found: defaultdict[int, dict[int, Entry]] = defaultdict(dict)
    for (table, seat), entry in sorted((entry.chair, entry) for entry in field.entries.values() if entry.chair):
        found[table][seat] = entry
    return dict(found)


def layout_of(field: Field) -> str:
    """Changes whenever anybody sits down, moves or leaves."""
    return _mark(_layout(field))


def is_free(field: Field, chair: Chair) -> bool:
    return all(entry.chair != chair for entry in field.entries.values())


def for_newcomer(field: Field, wanted: Chair | None = None) -> Chair:
    """The `wanted` chair if it is free and its table still plays, or else one by the rules."""
    in_use = tables(field)
    if wanted and wanted[0] in in_use and is_free(field, wanted):
        return wanted
    table, seat = seating.seat_for_newcomer(_layout(field), field.tournament.table_size, chance.source())
    return next(number for number in count(1) if number not in in_use) if table == seating.NEW_TABLE else table, seat


def put(chairs: Mapping[Entry, Chair | None]) -> list[Move]:
    """Everybody gets up first, so that they can take each other's chairs."""
    moves: list[Move] = [(entry.pk, entry.chair, chair) for entry, chair in chairs.items()]
    for entry in chairs:
        change(entry, table_number=None, seat_number=None)
    for entry, chair in chairs.items():
        if chair:
            change(entry, table_number=chair[0], seat_number=chair[1])
    return moves


def draw(field: Field) -> None:
    drawn = seating.draw(list(field.entries), field.tournament.table_size, chance.source())
    put({field.entries[member]: (n, seat) for n, table in enumerate(drawn, start=1) for seat, member in table.items()})


def even_out(field: Field) -> list[Entry]:
    """Before the start, as few tables as hold everyone, within one player of each other. Returns who had to move."""
    seated = {entry: entry.chair for entry in field.entries.values() if entry.chair}
    while len(in_use := tables(field)) > seating.tables_needed(len(seated), field.tournament.table_size):
        _reseat(field, list(in_use[max(in_use)].values()))
    while (sizes := sorted(tables(field).values(), key=len)) and len(sizes[-1]) - len(sizes[0]) > 1:
        _reseat(field, [chance.source().choice(list(sizes[-1].values()))])
    return [entry for entry, chair in seated.items() if entry.chair != chair]


def _reseat(field: Field, entries: list[Entry]) -> None:
    put(dict.fromkeys(entries))
    for entry in entries:
        put({entry: for_newcomer(field)})


def proposal(field: Field) -> Proposal | None:
    """The next thing to do about the tables. Every host is shown the same one."""
    if (call := _call(field)) is None:
        return None
    reason = seating.Reason[call.reason]
    chairs = {field.by_id[pk]: (table, seat) for pk, table, seat in call.chairs}
    source = next(number for number in call.tables if number in tables(field))
    moving = {entry: chair for entry, chair in chairs.items() if entry.table_number in call.tables}
    if not moving:  # The next big blind has gone out, and another takes that seat.
        moving = dict(zip(tables(field)[source].values(), chairs.values(), strict=False))
    return Proposal(reason, moving, source, layout_of(field), _mark(call.chairs))


def keep_call(field: Field) -> None:
    """Store what is proposed, so that a bust before people have moved changes nobody's new seat."""
    if call := _call(field):
        _store(field, call)
    else:
        SeatCall.objects.filter(tournament=field.tournament).delete()


def call_again(field: Field, reason: str, moves: Sequence[Move]) -> None:
    """After an undo, the same seats are proposed as were confirmed."""
    sources = sorted({old[0] for _, old, _ in moves if old})
    _store(field, SeatCall(reason=reason, tables=sources, chairs=[[pk, *new] for pk, _, new in moves if new]))


def _store(field: Field, call: SeatCall) -> None:
    values = {"reason": call.reason, "tables": call.tables, "chairs": call.chairs}
    SeatCall.objects.update_or_create(tournament=field.tournament, defaults=values)


def _call(field: Field) -> SeatCall | None:
    layout, size, game = _layout(field), field.tournament.table_size, field.tournament.game
    if game.is_over or sum(len(table.players) for table in layout) < 2:
        return None
    earlier = SeatCall.objects.filter(tournament=field.tournament).first()
    rng = Random(f"{game.created_at}{layout_of(field)}")
    moves = seating.plan(layout, size, rng).moves
    # A bust that empties a table leaves no move due, and yet the final table has been read out.
    reason = moves[0].reason if moves else seating.Reason.FINAL if len(layout) == 1 else None
    if reason is None:
        return None
    if earlier and earlier.reason == reason.name and (kept := _kept(field, earlier, rng)):
        return kept
    if not moves:
        return None
    moves = moves[:1] if reason == seating.Reason.BALANCE else [move for move in moves if move.reason == reason]
    chairs = {
        field.entries[move.player]: (layout[0].id if move.table == seating.NEW_TABLE else move.table, move.seat)
        for move in moves
    }
    sources = list(dict.fromkeys(entry.table_number for entry in chairs))
    return SeatCall(reason=reason.name, tables=sources, chairs=[[entry.pk, *chair] for entry, chair in chairs.items()])


def _kept(field: Field, call: SeatCall, rng: Random) -> SeatCall | None:
    """The call, with a seat for whoever has come to need one, if it can still be carried out."""
    in_use, called = tables(field), {pk: (table, seat) for pk, table, seat in call.chairs}
    if call.reason == seating.Reason.BALANCE.name:
        [chair], [source] = called.values(), call.tables
        uneven = chair[0] in in_use and len(in_use.get(source, {})) > len(in_use[chair[0]]) + 1
        return call if uneven and is_free(field, chair) else None
    if call.reason == seating.Reason.FINAL.name:
        call.tables, after = sorted({*call.tables, *in_use}), {table: {} for table, _ in called.values()}
    else:
        after = {number: dict(seats) for number, seats in in_use.items() if number not in call.tables}
    movers = [entry for number in call.tables for entry in in_use.get(number, {}).values()]
    for entry in sorted(movers, key=lambda entry: entry.pk not in called):
        table, seat = called.get(entry.pk, (0, 0))
        if table not in after or seat in after[table]:
            table, seat = seating.seat_for_newcomer(_as_layout(after), field.tournament.table_size, rng)
            if table == seating.NEW_TABLE:
                return None
        called[entry.pk], after[table][seat] = (table, seat), entry
    call.chairs = [[pk, *chair] for pk, chair in called.items()]
    return call if any(entry.chair != called[entry.pk] for entry in movers) else None


def _mark(value: object) -> str:
    return str(zlib.crc32(repr(value).encode()))


def _layout(field: Field) -> list[seating.Table]:
    return _as_layout(tables(field))


def _as_layout(seated: Mapping[int, Mapping[int, Entry]]) -> list[seating.Table]:
    return [
        seating.Table(number, {seat: entry.member_id for seat, entry in seats.items()})
        for number, seats in seated.items()
    ]
