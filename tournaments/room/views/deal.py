"""Working out a deal from the chips that the host has counted, and recording it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.errors import Refused
from accounts.ledger.money import unit_of
from accounts.models import Game, Member
from accounts.words.phrases import Phrase, phrase
from tournaments.room import steps
from tournaments.room.forms import CountedDealForm
from tournaments.room.tapping import unseen
from tournaments.room.views.access import host_view
from tournaments.room.views.taps import tap_context, tap_of
from tournaments.services import deals
from tournaments.services.field import Field
from tournaments.views.deal import comparison
from tournaments.views.standings import overview


@host_view(Game.Status.RUNNING)
def deal(request: HttpRequest, member: Member, game: Game) -> HttpResponse:
    """Only amounts that the host has seen are recorded: `basis` says what those were worked out from."""
    if game.status != Game.Status.RUNNING:
        return redirect("room:remote", game.pk)
    context = tap_context(request, game, afresh=True)
    field = Field(game.tournament)
    context |= overview(field) | {"most_players": deals.MOST_PLAYERS}
    if not deals.is_possible(field):
        return render(request, "room/deal.html", context)
    tap = tap_of(request.POST, member, game)
    if tap.key and game.tournament.steps.filter(key=tap.key).exists():
        return redirect("room:remote", game.pk)
    missed = [news for news in unseen(field, tap) if news.is_of_play]
    context["missed"] = [news.in_words(field) for news in missed]
    # A knockout changes the winner's stack as well.
    recount = {field.by_id[pk] for news in missed for pk in (*news.players, *news.step.busted_by)}
    form = CountedDealForm(request.POST or None, players=field.alive, unit=unit_of(game), recount=recount)
    valid = form.is_valid()
    if counts := form.counts():
        basis = repr([counts, form.reserve(), field.prizes_left])
        if valid and (method := request.POST.get("record")):
            try:
                if request.POST.get("basis") != basis or missed:
                    raise Refused(_reworked())
                steps.deal(tap, chips=counts, method=method, reserve=form.reserve(), typed=form.typed())
            except Refused as refusal:
                form.add_error(None, refusal.message)
            else:
                return redirect("room:remote", game.pk)
        counted = sum(counts.values())
        context |= comparison(field, form, counts)
        context |= {"basis": basis, "counted": counted, "miscounted": abs(counted - field.chips_in_play)}
    return render(request, "room/deal.html", context | {"form": form})


def _reworked() -> Phrase:
    return phrase("room_deal_reworked", "The amounts have been worked out again. Check them, and then record the deal.")
