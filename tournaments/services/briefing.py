"""What a tournament's tables show."""

from datetime import datetime, timedelta
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from accounts import clock as wall
from accounts.facts.statements import Statement, Who
from accounts.ledger.money import unit_of
from accounts.models import Game
from tables.models import Table
from tables.protocol.briefing import Briefing, Finisher, Mix, read_briefing
from tournaments.models import Entry, Extra
from tournaments.rules.seating import Reason
from tournaments.rules.structures import blinds_from, level_at
from tournaments.services import briefing_types as shown
from tournaments.services import deals, states
from tournaments.services.desk import Desk
from tournaments.services.field import Field

PODIUM_PLACES = 3
_ARRIVALS: dict[str, type[Statement]] = {
    Reason.BALANCE: states.MovedToBalance,
    Reason.BREAK: states.MovedFromBrokenTable,
    Reason.FINAL: states.MovedToFinalTable,
}


class Briefer:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._can_deal = deals.is_possible(desk)
        self._entry_open = desk.entry_open
        self._awaited = desk.awaited
        self._tables = {seat.member_id: seat.table_id for seat in desk.floor.seats}
        left = max(len(desk.alive), 1)
        tournament = shown.TournamentView(
            currency=unit_of(desk.game),
            prize_pool=desk.pool,
            paid=desk.paid_places,
            average_stack=desk.chips_in_play // left,
            entry_open=self._entry_open,
            hand_for_hand=desk.tournament.hand_for_hand,
            paused=desk.tournament.paused,
            cancelled=desk.game.status == Game.Status.CANCELLED,
            winners=list(desk.winners),
            deal=_deal_view(desk),
            lapsed=[
                shown.Lapsed(entry.member_id, Who(entry.member_id), desk.purchases(entry), rebuy.price, rebuy.chips)
                for entry, rebuy in desk.lapsed
            ],
            reprieve=shown.Reprieve(_millis(desk.reprieve_ends_at), desk.all_purchases) if desk.awaited else None,
        )
        self._game = shown.GameView(left, desk.entry_count, _clock_view(desk), tournament, _mix(desk))

    def brief(self, table: Table) -> Briefing:
        """A table keeps a note for everyone who has sat there, so that they can find their way from it."""
        entries = self._desk.entries
        seats = self._desk.floor.seats_at(table)
        known = read_briefing(table.briefing).notes.keys() | {seat.member_id for seat in seats}
        bounties = {seat.number: bounty for seat in seats if (bounty := entries[seat.member_id].bounty)}
        return shown.TournamentBriefing(
            game=replace(self._game, tournament=replace(self._game.tournament, bounties=bounties)),
            notes={member: self._note(entries[member], table) for member in sorted(known & entries.keys())},
            allows_showing=self._desk.tournament.show,
            allows_rabbit=self._desk.tournament.rabbit,
            podium=_podium(self._desk),
        )

    def _note(self, entry: Entry, table: Table) -> shown.Note:
        desk = self._desk
        at = self._tables.get(entry.member_id)
        bought = desk.purchases(entry)
        offer = add_on = None
        if entry.offer_open:
            choices = [shown.Choice(extra.kind, self._price(extra), extra.chips) for extra in desk.choices(entry)]
            offer = shown.Offer(_millis(entry.offer_ends_at), bought, choices)
        if extra := desk.extras[Extra.Kind.ADD_ON] if entry.add_on_queued else at and desk.add_on_for(entry):
            add_on = shown.AddOn(extra.price, extra.chips, bought, entry.add_on_queued)
        shares = desk.deal.shares if desk.deal else []
        player = shown.PlayerView(
            arrived=entry.arrived or None,
            arrival=shown.Arrival(why.kind()) if (why := _ARRIVALS.get(entry.arrived)) else None,
            prize=entry.prize,
            place_final=not self._entry_open,
            can_deal=self._can_deal and at is not None and not entry.offer_open,
            deal_accepted=any(share["member"] == entry.member_id and share["accepted"] for share in shares),
            offer=offer,
            add_on=add_on,
            bounties_won=entry.bounties_won,
            disqualified=entry.exit == Entry.Exit.DISQUALIFIED,
            offer_lapsed=desk.late_rebuy_for(entry) is not None,
            awaited=entry in self._awaited,
        )
        return shown.Note(str(at) if at and at != table.pk else None, entry.place, player)

    def _price(self, extra: Extra) -> int:
        return extra.price + (self._desk.tournament.bounty if extra.kind == Extra.Kind.REENTRY else 0)


def clock_view(field: Field) -> dict[str, Any]:
    """Released."""
    return dict(to_builtins(_clock_view(field)))


def _clock_view(field: Field) -> shown.ClockView:
    clock = field.tournament.clock

    def blinds(index: int) -> shown.Blinds:
        level = blinds_from(field.structure, index)
        return shown.Blinds(level.small_blind, level.big_blind, level.ante)

    return shown.ClockView(
        level=field.level_number,
        on_break=field.on_break,
        break_next=level_at(field.structure, clock.index + 1).is_break,
        ends_at=_millis(clock.ends_at),
        remaining=None if clock.remaining is None else clock.remaining // timedelta(milliseconds=1),
        blinds=blinds(clock.index),
        next=blinds(clock.index + 1),
        index=clock.index,
    )


def _podium(field: Field) -> list[Finisher]:
    if field.tournament.game.status != Game.Status.FINISHED:
        return []
    finishers = [
        Finisher(member, entry.place, entry.prize or 0, entry.bounties_won)
        for member, entry in field.entries.items()
        if entry.place and entry.place <= PODIUM_PLACES
    ]
    return sorted(finishers, key=lambda each: each.place)


def _mix(field: Field) -> Mix | None:
    tournament = field.tournament
    if not tournament.mix:
        return None
    return Mix("rotation", tournament.games, field.game_from(tournament.level_index + 1), level=field.current_game)


def _deal_view(field: Field) -> shown.DealView | None:
    if (deal := field.deal) is None:
        return None
    shares = [shown.Share(Who(each["member"]), each["chips"], each["amount"], each["accepted"]) for each in deal.shares]
    return shown.DealView(deal.pk, deal.method, deal.reserve, _millis(deal.ends_at), shares)


def _millis(moment: datetime | None) -> int | None:
    return wall.millis(moment) if moment else None
