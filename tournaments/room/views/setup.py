"""The host's part before the start: who plays, and where they sit."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.attendance.services import coming
from accounts.errors import Refused
from accounts.facts.reading import say
from accounts.facts.statements import decode
from accounts.models import Game, Member
from accounts.names import fold
from accounts.views.attempts import attempt
from accounts.words.phrases import listed
from tournaments.room.facts import TablesEvened
from tournaments.room.forms import PlayersForm
from tournaments.room.views.access import host_view
from tournaments.services import setup


@host_view(Game.Status.SCHEDULED)
def add_players(request: HttpRequest, member: Member, game: Game) -> HttpResponse:
    form = PlayersForm(request.POST or None)
    if form.is_valid():
        entered = game.tournament.entries.filter(member__folded_name__in=map(fold, form.cleaned_data["names"]))
        there_already = list(entered.values_list("member__name", flat=True))
        try:
            with _saying_who_moved(request, game):
                setup.register_named(tournament=game.tournament, by=member, names=form.cleaned_data["names"])
        except Refused as refusal:
            form.add_error("names", refusal.message)
        else:
            if there_already:
                note = _("Already entered: {names}. For someone else of that name, add an initial.")
                messages.info(request, note.format(names=listed(there_already)))
            return redirect(game)
    return render(request, "room/add_players.html", {"game": game, "names_form": form})


@require_POST
@host_view()
def add_coming(request: HttpRequest, member: Member, game: Game) -> HttpResponse:
    with _saying_who_moved(request, game):
        return attempt(request, game, lambda: setup.register_all(tournament=game.tournament, members=coming(game)))


@contextmanager
def _saying_who_moved(request: HttpRequest, game: Game) -> Iterator[None]:
    """The host has to tell them, and on a phone the announcements are far down the page."""
    latest = game.announcements.aggregate(pk=Max("pk", default=0))["pk"]
    yield
    for announced in game.announcements.filter(pk__gt=latest):
        if isinstance(fact := decode(announced.fact), TablesEvened):
            messages.info(request, say(fact))


@require_POST
@host_view()
def draw(request: HttpRequest, member: Member, game: Game) -> HttpResponse:
    return attempt(request, game, lambda: setup.draw_seats(tournament=game.tournament, by=member))
