"""The lists of hands, a club's and a game's. They hold hole cards, so no browser or proxy may keep a copy."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access import club_view, game_view, viewer_for
from accounts.models import Game, Member
from tables.history import listing
from tables.history.search.forms import SearchForm
from tables.history.search.query import matching

RECENT_GAMES = 10
RECENT_REVIEWS = 20


@club_view()
@require_safe
def club_hands(request: HttpRequest, member: Member) -> HttpResponse:
    context = {"games": listing.games_with_hands(member)[:RECENT_GAMES]}
    return render(request, "history/hands.html", context | _search(request, member))


@game_view()
@require_safe
def game_hands(request: HttpRequest, member: Member, game: Game) -> HttpResponse:
    if not member.is_admin and not game.participants.filter(member=member).exists():
        raise PermissionDenied(_("A game's hands are open only to its players and the club's admins."))
    reviews = game.reviews.select_related("reviewer", "hand").order_by("-id")
    context = {
        "game": game,
        "hand_count": game.hands.count(),
        "reviews": reviews[:RECENT_REVIEWS],
        "card_returns": game.card_returns.select_related("by", "member").order_by("-id"),
        "earlier_reviews": reviews[RECENT_REVIEWS:].count(),
    }
    return render(request, "history/game.html", context | _search(request, member, game))


def _search(request: HttpRequest, member: Member, game: Game | None = None) -> dict[str, Any]:
    search = SearchForm(request.GET, member, game)
    if not search.is_valid():
        return {"search": search}
    filters, viewer = search.cleaned_data, viewer_for(member, request.session)
    hands = matching(member, filters, game)
    page = listing.page_of_hands(hands, viewer, before=filters["before"], after=filters["after"])
    return {"search": search, "page": page}
