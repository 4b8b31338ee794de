"""Downloads of hands as the reader saw them. They hold hole cards, so no browser or proxy may keep a copy."""

from http import HTTPStatus

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access import club_view, game_view, require_member, signed_in, viewer_for
from accounts.models import Game, Member
from accounts.views.common import streamed
from tables.history.export import files, services
from tables.history.formats.exported import Inexpressible
from tables.history.models import Hand

TEXT = "text/plain; charset=utf-8"


@club_view()
@require_safe
def club_hands(request: HttpRequest, member: Member) -> HttpResponseBase:
    back = reverse("history:hands", args=[member.club_id])
    return _stream(request, member, Hand.objects.listed_for(member), "hands", back)


@game_view()
@require_safe
def game_hands(request: HttpRequest, member: Member, game: Game) -> HttpResponseBase:
    hands = _readable(member, game=game.pk)
    return _stream(request, member, hands, f"game-{game.pk}", reverse("history:game", args=[game.pk]))


@signed_in
@require_safe
def one_hand(request: HttpRequest, hand_id: int) -> HttpResponseBase:
    member = require_member(request, get_object_or_404(Hand.objects.only("club"), pk=hand_id).club_id)
    hands = _readable(member, pk=hand_id)
    back = reverse("history:hand", args=[hand_id])
    if (file_format := _chosen_format(request)) is None:
        return _refuse(request, _("Choose one of these formats."), back, HTTPStatus.BAD_REQUEST)
    hand = next(services.hands_seen_by(hands, member, viewer_for(member, request.session)))
    try:
        text = file_format.write(hand)
    except Inexpressible as reason:
        return _refuse(request, " ".join([reason.sentence, _("Try another format.")]), back)
    return HttpResponse(text, TEXT, headers=_save_as(f"hand-{hand_id}.{file_format.suffix_for_one}"))


def _readable(member: Member, **which: int) -> QuerySet[Hand]:
    hands = Hand.objects.readable_by(member).filter(**which)
    if not hands.exists() and Hand.objects.filter(**which).exists():
        raise PermissionDenied(_("A game's hands are open only to its players and the club's admins."))
    return hands


def _chosen_format(request: HttpRequest) -> files.Format | None:
    return files.FORMATS.get(request.GET.get("format", "phh"))


def _stream(request: HttpRequest, member: Member, hands: QuerySet[Hand], name: str, back: str) -> HttpResponseBase:
    if (file_format := _chosen_format(request)) is None:
        return _refuse(request, _("Choose one of these formats."), back, HTTPStatus.BAD_REQUEST)
    if not hands.exists():
        return _refuse(request, _("There are no finished hands here yet."), back)
    pieces = files.write_many(services.hands_seen_by(hands, member, viewer_for(member, request.session)), file_format)
    return StreamingHttpResponse(
        streamed(request, pieces, services.BATCH),
        TEXT,
        headers=_save_as(f"{name}.{file_format.suffix_for_many}"),
    )


def _save_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": content_disposition_header(as_attachment=True, filename=f"burncard-{name}") or ""}


def _refuse(
    request: HttpRequest, reason: str, back: str, status: HTTPStatus = HTTPStatus.UNPROCESSABLE_ENTITY
) -> HttpResponse:
    return render(request, "export/refused.html", {"reason": reason, "back": back}, status=status)
