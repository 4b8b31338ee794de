"""Moving a locked table through a hand: each new turn, and the end."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from tables import engine
from tables.history.recording import record_hand
from tables.hosts import read_briefing
from tables.models import Seat, Table
from tables.protocol.snapshot import Occupant
from tables.services import turns

# The browser times its animation to these pauses.
PAUSE_AFTER_FOLDS = 2.0
PAUSE_AFTER_SHOWDOWN = 5.0
PAUSE_A_STREET_RUN_OUT = 1.5
PAUSE_TO_SHOW = 4.0


def advance(table: Table, step: engine.Step, occupants: Sequence[Occupant], now: datetime) -> list[Occupant]:
    """Take the engine's step: ask the next player, or pay out and record the hand. Returns the seats afterwards."""
    hand = step.state
    engine.check_chips(hand)
    _check_seats(hand, occupants)
    table.state = engine.encode(hand).decode()
    if not hand.finished:
        table.status = Table.Status.PLAYING
        table.turn += 1
        turns.start_clock(table, hand, occupants, now)
        return list(occupants)

    table.status = Table.Status.WAITING
    table.asked_at = None
    table.due_at = now + timedelta(seconds=0 if table.fast else _pause_after(table, step.events))
    record_hand(table=table, state=hand)
    stacks = {player.seat: player.stack for player in hand.players}
    after = [occupant._replace(stack=stacks.get(occupant.number, occupant.stack)) for occupant in occupants]
    for occupant in set(after) - set(occupants):
        Seat.objects.filter(table=table, number=occupant.number).update(stack=occupant.stack)
    return after


def _check_seats(hand: engine.Hand, occupants: Sequence[Occupant]) -> None:
    seated = {(occupant.number, occupant.member, occupant.stack) for occupant in occupants}
    for entrant in hand.setup.entrants:
        if (entrant.seat, entrant.member, entrant.stack) not in seated:
            raise engine.BrokenInvariant(f"Seat {entrant.seat} changed during the hand.")


def _pause_after(table: Table, events: Sequence[engine.Event]) -> float:
    if not any(isinstance(event, engine.Shown) for event in events):
        return PAUSE_TO_SHOW if read_briefing(table.briefing).allows_showing else PAUSE_AFTER_FOLDS
    return PAUSE_AFTER_SHOWDOWN + PAUSE_A_STREET_RUN_OUT * sum(isinstance(event, engine.Board) for event in events)
