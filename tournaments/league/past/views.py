"""A past tournament's page, and those where organizers record a past game or correct one."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import clock
from accounts.access import club_view, game_view
from accounts.ledger.money import unit_of
from accounts.ledger.services import set_currency
from accounts.models import Club, Game, Member, Role
from accounts.names import fold
from accounts.roster.typing import members_named
from accounts.rows import lock
from accounts.views.common import posted, whole_number
from tournaments.league.days import noon_of
from tournaments.league.past import correcting, services, twins
from tournaments.league.past.forms import LinesForm, OutlineForm
from tournaments.league.past.lines import PastLine, adds_up, has_money, kind_of
from tournaments.services.corrections import stale


def detail(request: HttpRequest, member: Member, game: Game) -> HttpResponse:
    """In place of a tournament's lobby."""
    lines = correcting.lines_of(game) if game.status == Game.Status.FINISHED else []
    return render(request, "league/past/game.html", {"game": game, "lines": lines, "unit": unit_of(game)})


@club_view(Role.ORGANIZER)
def record(request: HttpRequest, member: Member) -> HttpResponse:
    latest = twins.latest_game(member.club)
    outline = OutlineForm(posted(request), club=member.club)
    form = LinesForm(request.POST, outline=outline) if outline.is_valid() else None
    doubts: dict[str, Any] = {}
    if form and form.is_valid():
        with form.showing_refusal(), transaction.atomic():
            lock(Club, member.club_id)
            lines, seen = _with_members(member, form), whole_number(request.POST.get("seen", "")) or 0
            found = twins.twins_of(member.club, outline.cleaned_data["day"], outline.zone, lines)
            if same := next((game for game in found if game.pk > seen and twins.is_same(game, lines)), None):
                messages.info(request, _("That was already recorded, so nothing was added."))
                return redirect(same)
            if not (doubts := _doubts(request.POST, form, found)):
                return redirect(_record(request, member, form, lines))
            transaction.set_rollback(True)  # With any new names.
    return _page(request, outline, form, seen=latest, **doubts)


@game_view(Role.ORGANIZER)
def correct(request: HttpRequest, member: Member, game: Game) -> HttpResponse:
    seen = correcting.version(game)
    if not correcting.can_be_corrected(game) or request.POST.get("seen", seen) != seen:
        if request.method == "POST":
            messages.error(request, stale())
        return redirect(game)
    outline = OutlineForm(posted(request) or _as_it_stands(game), club=member.club, game=game)
    form = LinesForm(request.POST, outline=outline) if outline.is_valid() else None
    doubts = _doubts(request.POST, form, [], game) if form and form.is_valid() else {}
    if form and form.is_valid() and not doubts:
        with form.showing_refusal(), transaction.atomic():
            lock(Game, game.pk)
            correcting.correct_past_game(
                game=game,
                by=member,
                seen=request.POST.get("seen", ""),
                reason=form.cleaned_data["reason"],
                day=outline.cleaned_data["day"],
                name=outline.cleaned_data["name"],
                lines=_with_members(member, form),
                settled=not form.cleaned_data.get("unpaid"),
            )
            messages.success(request, _("The result is corrected."))
            return redirect(game)
    return _page(request, outline, form, seen=seen, game=game, **doubts)


def _as_it_stands(game: Game) -> QueryDict:
    data = QueryDict(mutable=True)
    data.update({name: str(value) for name, value in OutlineForm(None, club=game.club, game=game).initial.items()})
    return data


def _with_members(by: Member, form: LinesForm) -> list[PastLine[Member]]:
    """Adds the names that are new, and sets the currency."""
    lines, known = form.lines(), form.outline.known
    if has_money(lines):
        set_currency(actor=by, club=by.club, code=form.outline.unit.code)
    new = [line.member for line in lines if fold(line.member) not in known]
    known = known | dict(zip(map(fold, new), members_named(actor=by, names=new), strict=True))
    return [line.of(known[fold(line.member)]) for line in lines]


def _doubts(sent: QueryDict, form: LinesForm, found: list[Game], game: Game | None = None) -> dict[str, Any]:
    """What the organizer has yet to be asked about. Each answer names what it was given to."""
    twin = next((each for each in found if each.status == Game.Status.FINISHED), None)
    total = sum(line.net or 0 for line in form.lines())
    is_as_before = game and total == sum(line.net or 0 for line in form.outline.before)
    doubts = {"twin": twin, "total": "" if adds_up(form.lines()) or is_as_before else form.total()}
    answers = {"twin": str(twin.pk) if twin else "", "total": doubts["total"]}
    return doubts if any(answer and sent.get(name) != answer for name, answer in answers.items()) else {}


def _record(request: HttpRequest, by: Member, form: LinesForm, lines: list[PastLine[Member]]) -> Game:
    day, name = (form.outline.cleaned_data[each] for each in ("day", "name"))
    game = services.record_past_game(
        by=by,
        started_at=min(noon_of(day, form.outline.zone), clock.now()),
        lines=lines,
        name=name or services.default_name(kind_of(lines), day),
        settled=not form.cleaned_data.get("unpaid"),
    )
    messages.success(request, _("Recorded {game}.").format(game=game))
    return game


def _page(request: HttpRequest, outline: OutlineForm, form: LinesForm | None, **context: Any) -> HttpResponse:
    """While the outline has a fault, what was typed in the lines waits unseen."""
    own = {*outline.base_fields, "csrfmiddlewaretoken", "seen", "next"}
    kept = [] if form else [(name, value) for name, value in request.POST.items() if name not in own]
    return render(request, "league/past/record.html", {"outline": outline, "form": form, "kept": kept, **context})
