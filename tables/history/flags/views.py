from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import club_view, require_member, signed_in
from accounts.models import Member, Role
from tables.history.flags import services
from tables.history.flags.forms import AnswerForm, FlagForm
from tables.history.flags.models import Flag
from tables.history.models import Hand

FLAGS_A_PAGE = 25


@require_safe
@club_view()
def queue(request: HttpRequest, member: Member) -> HttpResponse:
    """For an admin the club's, and for anyone else their own. Those that wait come first, oldest at the top."""
    flags = Flag.objects.visible_to(member).select_related("hand__game__club", "member", "answered_by", "correction")
    ordered = flags.defer("hand__events").order_by(F("answered_at").desc(nulls_first=True), "pk")
    page = Paginator(ordered, FLAGS_A_PAGE).get_page(request.GET.get("page"))
    services.note_seen(member=member)
    return render(request, "flags/queue.html", {"page": page})


@require_POST
@signed_in
def flag_hand(request: HttpRequest, hand_id: int) -> HttpResponse:
    hand = get_object_or_404(Hand, pk=hand_id)
    member = require_member(request, hand.club_id)
    form = FlagForm(request.POST)
    if form.is_valid():
        with form.showing_refusal():
            services.raise_flag(hand=hand, member=member, **form.cleaned_data)
            messages.success(request, _("The admins have your note. Their answer will be on this page."))
            return redirect("history:hand", hand.pk)
    return render(request, "flags/again.html", {"hand": hand, "form": form, "button": _("Send to the admins")})


@require_POST
@signed_in
def answer(request: HttpRequest, flag_id: int) -> HttpResponse:
    flag = get_object_or_404(Flag, pk=flag_id)
    admin = require_member(request, flag.hand.club_id, Role.ADMIN)
    form = AnswerForm(request.POST, flag=flag)
    if form.is_valid():
        with form.showing_refusal():
            services.answer_flag(flag=flag, admin=admin, **{name: v for name, v in form.cleaned_data.items() if v})
            messages.success(request, _("{name} can now read your answer.").format(name=flag.member))
            return redirect("history:hand", flag.hand_id)
    return render(request, "flags/again.html", {"hand": flag.hand, "form": form, "button": _("Send the answer")})
