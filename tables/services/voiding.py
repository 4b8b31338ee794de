"""Setting a stopped table going again. A hand that it stopped in is void: it leaves no record and moves no chip."""

from collections.abc import Callable
from datetime import timedelta

from django.db.models import QuerySet

from accounts.errors import Refused
from accounts.facts.statements import Fact, who
from accounts.facts.telling import tell
from accounts.models import Club, Game, Member
from accounts.words.phrases import phrase
from tables import engine
from tables.history.models import Hand
from tables.models import Stoppage, Table
from tables.protocol.snapshot import Occupant
from tables.services import arranging, facts, faults, publishing
from tables.services.floor import Floor, open_floor

# Long enough to see the old cards go before the new ones come.
PAUSE = timedelta(seconds=3)


def stopped_tables(club: Club) -> QuerySet[Table]:
    """No more is read than a page shows, since the rest may be the damage."""
    stopped = Table.objects.filter(game__club=club, status=Table.Status.FAULTED).select_related("game")
    return stopped.only("number", "hand_number", "fault", "game__name").order_by("pk")


def stopped_games(club: Club) -> QuerySet[Stoppage]:
    return Stoppage.objects.filter(game__club=club).select_related("game").only("cause", "game__name").order_by("pk")


def has_open_hand(table: Table) -> bool:
    """The records are asked, since the table's own copy of the hand may be what is broken."""
    return table.hand_number > 0 and not table.hands.filter(number=table.hand_number).exists()


def go_on(*, by: Member, table: Table, chips_bought: Callable[[Game], int]) -> None:
    """`chips_bought` says what a game's seats should hold between them."""
    if not by.is_admin or by.club_id != table.game.club_id:
        raise Refused(
            phrase("admin_sets_going", "Only an admin of the club can set a stopped table going."), code="role"
        )
    with faults.contained_in_game(table.game_id), open_floor(table.game_id) as floor:
        table = next(each for each in floor.tables if each.pk == table.pk)
        if table.status != Table.Status.FAULTED:
            raise Refused(
                phrase("not_stopped", "Table {table} is not stopped.", table=table.number), code="not_stopped"
            )
        last = table.hands.order_by("number").last()
        if has_open_hand(table):
            fact: Fact = facts.HandVoided(by=who(by), hand=str(table.hand_number), table=table.number)
            hand = None
        else:
            # The host has yet to rule on the last hand, and needs it for busts and bounties.
            fact = facts.TableResumed(by=who(by), table=table.number)
            hand = _replayed(last) if last else None
        _mend_stacks(floor, table, hand or publishing.readable_hand(table), chips_bought(floor.game))
        _go_back_to(floor, table, last)
        if hand and arranging.have_moved(floor.seats_at(table), hand.setup):
            hand = None  # It has been ruled on, and would name whoever now has its winner's seat.
        table.state = engine.encode(hand).decode() if hand else ""
        table.status, table.fault, table.advances = Table.Status.WAITING, "", ""
        table.explain("")
        table.asked_at = table.bank_ends_at = None
        table.due_at = floor.now + PAUSE
        table.save(update_fields=["fault"])
        publishing.store(table, hand, [Occupant.of(seat) for seat in floor.seats_at(table)])
        publishing.wake_table(table)
        tell(fact, floor.game)


def _mend_stacks(floor: Floor, table: Table, hand: engine.Hand | None, bought: int) -> None:
    """Seats keep their stacks from the start of a hand, so there is nothing to pay back unless a seat is the fault.

    Where a seat and the hand disagree, the hand is believed only if that makes the game's chips add up again.
    """
    missing = bought - sum(seat.stack for seat in floor.seats)
    held = (hand.players if hand.finished else hand.setup.entrants) if hand else ()
    by_hand = {each.member: each.stack for each in held}
    seats = floor.seats_at(table)
    differing = [seat for seat in seats if by_hand.get(seat.member_id, seat.stack) != seat.stack]
    emptied = [seat for seat in seats if not seat.stack and by_hand.get(seat.member_id) != 0]
    if missing and sum(by_hand[seat.member_id] - seat.stack for seat in differing) == missing:
        for seat in differing:
            floor.update(seat, stack=by_hand[seat.member_id])
    elif missing > 0 and len(emptied) == 1:  # Its stack could not be read, and chips have been bought since the hand.
        floor.update(emptied[0], stack=missing)


def _go_back_to(floor: Floor, table: Table, last: Hand | None) -> None:
    """As after a misdeal, a void hand's number, button and blinds come again. `turn` runs on, so old taps miss."""
    table.hand_number = last.number if last else 0
    arranging.place_blinds(table, floor.seats_at(table))


def _replayed(hand: Hand) -> engine.Hand:
    return engine.replay(engine.decode_events(hand.events, hand.events_format))
