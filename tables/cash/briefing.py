"""What a cash table shows. docs/protocol.md describes the fields."""

from msgspec import Struct

from accounts import clock
from accounts.facts.statements import Who
from accounts.ledger import sheets
from tables.cash import cashier, mixing
from tables.cash.models import CashPlayer
from tables.models import Seat
from tables.protocol.briefing import Briefing, Mix, Question
from tables.services.floor import Floor


class Options(Struct):
    approval: bool
    straddle: bool
    run_twice: bool
    bomb_pots: bool
    show: bool


class BuyInRequest(Struct):
    member: int
    name: Who
    amount: int
    buy_ins: int | None = None


class CashView(Struct):
    min_buy_in: int
    max_buy_in: int
    paused: bool
    ending: bool
    rebuys: bool
    options: Options
    bomb_next: bool
    waiting: list[Who]
    seats_on_offer: int
    requests: list[BuyInRequest]
    capacity: int | None = None


class PlayerView(Struct):
    buy_ins: int
    least: int
    queued: int | None
    needs_approval: bool
    leaving: bool
    removed: bool
    owes: int
    post: bool
    straddle: bool
    run_twice: bool
    waiting_place: int | None
    offer_ends_at: int | None
    cash_out_at: int | None
    net: int
    seat_held: bool = False
    may_rebuy: bool = False
    never_twice: bool = False


class GameView(Struct):
    cash: CashView
    clock: None = None
    mix: Mix | None = None


class Note(Struct):
    cash: PlayerView


class CashBriefing(Briefing, tag="cash"):
    game: GameView  # type: ignore[assignment]
    notes: dict[int, Note]  # type: ignore[assignment]

    def question_for(self, member_id: int) -> Question | None:
        mix, note = self.game.mix, self.notes.get(member_id)
        if mix and mix.chooser and mix.chooser.name.member == member_id and not mix.next:
            return Question("choice", mix.chooser.ends_at)
        if note and note.cash.seat_held:
            return Question("seat", note.cash.offer_ends_at)
        return Question("rebuy", note.cash.cash_out_at) if note and note.cash.may_rebuy else None


def brief(floor: Floor, players: dict[int, CashPlayer], line: list[CashPlayer]) -> CashBriefing:
    nets = {member: total.cashed_out - total.bought for member, total in sheets.totals(floor.game).items()}
    return CashBriefing(
        game=GameView(_cash_view(floor, players, line), mix=mixing.view(floor)),
        notes={member: Note(_player_view(floor, each, line, nets.get(member, 0))) for member, each in players.items()},
        allows_showing=floor.game.cash.show,
        allows_rabbit=floor.game.cash.rabbit,
    )


def _cash_view(floor: Floor, players: dict[int, CashPlayer], line: list[CashPlayer]) -> CashView:
    cash = floor.game.cash
    return CashView(
        min_buy_in=cash.min_buy_in,
        max_buy_in=cash.max_buy_in,
        paused=cash.paused,
        ending=cash.ending,
        rebuys=cash.rebuys,
        options=Options(cash.approval, cash.straddle, cash.run_twice, cash.bomb_pots, cash.show),
        bomb_next=not cash.ending and cash.is_bomb_pot(floor.tables[0].hand_number + 1),
        waiting=[Who(player.member_id) for player in line],
        seats_on_offer=sum(1 for player in line if player.seat_held),
        requests=[
            BuyInRequest(pk, Who(pk), each.queued, each.buy_ins) for pk, each in players.items() if each.needs_approval
        ],
        capacity=cash.capacity(floor.tables[0]),
    )


def _player_view(floor: Floor, player: CashPlayer, line: list[CashPlayer], net: int) -> PlayerView:
    cash = floor.game.cash
    seat = floor.seat_of(player.member_id) or Seat()
    cash_out_at = cashier.cash_out_at(player)
    bust = seat.stack == 0 and not seat.leaving and not player.queued
    return PlayerView(
        buy_ins=player.buy_ins,
        least=player.least_buy_in(floor.now),
        queued=player.queued or None,
        needs_approval=player.needs_approval,
        leaving=seat.leaving,
        removed=player.removed,
        owes=seat.owes_big * cash.big_blind + seat.owes_small * cash.small_blind,
        post=seat.will_post,
        straddle=seat.straddles,
        run_twice=seat.runs_twice,
        never_twice=seat.never_twice,
        waiting_place=line.index(player) + 1 if player in line else None,
        offer_ends_at=clock.millis(player.offer_ends_at) if player.offer_ends_at else None,
        cash_out_at=clock.millis(cash_out_at) if cash_out_at else None,
        net=net,
        seat_held=player.seat_held,
        may_rebuy=bust and cash.rebuys and not cash.ending,
    )
