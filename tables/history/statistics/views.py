"""A player's statistics, for them and the admins, and the chips moved between players, for the admins."""

from collections.abc import Callable
from functools import partial

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import Error
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access import club_view, viewer_for
from accounts.models import Game, Member, Role
from tables import engine
from tables.history import listing
from tables.history.statistics import figures, flows, tallying
from tables.history.statistics.counting import Counts
from tables.history.statistics.models import Flow, Tally
from tables.outages import is_outage

PAIRS_A_PAGE = 50


@club_view()
@require_safe
def own(request: HttpRequest, member: Member) -> HttpResponse:
    return _statistics(request, member, member)


@club_view()
@require_safe
def player(request: HttpRequest, member: Member, member_id: int) -> HttpResponse:
    person = _person(member, member_id)
    if person != member and not member.is_admin:
        raise PermissionDenied(_("A player's statistics are open only to them and the club's admins."))
    return _statistics(request, member, person)


@club_view(Role.ADMIN)
@require_safe
def pairs(request: HttpRequest, member: Member) -> HttpResponse:
    game = _chosen_game(request, member)
    pending = _still_counting(partial(flows.catch_up, club=member.club, game=game))
    page = Paginator(flows.pairs(member.club, game), PAIRS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "statistics/pairs.html", {"game": game, "pending": pending, "page": page})


@club_view(Role.ADMIN)
@require_safe
def pair(request: HttpRequest, member: Member, member_id: int, other_id: int) -> HttpResponse:
    one, other = _person(member, member_id), _person(member, other_id)
    if one == other:
        raise Http404
    game = _chosen_game(request, member)
    pending = _still_counting(partial(flows.catch_up, club=member.club, game=game))
    between = Flow.objects.filter(Q(source=one, target=other) | Q(source=other, target=one))
    between = between.filter(hand__game=game) if game else between
    largest_first = between.select_related("source", "target").order_by("-big_blinds", "-hand")
    page = Paginator(largest_first, listing.HANDS_A_PAGE).get_page(request.GET.get("page"))
    rows = listing.rows_of([flow.hand_id for flow in page], viewer_for(member, request.session))
    context = {"one": one, "other": other, "game": game, "pending": pending, "page": page}
    return render(request, "statistics/pair.html", context | {"lines": list(zip(page, rows, strict=True))})


def _person(member: Member, member_id: int) -> Member:
    """An old link to a merged duplicate leads to the member who stayed."""
    person = get_object_or_404(member.club.members, pk=member_id)
    return person.merged_into or person


def _statistics(request: HttpRequest, member: Member, person: Member) -> HttpResponse:
    pending = _still_counting(partial(tallying.catch_up, member=person))
    context: dict[str, object] = {"person": person, "pending": pending}
    if member.is_admin:
        context["people"] = member.club.members.on_record().order_by("folded_name")
    tallies = [tally for tally in person.tallies.order_by("kind") if tally.counts]
    if tallies:
        tally = _chosen_tally(tallies, request.GET.get("kind"), request.GET.get("variant"))
        counts = Counts(**tally.counts)
        of_this_kind = {each.variant for each in tallies if each.kind == tally.kind}
        context |= {
            "kinds": list(dict.fromkeys(each.kind for each in tallies)),
            "variants": [variant for name, variant in engine.VARIANTS.items() if name in of_this_kind],
            "names_variant": any(each.variant != engine.HOLDEM.name for each in tallies),
            "tally": tally,
            "figures": figures.figures(counts),
            "winnings": figures.winnings(counts),
            "chart": figures.chart(counts, tally.curve),
        }
    return render(request, "statistics/player.html", context)


def _chosen_tally(tallies: list[Tally], kind: str | None, variant: str | None) -> Tally:
    """Where the address leaves a choice, the one with the most hands."""
    return max(tallies, key=lambda tally: (tally.kind == kind, tally.variant == variant, tally.counts["hands"]))


def _still_counting(catch_up: Callable[[], bool]) -> bool:
    """While nothing can be stored, as on a full disk, the page shows what has been counted so far."""
    try:
        return catch_up()
    except Error as error:
        if not is_outage(error):
            raise
        return True


def _chosen_game(request: HttpRequest, member: Member) -> Game | None:
    if not (chosen := request.GET.get("game")):
        return None
    try:
        return get_object_or_404(member.club.games, pk=int(chosen))
    except ValueError:
        raise Http404 from None
