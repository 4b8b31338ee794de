"""The download of one's own data, and the page that asks before anonymizing."""

from collections.abc import AsyncIterator, Iterator
from itertools import islice

from asgiref.sync import sync_to_async
from django.contrib import messages
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from accounts.access import club_view, viewer_for
from accounts.errors import Refused
from accounts.models import Member, Role
from accounts.privacy import services
from accounts.privacy.download import data_of

ROWS_AT_A_TIME = 100


@club_view()
@require_safe
def download(request: HttpRequest, member: Member) -> StreamingHttpResponse:
    pieces = data_of(member, viewer_for(member, request.session))
    return StreamingHttpResponse(
        _off_the_event_loop(pieces) if isinstance(request, ASGIRequest) else pieces,
        "application/json",
        headers={"Content-Disposition": 'attachment; filename="burncard-my-data.json"'},
    )


@club_view()
def anonymize_me(request: HttpRequest, member: Member) -> HttpResponse:
    return _anonymize(request, member, member)


@club_view(Role.ADMIN)
def anonymize(request: HttpRequest, member: Member, member_id: int) -> HttpResponse:
    return _anonymize(request, member, get_object_or_404(member.club.members, pk=member_id))


def _anonymize(request: HttpRequest, member: Member, person: Member) -> HttpResponse:
    context: dict[str, object] = {"person": person}
    try:
        services.check_may_anonymize(actor=member, member=person)
        if request.POST.get("sure"):
            person = services.anonymize(actor=member, member=person)
            messages.success(request, f"Done. The records of {member.club} now say {person}.")
            return redirect("accounts:home") if person == member else redirect("accounts:members", member.club_id)
    except Refused as refusal:
        context["obstacle"] = refusal.message
    return render(request, "privacy/anonymize.html", context)


async def _off_the_event_loop(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    next_batch = sync_to_async(lambda: b"".join(islice(pieces, ROWS_AT_A_TIME)))
    while batch := await next_batch():
        yield batch
