"""The organizer's page of invitations, and the page that an invitation opens."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import sign_ins
from accounts.access import club_view
from accounts.errors import Refused
from accounts.forms import InvitationForm, NameForm
from accounts.links import absolute
from accounts.models import Game, Invitation, Member, Role, User
from accounts.services import sessions
from accounts.services.invitations import DEFAULT_DAYS, accept, find_invitation, invite, withdraw_invitation
from accounts.views.common import dead_link, posted, shareable


@club_view(Role.ORGANIZER)
def invitations(request: HttpRequest, member: Member) -> HttpResponse:
    """Show the newest open invitation to the club, or to the game in `?game=`. `?show=` picks an older one.

    A POST makes one. If it names no lifetime, as from a game's Invite button, one that is already open will do.
    """
    game = _game_asked_for(request, member)
    still_open = Invitation.objects.open().filter(club=member.club).select_related("game", "created_by").order_by("-pk")
    fitting = {str(invitation.pk): invitation for invitation in still_open if invitation.game == game}
    shown = fitting.get(request.GET.get("show", "")) or next(iter(fitting.values()), None)
    form = InvitationForm(posted(request))
    if form.is_valid():
        if shown is None or form.cleaned_data["days"]:
            invite(actor=member, game=game, days=form.cleaned_data["days"] or DEFAULT_DAYS)
        return redirect(_page_of(member, game))
    context: dict[str, object] = {"form": form, "game": game, "shown": shown, "invitations": still_open}
    context["reachable"] = settings.REACHABLE_BY_PHONES
    if shown:
        context |= shareable(absolute(shown.get_absolute_url()))
    return render(request, "accounts/invitations.html", context)


@club_view(Role.ORGANIZER)
@require_POST
def withdraw(request: HttpRequest, member: Member, invitation_id: int) -> HttpResponse:
    invitation = get_object_or_404(member.club.invitations, pk=invitation_id)
    if withdraw_invitation(actor=member, invitation=invitation):
        messages.success(request, _("The invitation is withdrawn. Those who joined by it stay."))
    else:
        messages.info(request, _("That invitation had already ended."))
    return redirect(_page_of(member, invitation.game))


def join(request: HttpRequest, token: str) -> HttpResponse:
    try:
        invitation = find_invitation(token=token)
    except Refused as refusal:
        return dead_link(request, refusal)
    destination = invitation.game or invitation.club
    user = sign_ins.joining_as(request, invitation.club_id)
    memberships = list(sign_ins.members_of(request).current())
    if any(each.club_id == invitation.club_id for each in memberships):
        return redirect(destination)
    form = NameForm(posted(request), initial={"name": memberships[0].name if memberships else ""})
    if form.is_valid():
        with form.showing_refusal("name"):
            member = accept(token=token, name=form.cleaned_data["name"], user=user)
            if member.user != user:
                sessions.begin(request=request, user=User.objects.get(members=member), keep_others=True)
            return redirect(destination)
    context = {"form": form, "invitation": invitation, "already": memberships}
    return render(request, "accounts/join.html", context)


def _game_asked_for(request: HttpRequest, member: Member) -> Game | None:
    if not request.GET.get("game"):
        return None
    try:
        return get_object_or_404(member.club.games, pk=int(request.GET["game"]))
    except ValueError:
        raise Http404 from None


def _page_of(member: Member, game: Game | None) -> str:
    return reverse("accounts:invitations", args=[member.club_id], query={"game": game.pk} if game else None)
