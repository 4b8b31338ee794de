from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import signed_in, viewer_for
from accounts.errors import Refused
from accounts.models import Member, Role
from tables.history.sharing import services
from tables.history.sharing.models import SharedHand
from tables.history.views import open_hand, replay_context


@signed_in
@require_POST
def share(request: HttpRequest, hand_id: int) -> HttpResponse:
    hand, member = open_hand(request, hand_id, Role.PLAYER)
    try:
        services.share_hand(hand=hand, viewer=viewer_for(member, request.session), with_cards="cards" in request.POST)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect("history:hand", hand.pk)
    return redirect(reverse("history:hand", args=[hand.pk], fragment="share"))


@signed_in
@require_POST
def withdraw(request: HttpRequest, hand_id: int) -> HttpResponse:
    hand, member = open_hand(request, hand_id, Role.PLAYER)
    services.withdraw(hand=hand, viewer=viewer_for(member, request.session))
    messages.success(request, _("Your link is withdrawn, and no longer opens this hand."))
    return redirect("history:hand", hand.pk)


@require_safe
def shared(request: HttpRequest, token: str) -> HttpResponse:
    """Open to anyone. A link ends with its sharer's membership."""
    links = SharedHand.objects.filter(member__in=Member.objects.current())
    share = links.select_related("member", "hand__game__club", "hand__table").filter(token=token).first()
    if share is None:
        return render(request, "history/shared_gone.html", status=404)
    context = replay_context(share.hand, services.events_of(share), share.get_absolute_url())
    return render(request, "history/shared.html", context | {"share": share})
