"""Going and coming back, in any kind of game."""

from accounts.errors import Refused
from accounts.models import Member
from accounts.words.phrases import phrase
from tables.models import Seat
from tables.services.floor import Floor


def seat_of(floor: Floor, member: Member) -> Seat:
    seat = floor.seat_of(member.pk)
    if seat is None:
        raise Refused(phrase("not_seated", "You have no seat in this game."), code="not_seated")
    return seat


def come_back(floor: Floor, member: Member, _request: object = None) -> None:
    seat = seat_of(floor, member)
    if seat.away:
        floor.retime(seat)
    floor.update(seat, away=False, sitting_out=False, timeouts=0)


def start_leaving(floor: Floor, seat: Seat) -> None:
    """Their hand is folded in turn, and an all-in stays live. The host takes the seat once the hand is over."""
    if not seat.leaving:
        floor.update(seat, leaving=True)
        floor.retime(seat)
