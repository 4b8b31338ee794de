"""What players do after a hand, or choose for then: showing cards, the 7-2 bounty and the rabbit hunt."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F

from accounts import clock
from accounts.access import Viewer
from accounts.errors import Refused
from accounts.words.phrases import phrase
from tables import engine
from tables.history.recording import record_show
from tables.hosts import read_briefing
from tables.models import Seat, Table, statements
from tables.protocol import snapshot
from tables.protocol.messages import Rabbit, Show, ShowAfter
from tables.services import commands, faults, hands, publishing

# However many cards are turned over, one after another, the next hand comes.
LONGEST_PAUSE = timedelta(seconds=25)


def show(*, table_id: int, viewer: Viewer, command: Show) -> None:
    with faults.contained(table_id), transaction.atomic():
        table = statements.lock_table(table_id)
        if not commands.is_new(table_id, viewer.member_id, command):
            return
        hand, seat = commands.hand_and_seat(table, viewer.member_id, command.hand, over=True)
        _require_showing(table, hand, seat, viewer)
        _require_over(hand)
        _show(table, hand, seat, command.cards)


def show_after(*, table_id: int, viewer: Viewer, command: ShowAfter) -> None:
    with faults.contained(table_id), transaction.atomic():
        table = statements.lock_table(table_id)
        if not commands.is_new(table_id, viewer.member_id, command):
            return
        taking_back = command.cards == []  # Which works even after the host has turned showing off.
        hand, seat = commands.hand_and_seat(table, viewer.member_id, command.hand, over=not taking_back)
        if not taking_back:
            _require_showing(table, hand, seat, viewer)
        if hand.finished:  # It ended while this was on its way, or a page was still dealing out the board.
            _show(table, hand, seat, command.cards)
            return
        hand = commands.accepted(table, engine.plan_to_show(hand, seat, command.cards))
        table.state = engine.encode(hand).decode()
        publishing.store_privately(table, hand, viewer.member_id)


def hunt_rabbit(*, table_id: int, member_id: int, command: Rabbit) -> None:
    with faults.contained(table_id), transaction.atomic():
        table = statements.lock_table(table_id)
        if not commands.is_new(table_id, member_id, command):
            return
        if not read_briefing(table.briefing).allows_rabbit:
            raise Refused(phrase("rabbit_off", "Rabbit hunting is off in this game."))
        hand, seat = commands.hand_and_seat(table, member_id, command.hand, over=True)
        _require_over(hand)
        if not hand.rabbits:  # Or somebody else was quicker, and the cards are there to see.
            step = engine.hunt_rabbit(hand, seat, at=clock.millis(clock.now()))
            _add_to_the_hand(table, commands.accepted(table, step))


def _show(table: Table, hand: engine.Hand, seat: int, cards: list[str] | None) -> None:
    at = clock.millis(clock.now())
    after = commands.accepted(table, engine.show_cards(hand, seat, cards, at=at)).state
    if (winner := engine.bounty_winner(after)) and winner.shown:
        after = _collect_bounty(table, after, winner, at)
    _add_to_the_hand(table, engine.Step.since(hand, after))


def _collect_bounty(table: Table, hand: engine.Hand, winner: engine.Player, at: int) -> engine.Hand:
    gone = snapshot.gone_since(hand, snapshot.occupants_of(table))
    if winner.seat in gone:
        return hand
    paid = commands.accepted(table, engine.collect_bounty(hand, gone=gone, at=at)).state
    for player in paid.players:
        if gain := player.stack - hand.player(player.seat).stack:
            Seat.objects.filter(table=table, number=player.seat).update(stack=F("stack") + gain)
    return paid


def _require_over(hand: engine.Hand) -> None:
    if not hand.finished:
        raise Refused(phrase("hand_not_over", "The hand is not over yet."), code="stale")


def _require_showing(table: Table, hand: engine.Hand, seat: int, viewer: Viewer) -> None:
    # This comes first, since any other answer would tell such a sign-in something of the cards.
    if viewer.owner_of(hand.events[0].at) is None:
        raise Refused(phrase("cards_from_before", "You signed in after the deal, so you cannot show these cards."))
    if not read_briefing(table.briefing).lets_show(hand, hand.player(seat)):
        raise Refused(phrase("showing_off", "Showing cards is off in this game."))


def _add_to_the_hand(table: Table, step: engine.Step) -> None:
    engine.check_chips(step.state)
    table.state = engine.encode(step.state).decode()
    if table.due_at:
        ended = next(event.at for event in step.state.events if isinstance(event, engine.Ended))
        now = clock.now()
        left = LONGEST_PAUSE - timedelta(milliseconds=clock.millis(now) - ended)
        table.due_at = max(table.due_at, now + min(hands.time_to_look(table, step.state, now), left))
    record_show(table=table, state=step.state)
    publishing.store(table, step.state, snapshot.occupants_of(table), step.events)
    publishing.wake_table(table)
