"""What a player or an organizer can ask of a tournament over the table's socket."""

from typing import Literal

from accounts.models import Member
from accounts.rows import change
from tables.cash.frames import Pause
from tables.hosts import Requests
from tables.protocol.messages import ComeBack, Count, Request, TurnTimer
from tables.services import seats, timing
from tables.services.floor import Floor
from tournaments.services import controls, deals, entries, levels
from tournaments.services.desk import Desk


class Buy(Request):
    kind: Literal["rebuy", "reentry", "add_on"]
    bought: Count | None = None


class CancelAddOn(Request):
    pass


class Decline(Request):
    bought: Count | None = None


class AnswerDeal(Request):
    deal: Count
    on: bool


class AddTime(Request):
    seconds: int
    index: Count | None = None


class NextLevel(Request):
    index: Count | None = None


class PutBack(Request):
    member: Count
    bought: Count | None = None


class FinishNow(Request):
    bought: Count | None = None


def _buy(floor: Floor, member: Member, request: Buy) -> None:
    desk = Desk(floor)
    entries.time_offers(desk)
    entry = desk.entry_of(member.pk)
    entries.require_no_purchase_since(desk, entry, request.bought)
    entries.buy(desk, entry, request.kind)


def _cancel_add_on(floor: Floor, member: Member, _request: CancelAddOn) -> None:
    entries.cancel_add_on(Desk(floor).entry_of(member.pk))


def _decline(floor: Floor, member: Member, request: Decline) -> None:
    desk = Desk(floor)
    entry = desk.entry_of(member.pk)
    entries.require_no_purchase_since(desk, entry, request.bought)
    entries.decline(desk, entry)


def _answer_deal(floor: Floor, member: Member, request: AnswerDeal) -> None:
    deals.answer_at(Desk(floor), member, request.deal, request.on)


def _pause(floor: Floor, by: Member, request: Pause) -> None:
    controls.set_paused(_desk_for(floor, by), by, request.on)


def _add_time(floor: Floor, by: Member, request: AddTime) -> None:
    desk = _desk_for(floor, by)
    levels.require_level(desk, request.index)
    controls.shift_time(desk, by, request.seconds)


def _next_level(floor: Floor, by: Member, request: NextLevel) -> None:
    desk = _desk_for(floor, by)
    levels.require_level(desk, request.index)
    controls.jump_to(desk, by, desk.tournament.level_index + 1)


def _put_back(floor: Floor, by: Member, request: PutBack) -> None:
    controls.put_back_at(_desk_for(floor, by), by, request.member, request.bought)


def _finish_now(floor: Floor, by: Member, request: FinishNow) -> None:
    controls.stop_waiting(_desk_for(floor, by), by, request.bought)


def _switch_timer(floor: Floor, by: Member, request: TurnTimer) -> None:
    change(_desk_for(floor, by).tournament, untimed=not request.on)  # For tables that are still to be opened.
    timing.switch_timer(floor, by, request)


def _desk_for(floor: Floor, organizer: Member) -> Desk:
    organizer.require_organizer()
    return Desk(floor)


REQUESTS: Requests = {
    Buy: _buy,
    CancelAddOn: _cancel_add_on,
    Decline: _decline,
    AnswerDeal: _answer_deal,
    ComeBack: seats.come_back,
    Pause: _pause,
    AddTime: _add_time,
    NextLevel: _next_level,
    PutBack: _put_back,
    FinishNow: _finish_now,
    TurnTimer: _switch_timer,
}
