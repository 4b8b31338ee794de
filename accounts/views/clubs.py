"""A club's home page and log, and the choice between clubs."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Exists, F, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts import clock, sign_ins
from accounts.access import club_view, signed_in
from accounts.attendance.guests import guest_lists, is_planned
from accounts.facts.reading import sentences
from accounts.forms import ClubForm
from accounts.models import Game, Member, Participant, Role, Transfer
from accounts.services import clubs, sessions
from accounts.views.common import posted, render_live

RECENT_RESULTS = 10
LOG_PAGE = 50


@signed_in
def home(request: HttpRequest) -> HttpResponse:
    theirs = sign_ins.members_of(request).order_by("club__name")
    memberships = theirs.current()
    if len(memberships) == 1:
        return redirect(memberships[0].club)
    return render(request, "accounts/picker.html", {"memberships": memberships, "removed": theirs.removed()})


@club_view()
def club(request: HttpRequest, member: Member) -> HttpResponse:
    sessions.renew(session=request.session)
    mine = Participant.objects.filter(game=OuterRef("pk"), member=member, playing=True)
    games = member.club.games.annotate(is_mine=Exists(mine))
    running = games.filter(status=Game.Status.RUNNING).order_by("-started_at")
    # A cancelled game stays until its time, or those who said yes would never learn of it.
    called_off = Q(status=Game.Status.CANCELLED, started_at=None, starts_at__gt=clock.now())
    ahead = games.filter(Q(status=Game.Status.SCHEDULED) | called_off)
    coming = ahead.order_by(F("starts_at").asc(nulls_first=True), "pk")
    plans = _add_guests([game for game in coming if is_planned(game)], member)
    # A game that was voided, or cancelled during play, may be reinstated or have payments to give back.
    has_entries = Exists(Transfer.objects.filter(game=OuterRef("pk")).standing())
    was_played = Q(has_entries) | Q(kind=Game.Kind.TOURNAMENT, started_at__isnull=False)
    played = games.filter(Q(status=Game.Status.FINISHED) | Q(was_played, status=Game.Status.CANCELLED))
    context: dict[str, Iterable[Any]] = {
        "running": running,
        "seated_in": [game for game in running if game.is_mine and not game.real_cards],
        "coming": coming,
        "results": played.order_by("-finished_at")[:RECENT_RESULTS],
    }
    shown = list(chain(*context.values()))
    for game, summary in zip(shown, sentences(shown), strict=True):
        game.worded_summary = summary
    listed = [(game.pk, game.name, game.status, game.worded_summary, game.is_mine) for game in shown]
    return render_live(request, "accounts/club.html", context, shown=[listed, plans])


def _add_guests(games: list[Any], member: Member) -> list[object]:
    """Give each game the `guests` and `me` that the list shows, and return all that it shows of their plans."""
    lists = guest_lists(games)
    for game in games:
        game.guests, game.me = lists[game.pk], lists[game.pk].of(member)
    return [(game.starts_at, game.place, game.guests.count, game.me) for game in games]


@club_view(Role.ADMIN)
def new_club(request: HttpRequest, member: Member) -> HttpResponse:
    form = ClubForm(posted(request))
    if form.is_valid():
        with form.showing_refusal():
            return redirect(clubs.start_another_club(actor=member, name=form.cleaned_data["name"]).club)
    return render(request, "accounts/new_club.html", {"form": form})


@club_view(Role.ADMIN)
def audit_log(request: HttpRequest, member: Member) -> HttpResponse:
    entries = member.club.audit_entries.select_related("actor", "subject", "game")
    page = Paginator(entries, LOG_PAGE).get_page(request.GET.get("page"))
    rows = list(page)
    lines = list(zip(rows, sentences(rows), strict=True))
    return render(request, "accounts/audit_log.html", {"page": page, "lines": lines})
