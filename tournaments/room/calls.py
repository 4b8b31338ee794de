"""The move that is due. Once it has been called, a bust before people have moved changes nobody's new seat."""

from collections.abc import Mapping
from random import Random

from tournaments.models import Entry, Tournament
from tournaments.room.models import SeatCall
from tournaments.rules import seating
from tournaments.rules.seating import Reason

Seated = Mapping[int, Mapping[int, Entry]]  # By table and then by seat.


def layout(seated: Seated) -> list[seating.Table]:
    return [
        seating.Table(number, {seat: entry.member_id for seat, entry in seats.items()})
        for number, seats in seated.items()
    ]


def due(tournament: Tournament, seated: Seated, rng: Random) -> SeatCall | None:
    """The earlier call if it still serves, or else a new one. Neither is saved."""
    by_member = {entry.member_id: entry for seats in seated.values() for entry in seats.values()}
    if tournament.game.is_over or len(by_member) < 2:
        return None
    earlier = SeatCall.objects.filter(tournament=tournament).first()
    moves = seating.plan(layout(seated), tournament.table_size, rng).moves
    # A bust that empties a table leaves no move due, and yet the final table has been read out.
    reason = moves[0].reason if moves else Reason.FINAL if len(seated) == 1 else None
    if (
        reason
        and earlier
        and earlier.reason == reason.name
        and _still_serves(earlier, seated, tournament.table_size, rng)
    ):
        return earlier
    if not moves or not reason:
        return None
    moves = moves[:1] if reason == Reason.BALANCE else [move for move in moves if move.reason == reason]
    chairs = {
        by_member[move.player]: (min(seated) if move.table == seating.NEW_TABLE else move.table, move.seat)
        for move in moves
    }
    sources = list(dict.fromkeys(entry.table_number for entry in chairs))
    return SeatCall(reason=reason.name, tables=sources, chairs=[[entry.pk, *chair] for entry, chair in chairs.items()])


def store(tournament: Tournament, call: SeatCall | None) -> None:
    if call is None:
        SeatCall.objects.filter(tournament=tournament).delete()
    else:
        values = {"reason": call.reason, "tables": call.tables, "chairs": call.chairs}
        SeatCall.objects.update_or_create(tournament=tournament, defaults=values)


def _still_serves(call: SeatCall, seated: Seated, size: int, rng: Random) -> bool:
    """Whoever has come to need a seat since is given one in the call."""
    called = {pk: (table, seat) for pk, table, seat in call.chairs}
    if call.reason == Reason.BALANCE.name:
        [(table, seat)], [source] = called.values(), call.tables
        return table in seated and seat not in seated[table] and len(seated.get(source, {})) > len(seated[table]) + 1
    after: dict[int, dict[int, Entry]]
    if call.reason == Reason.FINAL.name:
        call.tables, after = sorted({*call.tables, *seated}), {table: {} for table, _ in called.values()}
    else:
        after = {number: dict(seats) for number, seats in seated.items() if number not in call.tables}
    movers = [entry for number in call.tables for entry in seated.get(number, {}).values()]
    for entry in sorted(movers, key=lambda entry: entry.pk not in called):
        table, seat = called.get(entry.pk, (0, 0))
        if table not in after or seat in after[table]:
            table, seat = seating.seat_for_newcomer(layout(after), size, rng)
            if table == seating.NEW_TABLE:
                return False
        called[entry.pk], after[table][seat] = (table, seat), entry
    call.chairs = [[pk, *chair] for pk, chair in called.items()]
    return any(entry.chair != called[entry.pk] for entry in movers)
