"""The one write path of a hand. People, bots and timers all come through `_apply`, holding only the table's lock."""

from datetime import datetime, timedelta

import msgspec
from django.db import transaction
from msgspec.structs import replace

from accounts import clock
from accounts.access import Viewer
from accounts.errors import Refused
from accounts.ledger.money import chip_unit_of
from accounts.words.phrases import phrase
from tables import chance, engine
from tables.bots.strategy import decide
from tables.history.recording import record_show
from tables.hosts import read_briefing
from tables.models import Table, statements
from tables.protocol import snapshot
from tables.protocol.messages import Act, Advance, Request, Show
from tables.protocol.snapshot import Occupant
from tables.services import facts, faults, hands, publishing, turns


def act(*, table_id: int, member_id: int, command: Act) -> None:
    """Apply a player's tap, or raise `Refused`. A command that was accepted before is accepted again, to no effect."""
    with faults.contained(table_id), transaction.atomic():
        table = statements.lock_table(table_id)
        if not is_new(table_id, member_id, command):
            return
        hand, seat = _hand_and_seat(table, member_id, command.hand)
        if command.turn != table.turn:
            raise Refused(phrase("turn_over", "That turn is over."), code="stale")
        now = clock.now()
        move = engine.Act(seat, command.action, command.to, at=clock.millis(now))
        _apply(table, hand, snapshot.occupants_of(table), move, now)


def choose_in_advance(*, table_id: int, member_id: int, command: Advance) -> None:
    with faults.contained(table_id), transaction.atomic():
        table = statements.lock_table(table_id)
        if not is_new(table_id, member_id, command):
            return
        hand, seat = _hand_and_seat(table, member_id, command.hand)
        advances = {each: advance for each, advance in table.read_advances().items() if each != seat}
        if command.choice:
            advances[seat] = engine.Advance(command.street, command.choice, command.to)
            if advances[seat].action(hand, seat) is None:
                raise Refused(phrase("betting_moved_on", "The betting has moved on."), code="stale")
        table.write_advances(advances)
        if seat == hand.to_act and table.due_at and command.choice:  # Their turn came while this was on its way.
            table.due_at = min(table.due_at, clock.now() + timedelta(seconds=turns.ADVANCE_TAKES[0]))
            publishing.wake_table(table)
        elif seat == hand.to_act and table.due_at:
            table.due_at = table.deadline
        publishing.store_privately(table, hand, member_id)


def _hand_and_seat(table: Table, member_id: int, hand_number: int) -> tuple[engine.Hand, int]:
    if table.status == Table.Status.FAULTED:
        raise Refused(facts.TableHasStopped().worded({}), code="paused")
    hand = table.read_hand()
    if hand is None:
        raise Refused(phrase("no_hand_yet", "No hand has been dealt yet."), code="stale")
    if hand.finished or hand_number != table.hand_number:
        raise Refused(phrase("that_hand_over", "That hand is over."), code="stale")
    seat = next((player.seat for player in hand.players if player.member == member_id), None)
    if seat is None:
        raise Refused(phrase("not_in_hand", "You are not in this hand."), code="not_in_hand")
    return hand, seat


def show(*, table_id: int, member_id: int, command: Show) -> None:
    """Turn over the cards that have just won uncalled."""
    with faults.contained(table_id), transaction.atomic():
        table = statements.lock_table(table_id)
        if not is_new(table_id, member_id, command):
            return
        if not read_briefing(table.briefing).allows_showing:
            raise Refused(phrase("showing_off", "Showing cards is off in this game."))
        hand = table.read_hand() if (table.status, table.hand_number) == (Table.Status.WAITING, command.hand) else None
        seat = engine.may_show(hand) if hand else None
        if hand is None or seat is None or hand.player(seat).member != member_id:
            raise Refused(phrase("cannot_show", "You can show only a hand that has just won uncalled."), code="stale")
        now = clock.now()
        step = _accepted(table, engine.show(hand, seat, at=clock.millis(now)))
        table.state = engine.encode(step.state).decode()
        table.due_at = now + timedelta(seconds=hands.PAUSE_TO_SHOW)
        record_show(table=table, state=step.state)
        publishing.store(table, step.state, snapshot.occupants_of(table), step.events)
        publishing.wake_table(table)


def is_new(table_id: int, member_id: int, command: Request) -> bool:
    """Note a command under the table's lock. A refusal rolls the note back, so only accepted ones are remembered."""
    hand = command.hand if isinstance(command, Act | Advance | Show) else None
    return statements.note_command(table_id, member_id, command.id, hand)


def end_turn(*, table_id: int, hand_number: int, turn: int) -> None:
    """Act for a bot, or for a person whose time is up. Does nothing unless that very turn is still open and due."""
    with faults.contained(table_id), transaction.atomic():
        table = statements.lock_table(table_id)
        now = clock.now()
        if (table.status, table.hand_number, table.turn) != (Table.Status.PLAYING, hand_number, turn):
            return
        if table.due_at is None or table.due_at > now:
            return
        hand = engine.decode(table.state)
        occupants = snapshot.occupants_of(table)
        player = next(occupant for occupant in occupants if occupant.number == hand.to_act)
        at = clock.millis(now)
        if player.skipped:
            # Someone who dropped out in the middle of a hand keeps it for as long as that is free.
            played = any(isinstance(each, engine.Acted) and each.seat == player.number for each in hand.events)
            action = engine.default_action(hand) if played and not player.leaving else engine.Action.FOLD
            move = engine.Act(player.number, action, cause=engine.Cause.ABSENT, at=at)
        elif player.bot:
            seen = snapshot.take(table, hand, occupants, ()).frame_for(Viewer(player.member, None))
            decision = decide(msgspec.json.decode(seen), chance.source())
            move = engine.Act(player.number, engine.Action(decision.action), decision.to, at=at)
        elif (advance := table.read_advances().get(player.number)) and (chosen := advance.action(hand, player.number)):
            move = engine.Act(player.number, chosen, cause=engine.Cause.ADVANCE, at=at)
        elif turns.start_bank(table, player, now):
            publishing.store(table, hand, occupants)
            publishing.wake_table(table)
            return
        else:
            move = engine.Act(player.number, engine.default_action(hand), cause=engine.Cause.TIMEOUT, at=at)
        _apply(table, hand, occupants, move, now)


def _apply(table: Table, hand: engine.Hand, occupants: list[Occupant], move: engine.Act, now: datetime) -> None:
    offline = any(each.number == move.seat and not (each.connected or each.bot) for each in occupants)
    step = _accepted(table, engine.step(hand, replace(move, offline=offline)))
    occupants = [turns.settle(table, each, move.cause, now) if each.number == move.seat else each for each in occupants]
    turns.drop_lapsed_advances(table, step.state, move.seat)
    occupants = hands.advance(table, step, occupants, now)
    publishing.store(table, step.state, occupants, step.events)
    publishing.wake_table(table)


def _accepted(table: Table, step: engine.Step | engine.Refusal) -> engine.Step:
    if isinstance(step, engine.Refusal):
        raise Refused(step.phrase(chip_unit_of(table.game)), code=step.code)
    return step
