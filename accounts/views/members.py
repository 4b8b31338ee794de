"""The list of members, and what organizers and admins can do about one of them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import club_view
from accounts.errors import Refused
from accounts.forms import RoleForm
from accounts.models import Game, Member, Role
from accounts.services import members as membership
from accounts.services import sign_in
from accounts.views.common import shareable


@club_view()
def members(request: HttpRequest, member: Member) -> HttpResponse:
    people = Member.objects.current().filter(club=member.club).select_related("user").order_by("folded_name")
    removed = member.club.members.filter(removed_at__isnull=False, anonymized_at=None, is_bot=False)
    claimable = any(person.lacks_account for person in people)
    context = {"people": people, "removed": removed.order_by("folded_name"), "claimable": claimable}
    return render(request, "accounts/members.html", context)


@club_view(Role.ORGANIZER)
def manage(request: HttpRequest, member: Member, member_id: int) -> HttpResponse:
    person = _person(member, member_id)
    return _page(request, member, person, RoleForm(initial={"role": person.role}))


@club_view(Role.ADMIN)
@require_POST
def change_role(request: HttpRequest, member: Member, member_id: int) -> HttpResponse:
    person = _person(member, member_id)
    form = RoleForm(request.POST)
    if form.is_valid():
        with form.showing_refusal("role"):
            person = membership.change_role(actor=member, member=person, **form.cleaned_data)
            news: dict[str, str] = {
                Role.ADMIN: _("{name} is now an admin."),
                Role.ORGANIZER: _("{name} is now an organizer."),
                Role.PLAYER: _("{name} is now a player."),
            }
            messages.success(request, news[person.role].format(name=person))
            return redirect("accounts:members", member.club_id)
    return _page(request, member, person, form)


@club_view(Role.ADMIN)
def remove(request: HttpRequest, member: Member, member_id: int) -> HttpResponse:
    person = _person(member, member_id)
    if request.method != "POST":
        playing = person.participations.filter(playing=True, game__status__in=Game.UNFINISHED).select_related("game")
        return render(request, "accounts/remove.html", {"person": person, "playing": playing})
    try:
        membership.remove_member(actor=member, member=person)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect("accounts:member", member.club_id, person.pk)
    messages.success(request, _("{name} is no longer in {club}.").format(name=person, club=member.club))
    return redirect("accounts:home") if person == member else redirect("accounts:members", member.club_id)


@club_view(Role.ORGANIZER)
@require_POST
def sign_in_link(request: HttpRequest, member: Member, member_id: int) -> HttpResponse:
    """Only the link's hash is stored, so this answer is the one place where it is shown."""
    person = _person(member, member_id)
    try:
        url = sign_in.lost_phone_link(actor=member, member=person)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect("accounts:member", member.club_id, person.pk)
    context = {"person": person, "minutes": sign_in.LOST_PHONE_MINUTES, **shareable(url)}
    return render(request, "accounts/sign_in_link.html", context)


def _person(member: Member, member_id: int) -> Member:
    return get_object_or_404(Member.objects.current(), club=member.club, pk=member_id)


def _page(request: HttpRequest, member: Member, person: Member, form: RoleForm) -> HttpResponse:
    no_link_because = ""
    try:
        sign_in.check_may_recover(actor=member, member=person)
    except Refused as refusal:
        no_link_because = refusal.message
    return render(request, "accounts/member.html", {"person": person, "form": form, "no_link_because": no_link_because})
