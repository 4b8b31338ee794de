"""What a first tap opens. Each is a page, which the remote's script shows over the remote."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.errors import Refused
from accounts.models import Game, Member
from accounts.words.phrases import phrase
from tournaments.models import Entry, Extra
from tournaments.room import chairs, editing, steps, story, undoing
from tournaments.room.forms import NewcomerForm
from tournaments.room.journal import describe
from tournaments.room.models import Step
from tournaments.room.views.access import host_view
from tournaments.room.views.remote import LONG_LIST, Line
from tournaments.room.views.taps import answer, tap_context, tap_of
from tournaments.services.field import BACK_IN, Field
from tournaments.services.registration import could_play
from tournaments.views.posted import chosen
from tournaments.views.standings import overview, schedule


@require_safe
@host_view(Game.Status.RUNNING)
def player(request: HttpRequest, member: Member, game: Game, entry_id: int) -> HttpResponse:
    field = Field(game.tournament)
    if (entry := field.by_id.get(entry_id)) is None:
        raise Http404
    rivals = [each for each in field.alive if each != entry]
    rivals.sort(key=lambda each: (each.table_number != entry.table_number, each.member.folded_name))
    neighbours = [each for each in rivals if each.table_number == entry.table_number]
    latest = entry.steps.filter(undone_at=None, kind__in=editing.EDITABLE).order_by("position", "pk").last()
    context = {
        "entry": entry,
        "line": latest and Line(latest, describe(latest, field)),
        "offers": [] if field.has_left(entry) else _offers(field, entry),
        "rivals": rivals,
        "likely_rivals": neighbours if len(rivals) > LONG_LIST else rivals,
        "free_chairs": _free_chairs(field),
        "layout": chairs.layout_of(field),
    }
    return render(request, "room/player.html", tap_context(request, game) | overview(field) | context)


def _offers(field: Field, entry: Entry) -> list[dict[str, object]]:
    kinds = BACK_IN if entry.bust_order else (Extra.Kind.REBUY, Extra.Kind.ADD_ON)
    return [
        {
            "extra": extra,
            "price": extra.price + (field.tournament.bounty if kind == Extra.Kind.REENTRY else 0),
            "bought": field.bought[entry.pk][kind],
            "on_sale": not steps.objection(field, entry, kind),
        }
        for kind in kinds
        if (extra := field.extras.get(kind))
    ]


def _free_chairs(field: Field) -> list[chairs.Chair]:
    """At the tables in use, and at one more."""
    tables = chairs.tables(field)
    tables[min(set(range(1, len(tables) + 2)) - set(tables))] = {}
    seats = range(1, field.tournament.table_size + 1)
    return [(table, seat) for table, taken in tables.items() for seat in seats if seat not in taken]


@require_safe
@host_view(Game.Status.RUNNING, Game.Status.FINISHED)
def step(request: HttpRequest, member: Member, game: Game, step_id: int) -> HttpResponse:
    """A step to edit. A bust is offered to those who were in at the time."""
    context = tap_context(request, game)
    shown = get_object_or_404(game.tournament.steps, pk=step_id)
    field = Field(game.tournament)
    told = dict(story.told(field))
    context |= {"step": shown, "words": describe(shown, field)}
    if shown in told and shown.kind in editing.EDITABLE and undoing.is_open(game.tournament):
        players = [entry for entry in field.entries.values() if not field.has_left(entry)]
        if shown.kind == Step.Kind.BUST:
            players = [entry for entry in players if entry.pk in told[shown]]
            others = [each for each in told if each.kind == Step.Kind.BUST and each != shown]
            context["other_busts"] = [(each.pk, field.by_id[each.entry_id or 0]) for each in others]
        context["players"] = sorted(players, key=lambda entry: entry.member.folded_name)
    return render(request, "room/step.html", context)


@require_safe
@host_view(Game.Status.RUNNING)
def seats(request: HttpRequest, member: Member, game: Game) -> HttpResponse:
    """The moves that are due or, with none, who sits where."""
    field = Field(game.tournament)
    tables, proposal = chairs.tables(field), chairs.proposal(field)
    context = tap_context(request, game) | {"seating": tables, "proposal": proposal}
    if proposal:
        context |= {
            "moves": sorted(proposal.chairs.items(), key=lambda move: move[1]),
            "source": tables[proposal.source],
        }
    return render(request, "room/seats.html", context)


@require_safe
@host_view(Game.Status.RUNNING)
def levels(request: HttpRequest, member: Member, game: Game) -> HttpResponse:
    field = Field(game.tournament)
    lines = schedule(field, ahead=1)
    context = {"schedule": lines, "next": lines[game.tournament.level_index + 1]}
    return render(request, "room/levels.html", tap_context(request, game) | overview(field) | context)


@host_view(Game.Status.RUNNING)
def late_entry(request: HttpRequest, member: Member, game: Game) -> HttpResponse:
    form = NewcomerForm(request.POST if "name" in request.POST else None)
    if request.method == "POST" and (not form.is_bound or form.is_valid() or "withdrawn" in request.POST):
        remote = reverse("room:remote", args=[game.pk])
        return answer(request, member, game, remote, lambda: _enter(request, member, game, form))
    field = Field(game.tournament)
    entered = [each for each, entry in field.entries.items() if not field.has_left(entry)]
    absent = could_play(game).exclude(pk__in=entered).order_by("folded_name")
    context = {"form": form, "absent": absent, "is_long": len(absent) > LONG_LIST}
    return render(request, "room/late_entry.html", tap_context(request, game) | overview(field) | context)


def _enter(request: HttpRequest, by: Member, game: Game, form: NewcomerForm) -> None:
    tap, anyway = tap_of(request.POST, by, game), "anyway" in request.POST
    if form.is_bound:
        steps.enter_by_name(tap, name=form.cleaned_data["name"], anyway=anyway)
    elif newcomer := could_play(game).filter(pk=chosen(request.POST.get("member"))).first():
        steps.enter(tap, member=newcomer, anyway=anyway)
    else:
        raise Refused(phrase("room_not_in_club", "That person is not in the club."))
