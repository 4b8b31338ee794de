"""A tournament's own page, from registration to the results, and its buttons."""

from typing import Any

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.access import game_view
from accounts.attendance import services as attendance
from accounts.attendance.guests import guest_list
from accounts.attendance.terms import terms_of
from accounts.facts.reading import sentences
from accounts.models import Game, Member, Role
from accounts.views.attempts import attempt
from accounts.words.phrases import listed
from tables.models import Table
from tournaments.league.past import views as past
from tournaments.room import chairs
from tournaments.room.forms import PlayersForm
from tournaments.services import controls, deals, registration, results
from tournaments.services.field import Field
from tournaments.views.posted import seen
from tournaments.views.standings import overview, schedule, standings

KIND = Game.Kind.TOURNAMENT
_ANNOUNCEMENTS = 6
# Everyone in a field may have this page open, so a large one asks less often.
_PLAYERS_A_SECOND = 25


@require_safe
@game_view(kind=KIND)
def detail(request: HttpRequest, member: Member, game: Game) -> HttpResponse:
    """A refresh says in `was` whether its reader had a seat, so that one who has just got one is taken there."""
    if game.origin:
        return past.detail(request, member, game)
    running = game.status == Game.Status.RUNNING
    seat = game.seats.select_related("table").filter(member=member).first() if running else None
    if seat and request.GET.get("was") == "standing":
        return HttpResponseClientRedirect(reverse("tables:table", args=[seat.table_id]))
    field = Field(game.tournament)
    entry = field.entries.get(member.pk)
    if entry and field.has_left(entry):
        entry = None
    tables = game.tables.exclude(status=Table.Status.CLOSED).only("game", "number", "status", "message")
    prizes = field.prizes if field.pool and game.status != Game.Status.CANCELLED else []
    announced = list(game.announcements.order_by("-pk")[:_ANNOUNCEMENTS])
    context = {
        **overview(field),
        "running": running,
        "scheduled": game.status == Game.Status.SCHEDULED,
        "refresh_seconds": max(2, len(field.entries) // _PLAYERS_A_SECOND),
        "entry": entry,
        "seat": seat,
        "is_shut_out": bool(field.head_starts) and member.pk not in field.head_starts,
        "bought": field.purchases(entry),
        "can_be_put_back": entry and field.late_rebuy_for(entry),
        "reentry_price": registration.reentry_price(field, entry) if running and not seat else None,
        "can_deal": (seat or member.can_organize) and deals.is_possible(field),
        "has_hands": game.started_at and not game.real_cards and (entry or member.is_admin),
        "standings": standings(field),
        "winner": results.winner(field.entries),
        "prizes": [prize for prize in prizes if prize],
        "schedule": schedule(field),
        "tables": tables.annotate(players=Count("seats")).order_by("number") if running else (),
        "announcements": list(zip(sentences(announced), announced, strict=True)),
        "absent": registration.could_play(game).exclude(entries__tournament=game.tournament).order_by("folded_name"),
        "is_refresh": "was" in request.GET,
    }
    if game.status == Game.Status.SCHEDULED and member.can_organize:
        context["left_out"] = listed([each.name for each in attendance.left_out(game)])
    if game.real_cards:
        context |= _room(field, member)
    elif game.status == Game.Status.SCHEDULED and not entry:
        context["terms"] = terms_of(game, context["entry_price"])
        if game.seat_limit:
            guests = guest_list(game)
            context |= {"is_full": guests.is_full and not guests.of(member).seated, "turn": guests.of(member).turn}
    return render(request, "tournaments/lobby.html" if "was" in request.GET else "tournaments/detail.html", context)


def _room(field: Field, member: Member) -> dict[str, Any]:
    game = field.tournament.game
    context: dict[str, Any] = {"seating": chairs.tables(field)}
    if game.status == Game.Status.SCHEDULED and member.can_organize:
        coming = [each for each in attendance.coming(game) if each.pk not in field.entries]
        context |= {"names_form": None if field.head_starts else PlayersForm(), "coming": coming}
    return context


def _to_any_seat(member: Member, game: Game, otherwise: HttpResponse) -> HttpResponse:
    return redirect("tables:my_seat", game.pk) if game.seats.filter(member=member).exists() else otherwise


@require_POST
@game_view(kind=KIND)
def register(request: HttpRequest, member: Member, game: Game) -> HttpResponse:
    bought, terms = request.POST.get("bought"), request.POST.get("terms")
    response = attempt(
        request, game, lambda: registration.register_oneself(game=game, member=member, bought=seen(bought), terms=terms)
    )
    return _to_any_seat(member, game, response)


@require_POST
@game_view(kind=KIND)
def unregister(request: HttpRequest, member: Member, game: Game) -> HttpResponse:
    return attempt(request, game, lambda: registration.withdraw_oneself(game=game, member=member))


@require_POST
@game_view(Role.ORGANIZER, KIND)
def add(request: HttpRequest, member: Member, game: Game, member_id: int) -> HttpResponse:
    player = get_object_or_404(Member, pk=member_id, club=game.club)
    return attempt(request, game, lambda: registration.add(game=game, by=member, player=player))


@require_POST
@game_view(Role.ORGANIZER, KIND)
def remove(request: HttpRequest, member: Member, game: Game, member_id: int) -> HttpResponse:
    player = get_object_or_404(Member, pk=member_id, club=game.club)
    return attempt(request, game, lambda: registration.remove(game=game, by=member, player=player))


@require_POST
@game_view(Role.ORGANIZER, KIND)
def start(request: HttpRequest, member: Member, game: Game) -> HttpResponse:
    players, paused = request.POST.get("players"), "arrange" in request.POST
    response = attempt(
        request, game, lambda: registration.start(game=game, by=member, players=seen(players), paused=paused)
    )
    if paused and (table := game.tables.filter(seats__member=member).first() or game.tables.order_by("pk").first()):
        return redirect(f"{table.get_absolute_url()}#seats")
    if game.real_cards and Game.objects.filter(pk=game.pk, status=Game.Status.RUNNING).exists():
        return redirect("room:remote", game.pk)
    return _to_any_seat(member, game, response)


@require_POST
@game_view(Role.ORGANIZER, KIND)
def cancel(request: HttpRequest, member: Member, game: Game) -> HttpResponse:
    unstarted = "unstarted" in request.POST
    return attempt(request, game, lambda: controls.cancel(game_id=game.pk, by=member, unstarted=unstarted))


def leave_for_lobby(request: HttpRequest, game: Game) -> HttpResponse:
    """From a page that only a running tournament has. It may be a refresh that finds out."""
    return HttpResponseClientRedirect(game.get_absolute_url()) if "HX-Request" in request.headers else redirect(game)
