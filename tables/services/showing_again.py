"""A new name or face reaches a table at once, and not with its next action."""

from django.db import transaction

from accounts.models import Game
from tables.models import Seat, statements
from tables.protocol import snapshot
from tables.services import publishing


def show_again(member_id: int) -> None:
    seats = Seat.objects.filter(member=member_id, game__status__in=Game.UNFINISHED)
    for table_id in list(seats.values_list("table_id", flat=True)):
        with transaction.atomic():
            table = statements.lock_table(table_id)
            publishing.store(table, publishing.readable_hand(table), snapshot.occupants_of(table))
