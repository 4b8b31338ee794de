"""The organizer's page of invitations, with the club's standing link."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import club_view
from accounts.errors import Refused
from accounts.forms import InvitationForm
from accounts.links import absolute, address_lasts
from accounts.models import Game, Invitation, Member, Role
from accounts.services import standing_link
from accounts.services.invitations import DEFAULT_DAYS, invite, withdraw_invitation
from accounts.views.common import next_path, posted, shareable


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
    standing = standing_link.link_of(member.club)
    shared = shareable(absolute(standing.get_absolute_url()))
    context = shared | {"form": form, "game": game, "shown": shown, "invitations": still_open}
    context |= {"standing": shared | {"token": standing.token}, "address_lasts": address_lasts()}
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


@club_view(Role.ADMIN)
@require_POST
def replace_link(request: HttpRequest, member: Member) -> HttpResponse:
    try:
        standing_link.replace(actor=member, seen=request.POST.get("seen", ""))
    except Refused as refusal:
        messages.info(request, refusal.message)
    else:
        messages.success(request, _("The club has a new link, and the old one no longer works."))
    return redirect(next_path(request) or _page_of(member, None))


def _game_asked_for(request: HttpRequest, member: Member) -> Game | None:
    if not request.GET.get("game"):
        return None
    try:
        return get_object_or_404(member.club.games.of_the_club(), pk=int(request.GET["game"]))
    except ValueError:
        raise Http404 from None


def _page_of(member: Member, game: Game | None) -> str:
    return reverse("accounts:invitations", args=[member.club_id], query={"game": game.pk} if game else None)
