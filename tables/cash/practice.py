"""One member against the house bots, at a table that opens with a tap and closes by itself."""

from django.db import transaction
from django.utils.translation import pgettext

from accounts import clock
from accounts.errors import Refused
from accounts.models import Club, Game, Member
from accounts.rows import change, lock
from accounts.words.phrases import plural_phrase
from tables.cash import bots, cashier, frames, playing
from tables.cash.models import CashGame, CashPlayer
from tables.models import Table
from tables.services import seats
from tables.services.floor import Floor

MOST_AT_ONCE = 10  # In a club.
SEATS = 6
STACK = 2000
TURN_SECONDS = 60


@transaction.atomic
def table_for(member: Member) -> Table:
    """The one that they are practising at, or else a new one with them and the bots seated."""
    club = lock(Club, member.club_id)
    open_now = Table.objects.filter(
        game__club=club, game__status=Game.Status.RUNNING, game__practice=True, game__cash__ending=False
    )
    if theirs := open_now.filter(game__created_by=member).first():
        return theirs
    if open_now.count() >= MOST_AT_ONCE:
        why = plural_phrase(
            "practice_full",
            "{count} member is practising already, which is the most at once. Try again in a few minutes.",
            "{count} members are practising already, which is the most at once. Try again in a few minutes.",
            count=MOST_AT_ONCE,
        )
        raise Refused(why, "full")
    game = club.games.create(
        kind=Game.Kind.CASH,
        name=pgettext("a game's name", "Practice"),
        status=Game.Status.RUNNING,
        created_by=member,
        started_at=clock.now(),
        with_bots=True,
        practice=True,
    )
    CashGame.objects.create(game=game, small_blind=10, big_blind=20, min_buy_in=STACK // 5, max_buy_in=STACK)
    floor = Floor(game.pk)  # Nobody else can see it yet, so there is no outage to repay and no lock to wait for.
    table = floor.add_table(size=SEATS, turn_seconds=TURN_SECONDS)
    playing.sit(floor, member, frames.Sit("practice", seat=1, amount=STACK))
    bots.seat_bots(floor, SEATS - 1)
    floor.close()
    return table


def end_if_left(floor: Floor, players: dict[int, CashPlayer]) -> None:
    """Its player has left the table or the club, or has been away for too long. Any hand is played out first."""
    if seat := next((seat for seat in floor.seats if not seat.member.is_bot), None):
        due = cashier.cash_out_at(players[seat.member_id])
        if seat.member.removed_at or (due and due <= floor.now):
            seats.start_leaving(floor, seat)
        if not seat.leaving or floor.in_hand(seat):
            return
    change(floor.game.cash, ending=True)
