"""Stores a finished hand, with the public facts that lists and searches read in its place."""

from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from django.db.models import F

from tables import engine
from tables.history import categories
from tables.history.models import Hand, HandPlayer

if TYPE_CHECKING:
    from tables.models import Table

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def record_hand(*, table: "Table", state: engine.Hand) -> Hand:
    """Write the table's current hand in two queries. Call it inside the transaction that finishes the hand."""
    if not state.finished:
        raise engine.BrokenInvariant("only a finished hand can be recorded")
    events, stakes = state.events, state.setup.stakes
    pots = [event for event in events if isinstance(event, engine.Won)]
    total = sum(pot.amount for pot in pots)
    ended = next(event for event in events if isinstance(event, engine.Ended))
    hand = Hand.objects.create(
        club_id=table.game.club_id,
        game_id=table.game_id,
        table=table,
        number=table.hand_number,
        started_at=_EPOCH + timedelta(milliseconds=events[0].at),
        finished_at=_EPOCH + timedelta(milliseconds=ended.at),
        variant=stakes.variant,
        betting=stakes.limit.value,
        level=table.level,
        small_blind=stakes.small_blind,
        big_blind=stakes.big_blind,
        ante=stakes.ante,
        pot=total,
        pot_in_blinds=total / stakes.big_blind,
        board=" ".join(state.board),
        showdown=len(state.live()) > 1,
        all_in=any(event.all_in for event in events if isinstance(event, engine.Posted | engine.Acted)),
        winning_category=_winning_category(pots),
        events=engine.encode_events(events).decode(),
        events_format=state.format,
    )
    HandPlayer.objects.bulk_create(
        _result(hand, entrant, state.player(entrant.seat)) for entrant in state.setup.entrants
    )
    return hand


def record_show(*, table: "Table", state: engine.Hand) -> None:
    """Add a show, a rabbit or a bounty to the table's current hand, already recorded. None makes a showdown."""
    hand = Hand.objects.get(table=table, number=table.hand_number)
    hand.events = engine.encode_events(state.events).decode()
    hand.save(update_fields=["events"])
    hand.players.filter(seat__in=[player.seat for player in state.players if player.shown]).update(shown=True)
    if any(isinstance(event, engine.Bounty) for event in state.events):
        for player in state.players:
            hand.players.filter(seat=player.seat).update(net=player.stack - F("starting_stack"))


def _winning_category(pots: list[engine.Won]) -> str:
    """Read from the announced best five, which a hand that was never shown does not have."""
    best = pots[0].shares[0].best if pots else None
    return categories.STORED[engine.category(engine.rank(best))] if best else ""


def _result(hand: Hand, entrant: engine.Entrant, player: engine.Player) -> HandPlayer:
    return HandPlayer(
        hand=hand,
        member_id=entrant.member,
        seat=entrant.seat,
        starting_stack=entrant.stack,
        won=player.won,
        net=player.stack - entrant.stack,
        shown=player.shown,
    )
