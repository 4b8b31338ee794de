"""Moving to a phone: the page that shows the code, and the page that it opens. Only a POST spends it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_GET

from accounts import clock, sign_ins
from accounts.access import require_member, signed_in
from accounts.errors import Refused
from accounts.models import Member
from accounts.services import phones
from accounts.views.common import dead_link, next_path, shareable, user_of, whole_number

LONGEST_NEXT = 100  # More would make the code too dense to scan.


@signed_in
@require_GET
def to_phone(request: HttpRequest) -> HttpResponse:
    """A code carries one sign-in: the one in use, or that for the club in `?club=`."""
    if club_id := whole_number(request.GET.get("club", "")):
        require_member(request, club_id)
    user, now = user_of(request), clock.now()
    try:
        url = phones.make_link(user=user, session_key=str(request.session.session_key))
    except Refused as refusal:
        return dead_link(request, refusal)
    if 0 < len(path := next_path(request)) <= LONGEST_NEXT:
        url += f"?{urlencode({'next': path})}"
    memberships = sign_ins.members_of(request).current().order_by("club__name")
    context = {
        "moving": memberships.filter(user=user),
        "elsewhere": memberships.exclude(user=user),
        "game": phones.game_in_play(user=user),
        "now": clock.millis(now),
        "ends_at": clock.millis(now + phones.LIFE),
    }
    return render(request, "accounts/to_phone.html", context | shareable(url))


def on_phone(request: HttpRequest, token: str) -> HttpResponse:
    try:
        memberships = Member.objects.current().filter(user=phones.find_link(token=token).user).order_by("pk")
        arrival = sign_ins.arrival_of(request, memberships)
        if request.method == "POST":
            user = phones.use_link(request=request, token=token, keep_others=arrival.keeps_others(request))
            game = phones.game_in_play(user=user)
            if path := next_path(request):
                return redirect(path)
            return redirect("tables:my_seat", game.pk) if game else redirect("accounts:home")
    except Refused as refusal:
        return dead_link(request, refusal)
    return render(request, "accounts/on_phone.html", {"person": memberships.first(), "arrival": arrival})
