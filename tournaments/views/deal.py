"""Working out a deal, proposing it and answering it."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from accounts import clock
from accounts.access import game_view
from accounts.errors import Refused
from accounts.ledger.money import unit_of
from accounts.models import Game, Member
from accounts.views.attempts import attempt
from tournaments.forms.deal import DealForm
from tournaments.models import Deal
from tournaments.services import deals
from tournaments.services.field import Field, shown_stacks
from tournaments.views.lobby import leave_for_lobby
from tournaments.views.posted import chosen, seen
from tournaments.views.standings import overview


@game_view(kind=Game.Kind.TOURNAMENT)
def deal(request: HttpRequest, member: Member, game: Game) -> HttpResponse:
    """A refresh brings the typed amounts along, so that they are kept while the chips move."""
    if game.real_cards:
        return redirect("room:deal", game.pk) if member.can_organize else redirect(game)
    if game.status != Game.Status.RUNNING:
        return leave_for_lobby(request, game)
    if "answer" in request.POST:
        return attempt(request, request.path, lambda: _answer(request.POST, member, game))
    field = Field(game.tournament)
    playing = any(entry.member_id == member.pk for entry in field.alive)
    form = DealForm(request.POST or request.GET, players=field.alive, unit=unit_of(game))
    method = request.POST.get("propose", "")
    if form.is_valid() and method in Deal.Method.values:
        try:
            typed = form.typed() if method == Deal.Method.TYPED else None
            deals.propose(game_id=game.pk, by=member, method=method, reserve=form.reserve(), typed=typed)
        except Refused as refusal:
            form.add_error("reserve" if refusal.code == "reserve" else None, refusal.message)
        else:
            # The hand in play is finished first, and the table then asks everyone.
            return redirect("tables:my_seat", game.pk) if playing else redirect(request.path)
    context = {**overview(field), "form": form, "playing": playing, "most_players": deals.MOST_PLAYERS}
    if field.deal:
        context |= _discussion(field, field.deal, member)
    elif deals.is_possible(field):
        context |= comparison(field, form, shown_stacks(game))
    return render(request, "tournaments/deal.html", context)


def _answer(posted: QueryDict, member: Member, game: Game) -> None:
    if posted["answer"] == "call_off":
        deals.call_off(game_id=game.pk, by=member, deal_id=seen(posted.get("deal")))
    else:
        deal_id = chosen(posted.get("deal"))
        deals.answer(game_id=game.pk, member=member, deal_id=deal_id, on=posted["answer"] == "accept")


def _discussion(field: Field, deal: Deal, member: Member) -> dict[str, Any]:
    return {
        "deal": deal,
        "shares": [share | {"name": str(field.entries[share["member"]])} for share in deal.shares],
        "accepted": any(share["accepted"] for share in deal.shares if share["member"] == member.pk),
        "deal_ends_at": clock.millis(deal.ends_at) if deal.ends_at else None,
    }


def comparison(field: Field, form: DealForm, stacks: Mapping[int, int]) -> dict[str, Any]:
    """For `parts/comparison.html`. `stacks` are by member."""
    stacks = {entry.member_id: stacks.get(entry.member_id, 0) for entry in field.alive}
    icm: dict[int, int] = {}
    by_chips: dict[int, int] = {}
    # Someone who has just bust still counts as in until the director has ruled.
    if "reserve" not in form.errors and all(stacks.values()):
        try:
            icm = deals.amounts(field, Deal.Method.ICM, form.reserve(), stacks, {})
            by_chips = deals.amounts(field, Deal.Method.CHIPS, form.reserve(), stacks, {})
        except Refused as refusal:
            form.add_error("reserve", refusal.message)
    rows = [
        {
            "entry": entry,
            "chips": stacks[entry.member_id],
            "icm": icm.get(entry.member_id),
            "by_chips": by_chips.get(entry.member_id),
            "typed": form.amount_field(entry),
        }
        for entry in form.players
    ]
    at_stake = sum(field.prizes_left)
    return {"rows": rows, "at_stake": at_stake, "unshared": at_stake - form.reserve() - sum(form.typed().values())}
