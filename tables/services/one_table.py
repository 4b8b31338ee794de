"""Short cuts past the floor, for the two things that happen all the time and seldom concern another table.

Opening the floor costs in proportion to the whole game, which a field of hundreds cannot pay at each hand and each
locked phone. Each function here returns False when it is the floor's business after all.
"""

from django.db import transaction

from accounts import clock
from accounts.models import Game
from accounts.rows import lock
from tables.hosts import read_briefing
from tables.models import Presence, Seat, Stoppage, Table, statements
from tables.protocol import snapshot
from tables.services import damage, dealing, publishing


@transaction.atomic
def deal_on(table_id: int) -> bool:
    """Deal by the host's standing order. Whatever could change that order opens the floor, which locks this table."""
    table = statements.lock_table(table_id)
    now = clock.now()
    if table.status != Table.Status.WAITING or table.due_at is None or table.due_at > now:
        return True  # Dealt meanwhile.
    briefing = read_briefing(table.briefing)
    if briefing.standing_order is None or briefing.stakes is None:
        return False
    if Stoppage.objects.filter(game_id=table.game_id).exists():  # Its blinds would never go up.
        return False
    seats = list(Seat.objects.filter(table=table).select_related("member").order_by("number"))
    if any(seat.leaving or not seat.stack or seat.next_place is not None for seat in seats):
        return False
    damage.require_playable([table], seats)
    step = dealing.deal(table, seats, briefing.stakes, briefing.standing_order, now)
    if step:
        dealing.begin(table, seats, step, now)
    return step is not None


@transaction.atomic
def show_presence(game_id: int, member_id: int) -> bool:
    """Mark a seat as connected or not, as long as that neither starts nor stops the game's clocks."""
    game = lock(Game, game_id)
    first = game.tables.order_by("pk").values_list("briefing", flat=True).first()
    if first and read_briefing(first).about is None:  # An upgrade has left its tables to be briefed afresh.
        return False
    seat = Seat.objects.filter(game=game, member_id=member_id).first()
    here = Presence.objects.filter(game=game, member_id=member_id).fresh().exists()
    if seat is None or seat.connected == here:
        return True
    table = Table.objects.select_for_update().get(pk=seat.table_id)
    others = Seat.objects.filter(game=game, member__is_bot=False).exclude(pk=seat.pk)
    # A game that awaits everyone goes on waiting while another is missing. Any other goes on while another is here.
    unchanged = others.filter(connected=not table.awaits_everyone).exists()
    if not unchanged or game.kind == Game.Kind.CASH:  # A cash game times each absence.
        return False
    Seat.objects.filter(pk=seat.pk).update(connected=here, has_connected=True)
    publishing.store(table, publishing.readable_hand(table), snapshot.occupants_of(table))
    return True
