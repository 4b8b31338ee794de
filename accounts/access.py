"""Who may open a page or a socket, and whose hole cards they may see there.

A visitor is sent to log in, someone outside the club gets 404, and a member whose role is too low gets 403.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.views import redirect_to_login
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import Game, Member, Role

View = Callable[..., HttpResponseBase]

# The session's key for `Viewer.cards_since`.
CARDS_SINCE = "cards_since"


def require_member(request: HttpRequest, club_id: int, role: Role = Role.PLAYER) -> Member:
    """The reader's membership of a club. Wrap the view in `signed_in`, which sends a visitor to log in first."""
    if not request.user.is_authenticated:
        raise PermissionDenied(_("Log in first."))
    member = get_object_or_404(Member.objects.current().select_related("club"), club_id=club_id, user=request.user)
    request.member = member  # type: ignore[attr-defined]
    if not member.has_role(role):
        only = (
            _("Only an admin of {club} can do this.")
            if role == Role.ADMIN
            else _("Only an organizer of {club} can do this.")
        )
        raise PermissionDenied(only.format(club=member.club))
    return member


def signed_in(view: View) -> View:
    """Send a visitor to log in, and then back."""

    @wraps(view)
    def checked(request: HttpRequest, **rest: Any) -> HttpResponseBase:
        if request.user.is_authenticated:
            return view(request, **rest)
        if "HX-Request" in request.headers:
            # htmx would follow a redirect, and put the login page inside the page that asked.
            return HttpResponseClientRefresh()
        return redirect_to_login(request.get_full_path())

    return checked


def club_view(role: Role = Role.PLAYER) -> Callable[[View], View]:
    """For a route with `club_id`: calls `view(request, member, **rest)`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, club_id: int, **rest: Any) -> HttpResponseBase:
            return view(request, require_member(request, club_id, role), **rest)

        return signed_in(checked)

    return decorate


def game_view(role: Role = Role.PLAYER, kind: str | None = None) -> Callable[[View], View]:
    """For a route with `game_id`: calls `view(request, member, game, **rest)`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, game_id: int, **rest: Any) -> HttpResponseBase:
            game = get_object_or_404(Game.objects.select_related("club"), pk=game_id)
            if kind is not None and game.kind != kind:
                raise Http404
            return view(request, require_member(request, game.club_id, role), game, **rest)

        return signed_in(checked)

    return decorate


@dataclass(frozen=True, slots=True)
class Viewer:
    """A member as one sign-in. After an organizer's link, `cards_since` is when it was used, in epoch milliseconds."""

    member_id: int
    cards_since: int | None = None

    def owner_of(self, dealt_at_ms: int) -> int | None:
        """The member whose hole cards this viewer may see in a hand dealt then, if any."""
        return self.member_id if self.cards_since is None or dealt_at_ms > self.cards_since else None


def viewer_for(member: Member, session: SessionBase) -> Viewer:
    return Viewer(member.pk, session.get(CARDS_SINCE))


def socket_viewer(session_key: str | None, club_id: int) -> Viewer | None:
    """The viewer behind a socket, read afresh from the database. None once they are signed out or removed."""
    session = SessionStore(session_key)
    if SESSION_KEY not in session:
        return None
    members = Member.objects.current().select_related("user")
    member = members.filter(club_id=club_id, user_id=session[SESSION_KEY]).first()
    if member is None or member.user is None:
        return None
    hashes = [member.user.get_session_auth_hash(), *member.user.get_session_auth_fallback_hash()]
    if not any(constant_time_compare(session.get(HASH_SESSION_KEY, ""), valid) for valid in hashes):
        return None
    return viewer_for(member, session)
