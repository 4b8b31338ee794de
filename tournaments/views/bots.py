"""How many bots play in a game of either kind."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.access import game_view
from accounts.errors import Refused
from accounts.models import Game, Member, Role
from tables.cash import bots as cash_bots
from tables.services.floor import open_floor
from tournaments.services import bots as tournament_bots
from tournaments.views.posted import chosen


@require_POST
@game_view(Role.ORGANIZER)
def set_number(request: HttpRequest, member: Member, game: Game) -> HttpResponse:
    """The form names the number that there should be, so sending it twice adds no more."""
    try:
        count = _set(game, member, chosen(request.POST.get("count")))
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect(game)
    playing = ngettext("{count} bot is in the game.", "{count} bots are in the game.", count)
    messages.success(request, playing.format(count=count) if count else _("No bots are in the game."))
    return redirect(game)


def _set(game: Game, by: Member, count: int) -> int:
    if game.kind == Game.Kind.TOURNAMENT:
        return tournament_bots.set_number(game_id=game.pk, by=by, count=count)
    with open_floor(game.pk) as floor:
        return cash_bots.set_number(floor, by, count)
