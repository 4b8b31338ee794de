"""The page of the club's chip set."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access import club_view
from accounts.models import Member, Role
from tournaments.chips import services
from tournaments.chips.forms import ChipSetForm
from tournaments.chips.models import chip_set
from tournaments.rules.chips import worth


@club_view(Role.ORGANIZER)
def edit(request: HttpRequest, member: Member) -> HttpResponse:
    chips = chip_set(member.club_id)
    form = ChipSetForm.of(chips, request.POST or None)
    if request.POST:
        wanted = services.CASES.get(request.POST["case"], chips) if "case" in request.POST else form.chips()
        if wanted is not None:
            services.save(actor=member, chips=wanted)
            messages.success(request, _("The chip set is saved.") if wanted else _("The club has no chip set now."))
            return redirect("chips:set", member.club_id)
    context = {"form": form, "pieces": sum(chips.values()), "worth": worth(chips), "cases": services.CASES}
    return render(request, "chips/set.html", context)
