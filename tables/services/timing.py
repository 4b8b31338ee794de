"""Playing without a turn timer: switching it off and on, and calling the clock on someone who holds the table up."""

from datetime import timedelta

from accounts.errors import Refused
from accounts.facts.statements import who
from accounts.facts.telling import tell
from accounts.models import Member
from accounts.words.phrases import phrase
from tables.models import Table
from tables.protocol.messages import CallClock, TurnTimer
from tables.services import facts
from tables.services.floor import Floor

CALLED_CLOCK = timedelta(seconds=10)


def switch_timer(floor: Floor, by: Member, request: TurnTimer) -> None:
    set_untimed(floor, by, untimed=not request.on)


def set_untimed(floor: Floor, by: Member, *, untimed: bool) -> None:
    """At every table, and at once: whoever is to act starts their turn afresh."""
    by.require_organizer()
    if floor.untimed != untimed:
        floor.update_tables(untimed=untimed)
        floor.stop_turn_clocks()
        tell((facts.TimerOff if untimed else facts.TimerOn)(by=who(by)), floor.game)


def call_clock(floor: Floor, table: Table, by: Member, request: CallClock) -> None:
    """The host never acts for another player. They only give this one turn an end, and the player may still act."""
    by.require_organizer()
    if not table.untimed:
        raise Refused(phrase("timer_is_on", "The turn timer is on, so that turn ends by itself."), code="stale")
    hand = table.read_hand() if table.status == Table.Status.PLAYING else None
    if not (hand and hand.to_act) or (request.hand, request.turn) != (table.hand_number, table.turn):
        raise Refused(phrase("turn_over", "That turn is over."), code="stale")
    if table.due_at is None:
        raise Refused(facts.Deserted().worded({}), code="paused")
    seat = next(seat for seat in floor.seats_at(table) if seat.number == hand.to_act)
    acts_by_itself = seat.member.is_bot or seat.away or seat.leaving
    if not (table.bank_ends_at or acts_by_itself):
        floor.end_turn_by(table, floor.now + CALLED_CLOCK)
        tell(facts.ClockCalled(by=who(by), player=who(seat.member)), floor.game)
