"""The tournament as its tables' host. Each pass makes every routine ruling that is due, in the order of `_rule`."""

from datetime import datetime, timedelta
from functools import partial

from django.db.models import F

from accounts.models import Game
from accounts.rows import change
from tables.hosts import Close, Deal, Hold, Orders, Requests, Ruling
from tables.models import Table
from tables.services import faults
from tables.services.floor import Floor, direct
from tournaments.models import Tournament
from tournaments.room.models import Step
from tournaments.rules import seating
from tournaments.rules.structures import blinds_from
from tournaments.services import deals, entries, levels, results, seats, setup
from tournaments.services.briefing import Briefer
from tournaments.services.desk import Desk
from tournaments.services.requests import REQUESTS


class TournamentHost:
    requests: Requests = REQUESTS

    def direct(self, floor: Floor) -> dict[int, Orders]:
        if floor.game.real_cards and floor.game.started_at:
            _mind_the_room(Desk(floor))
        if not floor.tables:
            return {}
        desk = Desk(floor)
        floor.winding_up = floor.game.is_over
        plan = _rule(desk) if floor.game.status == Game.Status.RUNNING else seating.Plan()
        _keep_time(desk)
        level = blinds_from(desk.structure, desk.tournament.level_index)
        stakes = desk.tournament.stakes_at(level, players_left=len(floor.seats))
        hold, briefer = _hold_everywhere(desk, plan), Briefer(desk)
        waiting = any(entry.offer_open or entry.add_on_queued for entry in desk.entries.values())
        settled = not (waiting or plan.pending or desk.tournament.hand_for_hand)
        return {
            table.pk: Orders(_ruling(desk, table, hold, plan), stakes, partial(briefer.brief, table), settled)
            for table in floor.tables
        }

    def repay(self, floor: Floor, lost: timedelta) -> None:
        if not floor.game.real_cards:  # A room plays on.
            self.shift(floor, lost)

    def shift(self, floor: Floor, step: timedelta) -> None:
        desk = Desk(floor)
        desk.set_clock(desk.tournament.clock.repaid(step))
        desk.tournament.entries.update(offer_ends_at=F("offer_ends_at") + step)
        desk.tournament.deals.filter(status="open").update(ends_at=F("ends_at") + step)
        # Undoing a jump to a level takes off the time since.
        Step.objects.filter(tournament=desk.tournament, kind=Step.Kind.LEVEL).update(at=F("at") + step)

    def sweep(self, now: datetime) -> None:
        levels.sweep(now)
        setup.start_those_due(now)
        for game_id in list(Tournament.objects.filter(due_at__lte=now).values_list("pk", flat=True)):
            with faults.watched(game_id):
                direct(game_id)


def _rule(desk: Desk) -> seating.Plan:
    """Busts, offers, removals and add-ons; then a deal or a winner; then places, moves and the bubble."""
    floor, tournament = desk.floor, desk.tournament
    if tournament.hand_for_hand and not desk.all_between_hands:
        entries.serve_seats(desk)
        results.update(desk)
        return seating.Plan()
    finished = sorted(filter(floor.between_hands, desk.working_tables), key=lambda table: table.due_at or desk.now)
    for together in [finished] if tournament.hand_for_hand else [[table] for table in finished]:
        entries.take_busts(desk, *together)
    entries.time_offers(desk)
    entries.serve_seats(desk)
    deals.progress(desk)
    if len(floor.seats) == 1 and not floor.game.is_over:
        results.finish(desk, {seat.member_id: seat.stack for seat in floor.seats})
    if floor.game.is_over:
        return seating.Plan()
    _take_stock(desk)
    plan = seats.rearrange(desk)
    on_the_bubble = tournament.entry_closed and len(floor.seats) == desk.paid_places + 1
    hand_for_hand = on_the_bubble and len(desk.working_tables) > 1 and not desk.last_agreed
    if hand_for_hand and not tournament.hand_for_hand:
        floor.announce("This is the bubble: play is hand-for-hand.")
    change(tournament, hand_for_hand=hand_for_hand)
    return plan


def _mind_the_room(desk: Desk) -> None:
    """With real cards the host makes the rulings, which leaves the clock and the places."""
    if not desk.game.is_over:
        levels.catch_up(desk)
        _take_stock(desk)
    _keep_time(desk)


def _take_stock(desk: Desk) -> None:
    results.update(desk)
    change(desk.game, summary=f"{len(desk.alive)} of {desk.entry_count} players left")


def _keep_time(desk: Desk) -> None:
    # A break runs on with nobody there, since going away is what it is for.
    stands = desk.game.is_over or desk.tournament.paused or desk.deal or (desk.floor.stall and not desk.on_break)
    desk.set_clock(desk.tournament.clock.running(not stands, desk.now))
    deadlines = [entry.offer_ends_at for entry in desk.offers] + [desk.deal.ends_at if desk.deal else None]
    change(desk.tournament, due_at=min(filter(None, deadlines), default=None))


def _hold_everywhere(desk: Desk, plan: seating.Plan) -> str:
    if desk.tournament.paused:
        return "The tournament is paused."
    if desk.deal:
        return "A deal is being discussed."
    if desk.on_break:
        return "The tournament is on a break."
    if plan.awaits_final_table:
        return "The final table is drawn when the other hands are over."
    if desk.tournament.hand_for_hand and not desk.all_between_hands:
        return "Hand-for-hand: waiting for the other tables."
    return ""


def _ruling(desk: Desk, table: Table, hold: str, plan: seating.Plan) -> Ruling:
    if table.status == Table.Status.CLOSED:
        return Close(table.message)
    if desk.game.is_over:
        return Close(desk.game.summary)
    if hold or table.pk in plan.too_short:
        return Hold(hold or "Waiting for players from the other tables.")
    return Deal(level=desk.level_number)
