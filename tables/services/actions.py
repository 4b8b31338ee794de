"""The one write path of a hand. People, bots and timers all come through `_apply`, holding only the table's lock."""

from datetime import datetime, timedelta

import msgspec
from django.db import transaction
from msgspec.structs import replace

from accounts import clock
from accounts.access import Viewer
from accounts.errors import Refused
from accounts.words.phrases import phrase
from tables import chance, engine
from tables.bots.strategy import decide
from tables.models import Table, statements
from tables.protocol import snapshot
from tables.protocol.messages import Act, Advance, RunTwice, Show
from tables.protocol.snapshot import Occupant
from tables.services import faults, hands, publishing, rituals, turns
from tables.services.commands import accepted, hand_and_seat
from tables.services.commands import is_new as is_new


def act(*, table_id: int, member_id: int, command: Act) -> None:
    """Apply a player's tap, or raise `Refused`. A command that was accepted before is accepted again, to no effect."""
    with faults.contained(table_id), transaction.atomic():
        table = statements.lock_table(table_id)
        if not is_new(table_id, member_id, command):
            return
        hand, seat = hand_and_seat(table, member_id, command.hand)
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
        hand, seat = hand_and_seat(table, member_id, command.hand)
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
            turns.wait_on(table, clock.now())
        publishing.store_privately(table, hand, member_id)


def answer(*, table_id: int, member_id: int, command: RunTwice) -> None:
    """Say whether to run it twice."""
    with faults.contained(table_id), transaction.atomic():
        table = statements.lock_table(table_id)
        if not is_new(table_id, member_id, command):
            return
        hand, seat = hand_and_seat(table, member_id, command.hand)
        now = clock.now()
        step = accepted(table, engine.answer(hand, seat, on=command.on, at=clock.millis(now)))
        hands.go_on(table, step, snapshot.occupants_of(table), now)


def show(*, table_id: int, member_id: int, command: Show) -> None:
    """Released. A socket goes straight to `rituals.show`, with its own sign-in."""
    rituals.show(table_id=table_id, viewer=Viewer(member_id), command=command)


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
        at = clock.millis(now)
        if hand.asking:
            silence = engine.answer(hand, hand.asking[0], on=False, cause=engine.Cause.TIMEOUT, at=at)
            hands.go_on(table, accepted(table, silence), occupants, now)
            return
        player = next(occupant for occupant in occupants if occupant.number == hand.to_act)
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
        elif table.deadline is None and table.untimed:
            turns.wait_on(table, now)
            statements.save_table(table)
            return
        elif turns.start_bank(table, player, now):
            publishing.store(table, hand, occupants)
            publishing.wake_table(table)
            return
        else:
            move = engine.Act(player.number, engine.default_action(hand), cause=engine.Cause.TIMEOUT, at=at)
        _apply(table, hand, occupants, move, now)


def _apply(table: Table, hand: engine.Hand, occupants: list[Occupant], move: engine.Act, now: datetime) -> None:
    offline = any(each.number == move.seat and not (each.connected or each.bot) for each in occupants)
    step = accepted(table, engine.step(hand, replace(move, offline=offline)))
    if (winner := engine.bounty_winner(step.state)) and any(e.bot and e.number == winner.seat for e in occupants):
        shown = accepted(table, engine.show_cards(step.state, winner.seat, at=move.at))
        step = engine.Step.since(hand, accepted(table, engine.collect_bounty(shown.state, at=move.at)).state)
    occupants = [turns.settle(table, each, move.cause, now) if each.number == move.seat else each for each in occupants]
    turns.drop_lapsed_advances(table, step.state, move.seat)
    hands.go_on(table, step, occupants, now)
