"""The hand-history pages. They hold hole cards, so no browser or proxy may keep a copy."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import links
from accounts.access import require_member, signed_in, viewer_for
from accounts.errors import Refused
from accounts.models import Game, Member, Role
from tables import engine
from tables.history import reading
from tables.history.forms import RevealForm
from tables.history.models import Hand
from tables.history.replay import Replay
from tables.history.review import reveal_hand
from tables.history.review_models import Review
from tables.history.sharing import services as sharing
from tables.history.units import unit_of_hand


@signed_in
@require_safe
def hand_detail(request: HttpRequest, hand_id: int) -> HttpResponse:
    hand, member = open_hand(request, hand_id, Role.PLAYER)
    return _hand_page(request, hand, member, RevealForm())


@signed_in
@require_POST
def reveal(request: HttpRequest, hand_id: int) -> HttpResponse:
    hand, member = open_hand(request, hand_id, Role.ADMIN)
    form = RevealForm(request.POST)
    if form.is_valid():
        try:
            reveal_hand(hand=hand, admin=member, reason=form.cleaned_data["reason"])
        except Refused as refusal:
            form.add_error(None, refusal.message)
        else:
            return redirect("history:hand", hand.pk)
    # The form is at the foot of a long page, and focus brings its error into view.
    form.fields["reason"].widget.attrs["autofocus"] = True
    return _hand_page(request, hand, member, form)


def open_hand(request: HttpRequest, hand_id: int, role: Role) -> tuple[Hand, Member]:
    hand = get_object_or_404(Hand.objects.select_related("game__club", "table"), pk=hand_id)
    member = require_member(request, hand.club_id, role)
    _require_reader(member, hand.game)
    return hand, member


def _require_reader(member: Member, game: Game) -> None:
    """`Hand.objects.readable_by` is the same rule for a list."""
    if not member.is_admin and not game.participants.filter(member=member).exists():
        raise PermissionDenied(_("A game's hands are open only to its players and the club's admins."))


def replay_context(
    hand: Hand, events: Sequence[engine.Event], path: str, reader: Member | None = None
) -> dict[str, Any]:
    """What the replayer and the written story need, on the page at `path`."""
    members = {player.seat: player.member for player in hand.players.select_related("member")}
    own_seat = next((seat for seat, member in members.items() if member == reader), None)
    unit = unit_of_hand(hand)
    replay = Replay(
        events,
        members,
        unit=unit,
        size=hand.table.size,
        own_seat=own_seat,
        imported=bool(hand.origin),
        with_photos=bool(reader),
    )
    return {"hand": hand, "unit": unit, "replay": replay, "story": replay.story, "address": links.absolute(path)}


def _hand_page(request: HttpRequest, hand: Hand, member: Member, form: RevealForm) -> HttpResponse:
    revealed = reading.has_reviewed(hand, member)
    viewer = viewer_for(member, request.session)
    events = reading.events_seen_by(hand, viewer, reveal=revealed)
    at_this_table = Hand.objects.filter(table_id=hand.table_id).values_list("id", flat=True)
    game = hand.game
    context = {
        **replay_context(hand, events, reverse("history:hand", args=[hand.pk]), member),
        "sharing": sharing.standing(hand, viewer),
        "previous_id": at_this_table.filter(number__lt=hand.number).order_by("-number").first(),
        "next_id": at_this_table.filter(number__gt=hand.number).order_by("number").first(),
        "reviews": Review.objects.covering(hand.pk, hand.game_id).select_related("reviewer").order_by("-id"),
        "card_returns": game.card_returns.filter(member__hands_played__hand=hand).select_related("by", "member"),
        "revealed": revealed,
        "more_to_review": member.is_admin and reading.holds_more_than(hand, events),
        "still_playing": not game.is_over and game.participants.filter(member=member, playing=True).exists(),
        "form": form,
    }
    return render(request, "history/hand.html", context)
