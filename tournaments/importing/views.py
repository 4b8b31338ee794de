"""The import's pages: its files, its preview, its progress and its result."""

from django.conf import settings
from django.contrib import messages
from django.db.models import Count, Max, Min
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh
from msgspec.structs import replace

from accounts.access import club_view
from accounts.errors import Refused
from accounts.facts.reading import say
from accounts.facts.statements import decode
from accounts.models import Batch, Member, Role
from accounts.views.attempts import attempt
from accounts.words import reader
from tournaments.importing import services
from tournaments.importing.folder import Folder
from tournaments.importing.forms import PreviewForm
from tournaments.importing.plan import ANSWERS, PLAN, Answers, Choices, Plan
from tournaments.importing.reading_forms import ReadingForm, SheetForm
from tournaments.importing.receiving import UPLOAD_BYTES, Receiver
from tournaments.importing.showing import Outcome, Preview

Stage = Batch.Stage
_PLAYED = "parts__game__started_at"
show_and_take = require_http_methods(["GET", "HEAD", "POST"])


@csrf_exempt  # Until the files have a place to go: the check reads the body. `_receive` makes it.
@club_view(Role.ORGANIZER)
@show_and_take
def start(request: HttpRequest, member: Member) -> HttpResponseBase:
    if request.method != "POST":
        return _start_page(request, member)
    receiver = Receiver(Folder.new())
    request.upload_handlers = [receiver]
    try:
        return _receive(request, member, receiver)
    finally:
        if not Batch.objects.filter(folder=receiver.folder.name).exists():
            receiver.folder.remove()


@csrf_protect
def _receive(request: HttpRequest, member: Member, receiver: Receiver) -> HttpResponse:
    if (pasted := request.POST.get("pasted", "")).strip():
        receiver.add_text(_("Pasted text"), pasted)
    if not receiver.names:
        return _start_page(request, member, _("Choose a file, or paste its rows."))
    whom = reader.current.get()
    answers = Answers(receiver.names, whom.language, whom.locale)
    return redirect(services.start(by=member, folder=receiver.folder, answers=answers))


def _start_page(request: HttpRequest, member: Member, fault: str = "") -> HttpResponse:
    shown = member.club.imports.exclude(stage__in=Batch.UNCONFIRMED) | member.club.imports.filter(by=member)
    context = {
        "fault": fault,
        "most_bytes": UPLOAD_BYTES,
        "most_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        "batches": shown.select_related("by")
        .annotate(games=Count("parts"), first=Min(_PLAYED), last=Max(_PLAYED))
        .order_by("-pk"),
    }
    return render(request, "importing/start.html", context)


@club_view(Role.ORGANIZER)
@show_and_take
def batch_page(request: HttpRequest, member: Member, batch_id: int) -> HttpResponse:
    batch = _open(member, batch_id)
    if batch.stage == Stage.PREVIEW:
        return _preview(request, batch)
    if request.method == "POST":
        return redirect(batch)
    if batch.stage not in Batch.AT_WORK:
        return render(request, "importing/done.html", {"batch": batch, "outcome": Outcome(batch)})
    stopped = services.has_stopped(batch)
    why = say(failure) if stopped and (failure := decode(batch.failure)) else ""
    return render(request, "importing/at_work.html", {"batch": batch, "stopped": stopped, "why": why})


@club_view(Role.ORGANIZER)
@require_safe
def progress(request: HttpRequest, member: Member, batch_id: int) -> HttpResponse:
    batch = _open(member, batch_id)
    if batch.stage not in Batch.AT_WORK or services.has_stopped(batch):
        return HttpResponseClientRefresh()
    return render(request, "importing/_progress.html", {"batch": batch})


def _preview(request: HttpRequest, batch: Batch) -> HttpResponse:
    folder, plan, answers = _papers_of(batch)
    data = request.POST if request.method == "POST" else None
    if data and data.get("version") != plan.version:
        messages.warning(request, _("The files have been read again since you opened that page. Check this one."))
        return redirect(batch)
    reading, form = ReadingForm(folder, plan, answers, data), PreviewForm(batch.club, plan, answers, data)
    if data:
        anew = reading.new_answers()
        drafted = anew if plan.date_in_doubt else replace(anew, draft=form.draft())  # That page asks nothing else.
        sheet = next((each for each in plan.sheets if each.key == data.get("sheet")), None)
        if anew != answers or "reread" in data:
            services.read_again(batch=batch, answers=drafted)
            return redirect(batch)
        if sheet:
            folder.keep(ANSWERS, drafted)
            return redirect("imports:sheet", batch.club_id, batch.pk, sheet.key)
        if plan.date_in_doubt:
            reading.add_error("order", _("Choose which is the day."))
        elif plan.evenings and form.is_valid():
            _confirm(request, batch, plan, form.choices(), drafted)
            return redirect(batch)
    context = {"batch": batch, "plan": plan, "preview": Preview(plan), "reading": reading, "form": form}
    return render(request, "importing/preview.html", context)


def _confirm(request: HttpRequest, batch: Batch, plan: Plan, choices: Choices, answers: Answers) -> None:
    try:
        services.confirm(batch=batch, version=plan.version, choices=choices)
    except Refused as refusal:
        messages.warning(request, refusal.message)
        services.read_again(batch=batch, answers=answers)


@club_view(Role.ORGANIZER)
@show_and_take
def sheet_page(request: HttpRequest, member: Member, batch_id: int, sheet_key: str) -> HttpResponse:
    batch = _open(member, batch_id)
    if batch.stage != Stage.PREVIEW:
        return redirect(batch)
    _folder, plan, answers = _papers_of(batch)
    found = [(file, sheet) for file in plan.files for sheet in file.sheets if sheet.key == sheet_key]
    if not found:
        raise Http404
    file, sheet = found[0]
    form = SheetForm(sheet, answers, request.POST if request.method == "POST" else None)
    if form.is_valid():
        services.read_again(batch=batch, answers=form.new_answers())
        return redirect(batch)
    return render(request, "importing/sheet.html", {"batch": batch, "file": file, "sheet": sheet, "form": form})


@club_view(Role.ORGANIZER)
@require_POST
def discard(request: HttpRequest, member: Member, batch_id: int) -> HttpResponse:
    if batch := Batch.objects.filter(pk=batch_id, by=member).first():
        services.discard(batch=batch)
    return redirect("imports:start", member.club_id)


@club_view(Role.ORGANIZER)
@require_POST
def try_again(request: HttpRequest, member: Member, batch_id: int) -> HttpResponse:
    batch = _open(member, batch_id)
    return attempt(request, batch.get_absolute_url(), lambda: services.try_again(batch=batch))


@club_view(Role.ORGANIZER)
@require_POST
def take_back(request: HttpRequest, member: Member, batch_id: int) -> HttpResponse:
    batch = _open(member, batch_id)
    return attempt(request, batch.get_absolute_url(), lambda: services.take_back(batch=batch, by=member))


def _open(member: Member, batch_id: int) -> Batch:
    """Whoever says who is who decides whose the hidden cards are, so that is for the one who brought them."""
    batch = get_object_or_404(member.club.imports, pk=batch_id)
    if batch.stage in Batch.UNCONFIRMED and batch.by_id != member.pk:
        raise Http404
    return batch


def _papers_of(batch: Batch) -> tuple[Folder, Plan, Answers]:
    folder = Folder(batch.folder)
    if not folder.has(PLAN):  # The club was restored from a backup, which holds no such files.
        services.discard(batch=batch)
        raise Http404
    return folder, folder.recall(PLAN, Plan), folder.recall(ANSWERS, Answers)
