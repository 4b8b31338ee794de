"""Claiming a name, from an invitation or as a member, and an organizer's answer."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import sign_ins
from accounts.access import club_view
from accounts.errors import Refused
from accounts.models import Member, Role, User
from accounts.roster import claims
from accounts.roster.forms import AnswerForm, ClaimForm, JoinAsForm
from accounts.services import sessions
from accounts.services.invitations import find_invitation
from accounts.views.common import dead_link, next_path, posted


@require_POST
def join_as(request: HttpRequest, token: str) -> HttpResponse:
    """The page chose the stand-in name, so that sending it twice cannot make two members."""
    try:
        invitation = find_invitation(token=token)
    except Refused as refusal:
        return dead_link(request, refusal)
    form = JoinAsForm(request.POST)
    if not form.is_valid():
        return redirect(invitation)
    user = sign_ins.joining_as(request, invitation.club_id)
    try:
        member = claims.join_and_claim(token=token, user=user, **form.cleaned_data)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect(invitation)
    if member.user != user:
        sessions.begin(request=request, user=User.objects.get(members=member), keep_others=True)
    if invitation.game:  # The club's own page says so already.
        messages.info(
            request, _("You are in as {name}, until an organizer confirms that it is you.").format(name=member)
        )
    return redirect(invitation.game or invitation.club)


@club_view()
def claim(request: HttpRequest, member: Member) -> HttpResponse:
    form = ClaimForm(posted(request), claimant=member)
    if form.is_valid():
        with form.showing_refusal("named"):
            claims.claim(claimant=member, named=form.cleaned_data["named"])
            return redirect("accounts:members", member.club_id)
    return render(request, "roster/claim.html", {"form": form})


@club_view()
@require_POST
def withdraw(request: HttpRequest, member: Member) -> HttpResponse:
    claims.withdraw(claimant=member)
    return redirect(next_path(request) or member.club)


@club_view(Role.ORGANIZER)
@require_POST
def answer(request: HttpRequest, member: Member) -> HttpResponse:
    form = AnswerForm(request.POST)
    try:
        if not form.is_valid():
            raise Refused(claims.answered())
        if form.cleaned_data["answer"] == "approve":
            person = claims.approve(actor=member, claim_id=form.cleaned_data["claim"])
            messages.success(
                request, _("Approved. The name's results and balance now belong to {name}.").format(name=person)
            )
        else:
            claims.decline(actor=member, claim_id=form.cleaned_data["claim"])
            messages.success(request, _("Declined. They stay in the club under the name that they joined with."))
    except Refused as refusal:
        messages.error(request, refusal.message)
    return redirect(next_path(request) or member.club)
