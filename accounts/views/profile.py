"""One's own names, password and devices."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import sign_ins
from accounts.access import club_view, signed_in, viewer_for
from accounts.errors import Refused
from accounts.forms import NameForm, PasswordForm
from accounts.models import Member
from accounts.services import members, passwords, sessions
from accounts.views.common import posted, user_of


@signed_in
def profile(request: HttpRequest) -> HttpResponse:
    memberships = Member.objects.current().filter(user=user_of(request)).select_related("club").order_by("club__name")
    elsewhere = sign_ins.members_of(request).current().exclude(user=user_of(request)).order_by("club__name")
    has_cards_back = any(viewer_for(each, request.session).given_back for each in memberships)
    context = {"memberships": memberships, "elsewhere": elsewhere, "has_cards_back": has_cards_back}
    return render(request, "accounts/profile.html", context)


@club_view()
def rename(request: HttpRequest, member: Member) -> HttpResponse:
    form = NameForm(posted(request), initial={"name": member.name})
    if form.is_valid():
        with form.showing_refusal("name"):
            member = members.rename(member=member, name=form.cleaned_data["name"])
            messages.success(request, _("You are now {name} in {club}.").format(name=member, club=member.club))
            return redirect("accounts:profile")
    return render(request, "accounts/rename.html", {"form": form})


@sensitive_post_parameters()
@signed_in
def password(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    # Another tab may have opened a club that has a sign-in of its own.
    if (shown := request.POST.get("account")) and shown != user.get_username():
        meant = [each for each in sign_ins.of(request) if each.user.get_username() == shown]
        if not meant:
            messages.error(request, _("That page was for a sign-in that has ended, so no password was changed."))
            return redirect("accounts:profile")
        sign_ins.switch(request, meant[0])
        user = meant[0].user
    form = PasswordForm(posted(request), has_password=user.has_usable_password())
    if form.is_valid():
        with form.showing_refusal():
            passwords.set_password(request=request, user=user, **form.cleaned_data)
            messages.success(request, _("Your password is saved. With it and your name you can log in on any device."))
            return redirect("accounts:profile")
    elsewhere = sign_ins.members_of(request).current().exclude(user=user).order_by("club__name")
    return render(request, "accounts/password.html", {"form": form, "elsewhere": elsewhere})


@signed_in
@require_POST
def sign_out_others(request: HttpRequest) -> HttpResponse:
    try:
        sessions.end_others(request=request, user=user_of(request))
    except Refused as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, _("Your other devices are signed out."))
    return redirect("accounts:profile")
