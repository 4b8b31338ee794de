"""An admin's pages for removing a member, and for someone who was removed."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.access import club_view
from accounts.checksums import checksum
from accounts.errors import Refused
from accounts.models import Game, Member, Role
from accounts.roster.forms import RenameForm
from accounts.roster.holdings import holdings_of
from accounts.roster.locking import lock_club
from accounts.services import members
from accounts.views.common import posted
from accounts.views.members import about_person
from accounts.words.phrases import phrase


@club_view(Role.ADMIN)
@about_person
def remove(request: HttpRequest, member: Member, person: Member) -> HttpResponse:
    if request.method != "POST":
        warnings = _warnings(person)
        return render(request, "accounts/remove.html", {"person": person, "seen": checksum(warnings), **warnings})
    try:
        with transaction.atomic():
            lock_club(member.club_id, person)
            if request.POST.get("seen") not in (None, checksum(_warnings(person))):
                why = phrase("removal_changed", "Their balance or their games have just changed. Look again.")
                raise Refused(why, "stale")
            members.remove_member(actor=member, member=person)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect(
            "accounts:remove_member" if refusal.code == "stale" else "accounts:member", member.club_id, person.pk
        )
    messages.success(request, _("{name} is no longer in {club}.").format(name=person, club=member.club))
    return redirect("accounts:home") if person == member else redirect("accounts:members", member.club_id)


@club_view(Role.ADMIN)
def restore(request: HttpRequest, member: Member, member_id: int) -> HttpResponse:
    """Also offers a merge, which is likelier to be right when the club has someone of their name again."""
    person = get_object_or_404(member.club.members, pk=member_id)
    if not Member.objects.removed().filter(pk=person.pk).exists():
        messages.info(request, _("They have been restored, merged or anonymized meanwhile."))
        return redirect("accounts:members", member.club_id)
    form = RenameForm(posted(request), initial={"name": person.name})
    if form.is_valid():
        with form.showing_refusal("name"):
            restored = members.restore_member(actor=member, member=person, name=form.cleaned_data["name"])
            messages.success(
                request, _("{name} is back in {club}, as a player.").format(name=restored, club=member.club)
            )
            return redirect("accounts:members", member.club_id)
    namesake = member.club.members.current().filter(folded_name=person.folded_name, is_bot=False).first()
    context = {"person": person, "form": form, "namesake": namesake, **_debt(person)}
    return render(request, "roster/restore.html", context)


def _warnings(person: Member) -> dict[str, object]:
    playing = person.participations.filter(playing=True, game__status__in=Game.UNFINISHED, game__practice=False)
    return {"playing": list(playing.order_by("pk").values_list("game__name", flat=True)), **_debt(person)}


def _debt(person: Member) -> dict[str, object]:
    balance = holdings_of(person).balance
    return {"owes": max(-balance, 0), "is_owed": max(balance, 0)}
