"""What every command about a hand goes through at a locked table: is it new, is it for this hand, was it taken."""

from typing import TypeVar

from accounts.errors import Refused
from accounts.ledger.money import chip_unit_of
from accounts.words.phrases import phrase
from tables import engine
from tables.models import Table, statements
from tables.protocol.messages import HandRequest, Request
from tables.services import facts

Result = TypeVar("Result", engine.Step, engine.Hand)


def is_new(table_id: int, member_id: int, command: Request) -> bool:
    """Note a command under the table's lock. A refusal rolls the note back, so only accepted ones are remembered."""
    hand = command.hand if isinstance(command, HandRequest) else None
    return statements.note_command(table_id, member_id, command.id, hand)


def hand_and_seat(table: Table, member_id: int, hand_number: int, *, over: bool = False) -> tuple[engine.Hand, int]:
    """The hand that is being played or, with `over`, may have just ended."""
    if table.status == Table.Status.FAULTED:
        raise Refused(facts.TableHasStopped().worded({}), code="paused")
    hand = table.read_hand()
    if hand is None:
        raise Refused(phrase("no_hand_yet", "No hand has been dealt yet."), code="stale")
    if hand_number != table.hand_number or (table.status == Table.Status.CLOSED if over else hand.finished):
        raise Refused(phrase("that_hand_over", "That hand is over."), code="stale")
    seat = next((player.seat for player in hand.players if player.member == member_id), None)
    if seat is None:
        raise Refused(phrase("not_in_hand", "You are not in this hand."), code="not_in_hand")
    return hand, seat


def accepted(table: Table, result: Result | engine.Refusal) -> Result:
    if isinstance(result, engine.Refusal):
        raise Refused(result.phrase(chip_unit_of(table.game)), code=result.code)
    return result
