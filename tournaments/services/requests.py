"""What a player can ask of a tournament over the table's socket."""

from typing import Literal

from accounts.errors import Refused
from accounts.models import Member
from accounts.words.phrases import phrase
from tables.hosts import Requests
from tables.protocol.messages import ComeBack, Count, Request
from tables.services import seats
from tables.services.floor import Floor
from tournaments.services import deals, entries
from tournaments.services.desk import Desk


class Buy(Request):
    kind: Literal["rebuy", "reentry", "add_on"]
    bought: Count | None = None


class Decline(Request):
    pass


class AnswerDeal(Request):
    deal: Count
    on: bool


def _buy(floor: Floor, member: Member, request: Buy) -> None:
    desk = Desk(floor)
    entries.time_offers(desk)
    entry = desk.entry_of(member.pk)
    if request.bought not in (None, desk.bought[entry.pk].total()):
        raise Refused(phrase("chips_just_bought", "You have just bought chips."), code="stale")
    entries.buy(desk, entry, request.kind)


def _decline(floor: Floor, member: Member, _request: Decline) -> None:
    desk = Desk(floor)
    entries.decline(desk, desk.entry_of(member.pk))


def _answer_deal(floor: Floor, member: Member, request: AnswerDeal) -> None:
    deals.answer_at(Desk(floor), member, request.deal, request.on)


REQUESTS: Requests = {Buy: _buy, Decline: _decline, AnswerDeal: _answer_deal, ComeBack: seats.come_back}
