"""A turn's clock: its length, the time bank, actions chosen in advance, and timeouts."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from math import ceil

from tables import chance, engine
from tables.models import Seat, Table
from tables.protocol.snapshot import Occupant

PAUSE_FOR_THE_ABSENT = 0.6
# As long as a quick tap takes, so that an action chosen in advance looks like one.
ADVANCE_TAKES = (0.7, 1.8)
BOT_THINKS = (0.9, 2.2)
TIME_TO_ANSWER = 10  # Whether to run it twice.
BANK_REFILLS_A_HAND = 2
TIMEOUTS_BEFORE_AWAY = 2


def start_clock(table: Table, hand: engine.Hand, occupants: Sequence[Occupant], now: datetime) -> None:
    table.asked_at, table.bank_ends_at = now, None
    seconds = TIME_TO_ANSWER * table.patience if hand.asking else _time_to_act(table, hand, occupants)
    table.due_at = now + timedelta(seconds=seconds)


def _time_to_act(table: Table, hand: engine.Hand, occupants: Sequence[Occupant]) -> float:
    player = next(occupant for occupant in occupants if occupant.number == hand.to_act)
    if player.skipped:
        return 0 if table.fast else PAUSE_FOR_THE_ABSENT
    if player.bot:
        return 0 if table.fast else chance.source().uniform(*BOT_THINKS)
    return chance.source().uniform(*ADVANCE_TAKES) if player.number in table.read_advances() else table.turn_seconds


def wait_on(table: Table, now: datetime) -> None:
    """Leave the turn to its player. One that has no deadline is looked at again a turn's time later."""
    table.due_at = table.deadline or now + timedelta(seconds=table.turn_seconds)


def shift_clock(table: Table, step: timedelta) -> None:
    table.asked_at, table.bank_ends_at, table.due_at = (
        moment and moment + step for moment in (table.asked_at, table.bank_ends_at, table.due_at)
    )


def drop_lapsed_advances(table: Table, hand: engine.Hand, acted: int) -> None:
    advances = table.read_advances()
    table.write_advances({seat: each for seat, each in advances.items() if seat != acted and each.action(hand, seat)})


def start_bank(table: Table, player: Occupant, now: datetime) -> bool:
    """A full bank is one more turn's time. Nobody waits that out for a player who is not even connected."""
    seconds = player.bank_left(table)
    if table.bank_ends_at or not seconds or not player.connected:
        return False
    table.asked_at = now
    table.due_at = table.bank_ends_at = now + timedelta(seconds=seconds)
    return True


def settle(table: Table, player: Occupant, cause: engine.Cause, now: datetime) -> Occupant:
    """Charge the turn that has just ended to the player's bank and their count of timeouts."""
    if cause == engine.Cause.ABSENT:
        return player
    timeouts = player.timeouts + 1 if cause == engine.Cause.TIMEOUT else 0
    on_bank = table.bank_ends_at and not table.untimed
    used = ceil((now - table.asked_at).total_seconds()) if on_bank and table.asked_at else 0
    fields = {
        "timeouts": timeouts,
        # Whoever lets a called clock run out has walked off, and the host should not have to call it twice.
        "away": timeouts >= (1 if table.untimed else TIMEOUTS_BEFORE_AWAY),
        "bank_used": min(player.bank_used + max(used, 0), table.turn_seconds),
    }
    after = player._replace(**fields)  # type: ignore[arg-type]
    if after != player:
        Seat.objects.filter(table=table, number=player.number).update(**fields)
    return after


def refill_banks(seats: Sequence[Seat]) -> None:
    for seat in seats:
        if seat.bank_used:
            seat.bank_used = max(seat.bank_used - BANK_REFILLS_A_HAND, 0)
            seat.save(update_fields=["bank_used"])
