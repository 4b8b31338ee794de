"""A cash game as its table's host."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import F

from accounts import clock
from accounts.ledger import sheets
from accounts.ledger.money import format_amount, unit_of
from accounts.models import Game
from accounts.rows import change
from tables.cash import cashier, frames, hosting, playing
from tables.cash.models import CashGame, CashPlayer
from tables.cash.room.books import summarize
from tables.hosts import Briefing, Close, Deal, Hold, Orders, Requests, Ruling
from tables.live.messages import ComeBack
from tables.models import Seat
from tables.services import damage, faults
from tables.services.floor import TOO_FEW, Floor, direct, open_floor

# Everyone who is seated for the first hand comes in free, so it waits a little for those still choosing a seat.
GATHERING = timedelta(seconds=10)


class CashHost:
    requests: Requests = {
        frames.Sit: playing.sit,
        frames.AddChips: playing.add_chips,
        frames.CancelChips: playing.cancel_chips,
        frames.SitOut: playing.sit_out,
        ComeBack: playing.come_back,
        frames.Leave: playing.leave,
        frames.Prefer: playing.prefer,
        frames.Wait: playing.wait,
        frames.Approve: hosting.approve,
        frames.Pause: hosting.pause,
        frames.BombPot: hosting.bomb_pot,
        frames.Remove: hosting.remove,
        frames.End: hosting.end,
    }

    def direct(self, floor: Floor) -> dict[int, Orders]:
        if floor.game.real_cards:
            summarize(floor.game)
        if not floor.tables:  # It is played with real cards, or was imported.
            return {}
        cash, table = floor.game.cash, floor.tables[0]
        damage.require_sound(cash)
        players = {player.member_id: player for player in cash.players.select_related("member")}
        floor.winding_up = cash.ending or any(seat.leaving and floor.in_hand(seat) for seat in floor.seats)
        cashier.serve_seats(floor, players)
        if cash.ending and not floor.seats and not floor.game.is_over:
            change(floor.game, status=Game.Status.FINISHED, finished_at=floor.now)
        line = cashier.offer_seats(floor, players)
        ruling = _ruling(floor, cash)
        _keep_current(floor, cash, players)
        return {table.pk: Orders(ruling, cash.stakes, lambda: _briefing(floor, players, line))}

    def repay(self, floor: Floor, lost: timedelta) -> None:
        players = CashPlayer.objects.filter(cash=floor.game.pk)
        players.update(absent_since=F("absent_since") + lost, offer_ends_at=F("offer_ends_at") + lost)

    def shift(self, floor: Floor, step: timedelta) -> None:
        times = ("absent_since", "offer_ends_at", "left_at", "waiting_since")
        CashPlayer.objects.filter(cash=floor.game.pk).update(**{name: F(name) + step for name in times})
        CashGame.objects.filter(pk=floor.game.pk).update(first_deal_at=F("first_deal_at") + step)

    def sweep(self, now: datetime) -> None:
        due = Game.objects.filter(cash__isnull=False, status=Game.Status.SCHEDULED, starts_at__lte=now)
        for game_id in list(due.values_list("pk", flat=True)):
            with faults.watched(game_id), open_floor(game_id) as floor:
                if due.filter(pk=game_id).exists():  # It may have been put off while this waited for the lock.
                    hosting.start(floor, None)
        for game_id in list(CashGame.objects.filter(due_at__lte=now).values_list("pk", flat=True)):
            with faults.watched(game_id):
                direct(game_id)


def chips_in_play(game: Game) -> dict[int, int]:
    return dict(Seat.objects.filter(game=game).values_list("member_id", "stack"))


def _ruling(floor: Floor, cash: CashGame) -> Ruling:
    table = floor.tables[0]
    if floor.game.status == Game.Status.SCHEDULED:
        return Hold("The table has not opened yet.")
    if floor.game.status == Game.Status.CANCELLED:
        return Close("The game is cancelled.")
    if cash.ending:
        return Close("The game is over.")
    if cash.paused:
        return Hold("The host has paused the game.")
    if not table.hand_number and not table.fast and not table.awaits_everyone:
        if sum(1 for seat in floor.seats if seat.stack and not seat.sitting_out) < 2:
            return Hold(TOO_FEW)
        cash.first_deal_at = cash.first_deal_at or floor.now + GATHERING
        if floor.now < cash.first_deal_at:
            return Hold("The first hand is a few seconds away.")
    return Deal(bomb_pot=cash.bomb_blinds * cash.big_blind if cash.is_bomb_pot(table.hand_number + 1) else 0)


def _keep_current(floor: Floor, cash: CashGame, players: dict[int, CashPlayer]) -> None:
    """The game's next deadline, and its line in the club's lists."""
    deadlines = [cash.first_deal_at]
    for player in players.values():
        deadlines += [player.offer_ends_at, _cash_out_at(player)]
    due_at = min((each for each in deadlines if each and each > floor.now), default=None)
    if due_at != cash.due_at:
        cash.due_at = due_at
        cash.save(update_fields=["due_at", "first_deal_at"])
    blinds = "/".join(format_amount(blind, unit_of(floor.game)) for blind in (cash.small_blind, cash.big_blind))
    played = sum(1 for player in players.values() if player.buy_ins)
    who = f"{played} played" if floor.game.is_over else f"{len(floor.seats)} of {floor.tables[0].size} seats taken"
    if not floor.game.started_at:
        who = "cancelled" if floor.game.is_over else f"{floor.tables[0].size} seats"
    change(floor.game, summary=f"{blinds}, {who}")


def _cash_out_at(player: CashPlayer) -> datetime | None:
    return player.absent_since + cashier.LONG_ABSENT if player.absent_since else None


def _briefing(floor: Floor, players: dict[int, CashPlayer], line: list[CashPlayer]) -> Briefing:
    nets = {member: total.cashed_out - total.bought for member, total in sheets.totals(floor.game).items()}
    return Briefing(
        game={"clock": None, "cash": _game_view(floor, players, line)},
        notes={
            member: {"cash": _player_view(floor, player, line) | {"net": nets.get(member, 0)}}
            for member, player in players.items()
        },
        allows_showing=floor.game.cash.show,
    )


def _game_view(floor: Floor, players: dict[int, CashPlayer], line: list[CashPlayer]) -> dict[str, Any]:
    cash, table = floor.game.cash, floor.tables[0]
    return {
        **{name: getattr(cash, name) for name in ("min_buy_in", "max_buy_in", "paused", "ending", "rebuys")},
        "options": {name: getattr(cash, name) for name in ("approval", "straddle", "run_twice", "bomb_pots", "show")},
        "bomb_next": cash.is_bomb_pot(table.hand_number + 1),
        "waiting": [player.member.name for player in line],
        "seats_on_offer": sum(1 for player in line if player.offer_ends_at),
        "requests": [
            {"member": member, "name": player.member.name, "amount": player.queued}
            for member, player in players.items()
            if player.needs_approval
        ],
    }


def _player_view(floor: Floor, player: CashPlayer, line: list[CashPlayer]) -> dict[str, Any]:
    cash = floor.game.cash
    seat = floor.seat_of(player.member_id) or Seat()
    cash_out_at = _cash_out_at(player)
    return {
        "buy_ins": player.buy_ins,
        "least": player.least_buy_in(floor.now),
        "queued": player.queued or None,
        "needs_approval": player.needs_approval,
        "leaving": seat.leaving,
        "removed": player.removed,
        "owes": seat.owes_big * cash.big_blind + seat.owes_small * cash.small_blind,
        "post": seat.will_post,
        "straddle": seat.straddles,
        "run_twice": seat.runs_twice,
        "waiting_place": line.index(player) + 1 if player in line else None,
        "offer_ends_at": clock.millis(player.offer_ends_at) if player.offer_ends_at else None,
        "cash_out_at": clock.millis(cash_out_at) if cash_out_at else None,
    }
