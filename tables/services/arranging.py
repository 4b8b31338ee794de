"""Seating a table's players as they sit in the room. The order is noted at once, and taken up between hands."""

from collections.abc import Sequence

from django.db.models import F

from accounts.errors import Refused
from accounts.facts.statements import who
from accounts.facts.telling import tell
from accounts.models import Member
from accounts.words.phrases import phrase
from tables import engine
from tables.models import Seat, Table
from tables.protocol.messages import Arrange
from tables.services import facts
from tables.services.floor import Floor


def arrange(floor: Floor, table: Table, by: Member, request: Arrange) -> None:
    by.require_organizer()
    seats = floor.seats_at(table)
    if sorted(request.order) != sorted(seat.member_id for seat in seats):
        raise Refused(phrase("seated_changed", "Someone has come or gone. Look at the players again."), code="stale")
    numbers = floor.next_seats(table)
    coming = [seat.member_id for seat in sorted(seats, key=lambda seat: numbers.get(seat.number, seat.number))]
    if _same_circle(request.order, coming):
        return
    if request.seen is not None and not _same_circle(request.seen, coming):
        raise Refused(phrase("seats_just_arranged", "The seats have just been arranged. Look at them again."), "stale")
    for seat in seats:
        floor.update(seat, next_place=request.order.index(seat.member_id))
    tell(facts.SeatsArranged(by=who(by), table=table.number), floor.game)


def take_up(floor: Floor, table: Table) -> dict[int, int]:
    """Returns the new number of each seat that moved, by its old one.

    A host calls this once it has ruled on the last hand. That hand goes by the old numbers, so it leaves the felt.
    """
    seats = floor.seats_at(table)
    if all(seat.next_place is None for seat in seats) or not floor.between_hands(table):
        return {}
    moves = floor.next_seats(table)
    # No two may have one number, even for the length of a statement.
    Seat.objects.filter(table=table, number__in=moves).update(number=F("number") + engine.MAX_PLAYERS)
    for seat in seats:
        floor.update(seat, number=moves.get(seat.number, seat.number), next_place=None)
    if moves:
        table.state = table.advances = ""
        place_blinds(table, seats)
    return moves


def place_blinds(table: Table, seats: Sequence[Seat]) -> None:
    """Put the blinds where the last recorded hand left them, allowing for those who have changed seats since."""
    hands = table.hands.order_by("-number").iterator(10)
    setups = (engine.replay(engine.decode_events(hand.events, hand.events_format)).setup for hand in hands)
    last = next((setup for setup in setups if not setup.bomb_pot), None)
    if last is None:
        table.positions = ""
        return
    at, sat = last.positions, {entrant.member: entrant.seat for entrant in last.entrants}
    if have_moved(seats, last):
        # Whoever has just paid counts even without chips, since they may buy more before the deal.
        ready = [s for s in seats if (s.stack and not s.sitting_out) or sat.get(s.member_id) == at.big_blind]
        at = engine.reseated(at, {seat.number: sat.get(seat.member_id, seat.number) for seat in ready or seats})
    table.positions = f"{at.button} {at.small_blind} {at.big_blind}"


def have_moved(seats: Sequence[Seat], since: engine.Setup) -> bool:
    sat = {entrant.member: entrant.seat for entrant in since.entrants}
    return any(sat.get(seat.member_id, seat.number) != seat.number for seat in seats)


def _same_circle(one: list[int], other: list[int]) -> bool:
    return one == other or any(one == other[start:] + other[:start] for start in range(len(other)))
