"""The page for ledgers alone, which bookmarks and programs still use. Links lead to `tournaments/importing/`."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext

from accounts.access import club_view
from accounts.errors import Refused
from accounts.ledger.importing.forms import ChoicesForm, FilesForm
from accounts.ledger.importing.plan import make_plan
from accounts.ledger.importing.services import import_ledgers
from accounts.models import Member, Role


@club_view(Role.ORGANIZER)
def import_files(request: HttpRequest, member: Member) -> HttpResponse:
    posted = request.method == "POST"
    files = FilesForm(member.club, request.POST if posted else None, request.FILES if posted else None)
    if files.is_valid():
        try:
            return _preview(request, member, files)
        except Refused as refusal:
            files.add_error(None, refusal.message)
    return render(request, "ledger/import.html", {"club": member.club, "member": member, "files": files})


def _preview(request: HttpRequest, member: Member, files: FilesForm) -> HttpResponse:
    plan = make_plan(member.club, files.ledgers)
    previewed = "confirmed" in request.POST
    choices = ChoicesForm(member.club, plan, files.unit, request.POST if previewed and not files.is_reread else None)
    if previewed and files.is_reread:
        choices.keep_answers(request.POST)
    if plan.nights and choices.is_valid():
        try:
            games = import_ledgers(
                by=member,
                ledgers=files.ledgers,
                people=choices.people,
                reading=choices.cleaned_data.get("reading", ""),
                currency=files.unit,
                settled=not choices.cleaned_data.get("unpaid"),
            )
        except Refused as refusal:
            choices.add_error(None, refusal.message)
        else:
            news = ngettext("Imported {count} night.", "Imported {count} nights.", len(games))
            messages.success(request, news.format(count=len(games)))
            return (
                redirect("ledger:sheet", games[0].pk)
                if len(games) == 1
                else redirect("ledger:balances", member.club_id)
            )
    context = {"club": member.club, "member": member, "files": files, "plan": plan, "choices": choices}
    return render(request, "ledger/import_preview.html", context)
