"""Proposing a deal, and agreeing it. Play holds meanwhile, and everyone left must accept."""

from collections.abc import Mapping
from datetime import timedelta

from accounts.errors import Refused
from accounts.facts.statements import Fact, who
from accounts.facts.telling import tell
from accounts.ledger.money import unit_of
from accounts.models import Member
from accounts.rows import change
from accounts.words.phrases import Money, phrase
from tournaments.models import Deal
from tournaments.rules import deals
from tournaments.services import facts, results
from tournaments.services.desk import Desk, open_desk
from tournaments.services.field import Field

MOST_PLAYERS = 10
DISCUSSION = timedelta(minutes=5)
# So that one player cannot keep the others from playing.
BETWEEN_PROPOSALS = timedelta(minutes=2)


def is_possible(field: Field) -> bool:
    running = field.tournament.game.status == field.tournament.game.Status.RUNNING
    return running and 2 <= len(field.alive) <= MOST_PLAYERS and not field.deal and sum(field.prizes_left) > 0


def require_possible(field: Field) -> None:
    if not is_possible(field):
        raise Refused(phrase("no_deal", "A deal needs 2 to {most} players, and a prize to share.", most=MOST_PLAYERS))


def amounts(
    field: Field, method: str, reserve: int, stacks: Mapping[int, int], typed: Mapping[int, int]
) -> dict[int, int]:
    """What a deal gives each member, with these stacks."""
    prizes, unit = field.prizes_left, unit_of(field.tournament.game)
    most = sum(prizes) if method == Deal.Method.TYPED else deals.most_reserve(prizes, len(stacks))
    if reserve > most:
        raise Refused(
            phrase("deal_reserve", "At most {most} can be left to play for.", most=Money(most, unit)), code="reserve"
        )
    if method != Deal.Method.TYPED:
        rule = deals.icm if method == Deal.Method.ICM else deals.by_chips
        return dict(zip(stacks, rule(list(stacks.values()), prizes, reserve=reserve), strict=True))
    if typed.keys() != stacks.keys() or min(typed.values()) < 0:
        raise Refused(phrase("deal_amounts", "A deal needs an amount for each player who is still in."), code="amounts")
    if gap := sum(prizes) - reserve - sum(typed.values()):
        off = Money(abs(gap), unit)
        short = phrase("deal_short", "The amounts add up to {off} too little.", off=off)
        over = phrase("deal_over", "The amounts add up to {off} too much.", off=off)
        raise Refused(short if gap > 0 else over, code="amounts")
    return dict(typed)


def propose(*, game_id: int, by: Member, method: str, reserve: int = 0, typed: Mapping[int, int] | None = None) -> Deal:
    with open_desk(game_id) as desk:
        if desk.game.real_cards:
            raise Refused(phrase("deal_by_host", "With real cards, the host records a deal."))
        alive = [entry.member_id for entry in desk.alive]
        if not by.can_organize and by.pk not in alive:
            raise Refused(
                phrase("deal_proposer", "Only a player who is still in, or an organizer, can propose a deal."),
                code="role",
            )
        if desk.deal:
            raise Refused(phrase("deal_under_way", "A deal is already being discussed."))
        require_possible(desk)
        recent = (deal for deal in desk.deals if timedelta() <= desk.now - deal.proposed_at < BETWEEN_PROPOSALS)
        if not by.can_organize and any(deal.proposed_by_id == by.pk for deal in recent):
            raise Refused(
                phrase("deal_too_soon", "You have only just proposed a deal. Wait two minutes, or ask an organizer.")
            )
        amounts(desk, method, reserve, dict.fromkeys(alive, 1), typed or {})
        tell(facts.DealProposed(by=who(by)), desk.game)
        return desk.tournament.deals.create(
            method=method, reserve=reserve, typed=dict(typed or {}), proposed_by=by, proposed_at=desk.now
        )


def answer(*, game_id: int, member: Member, deal_id: int, on: bool) -> None:
    with open_desk(game_id) as desk:
        answer_at(desk, member, deal_id, on)


def answer_at(desk: Desk, member: Member, deal_id: int, on: bool) -> None:
    deal = _still_open(desk, deal_id)
    if not any(entry.member == member for entry in desk.alive):
        raise Refused(phrase("deal_deciders", "Only the players who are still in decide."))
    if not on:
        _drop(desk, deal, facts.DealRejected(player=who(member)))
    elif not deal.shares:
        raise Refused(phrase("deal_not_fixed", "The amounts are fixed once the hand is over."))
    else:
        change(
            deal,
            shares=[share | {"accepted": True} if share["member"] == member.pk else share for share in deal.shares],
        )


def call_off(*, game_id: int, by: Member, deal_id: int | None = None) -> None:
    with open_desk(game_id) as desk:
        if deal_id is not None:
            _still_open(desk, deal_id)
        if desk.deal is None or not (by.can_organize or desk.deal.proposed_by == by):
            raise Refused(phrase("no_deal_of_yours", "There is no deal of yours to call off."))
        change(desk.deal, status=Deal.Status.OFF)
        tell(facts.DealCalledOff(by=who(by)), desk.game)


def _still_open(desk: Desk, deal_id: int) -> Deal:
    if desk.deal is None or desk.deal.pk != deal_id:
        raise Refused(phrase("deal_gone", "That deal is no longer on the table."), code="stale")
    return desk.deal


def progress(desk: Desk) -> None:
    """Fix the amounts once the chips stand still, and close the deal when all have accepted or its time is up."""
    deal = desk.deal
    if deal is None or desk.offers or not all(map(desk.floor.between_hands, desk.floor.open_tables)):
        return
    stacks = {seat.member_id: seat.stack for seat in sorted(desk.floor.seats, key=lambda seat: -seat.stack)}
    if len(stacks) < 2 or (deal.shares and stacks != {share["member"]: share["chips"] for share in deal.shares}):
        _drop(desk, deal, facts.DealLostAPlayer())
        return
    if not deal.shares:
        try:
            agreed = amounts(desk, deal.method, deal.reserve, stacks, {int(m): n for m, n in deal.typed.items()})
        except Refused:
            _drop(desk, deal, facts.DealOvertaken())
            return
        shares = [
            {
                "member": member,
                "chips": chips,
                "amount": agreed[member],
                "accepted": desk.entries[member].member.is_bot,
            }
            for member, chips in stacks.items()
        ]
        change(deal, shares=shares)
    change(deal, ends_at=None if desk.countdowns_stand else deal.ends_at or desk.now + DISCUSSION)
    if all(share["accepted"] for share in deal.shares):
        _agree(desk, deal)
    elif deal.ends_at and deal.ends_at <= desk.now:
        _drop(desk, deal, facts.DealLapsed())


def _agree(desk: Desk, deal: Deal) -> None:
    for share in deal.shares:
        entry = desk.entries[share["member"]]
        change(entry, dealt=(entry.dealt or 0) + share["amount"])
    change(deal, status=Deal.Status.AGREED)
    change(desk.tournament, entry_closed=True)
    if deal.reserve:
        tell(facts.DealAgreed(Money(deal.reserve, unit_of(desk.game))), desk.game)
    else:
        results.finish(desk, {share["member"]: share["chips"] for share in deal.shares})


def _drop(desk: Desk, deal: Deal, why: Fact) -> None:
    change(deal, status=Deal.Status.OFF)
    tell(why, desk.game)
