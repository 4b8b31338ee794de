"""From a button of the remote's to a step, and back to the host with the answer."""

import hashlib
import secrets
from collections.abc import Callable, Sequence
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.errors import Refused
from accounts.models import Game, Member
from accounts.views.common import whole_number
from accounts.words.phrases import phrase
from tournaments.room import editing, steps, undoing
from tournaments.room.tapping import Answer, Doubt
from tournaments.views.posted import chosen

# The page's script adds these as it sends a tap, which is still the same tap.
_IN_SENDING = ("late", "withdrawn")


def tap_context(request: HttpRequest, game: Game, *, afresh: bool = False) -> dict[str, Any]:
    """For `room/parts/tap.html`. A sheet carries on from what its host had `seen` on the remote when it was opened."""
    tournament, given = game.tournament, QueryDict() if afresh else request.POST or request.GET
    shown = {"level_seen": tournament.level_index}
    for name, rows in ("amended", tournament.amendments), ("seen", tournament.steps):
        number = whole_number(given.get(name, ""))
        shown[name] = (rows.values_list("pk", flat=True).last() or 0) if number is None else number
    return shown | {"game": game, "key": secrets.token_hex(16), "seen_query": urlencode(shown)}


def tap_of(posted: QueryDict, by: Member, game: Game) -> steps.Tap:
    """The page's script gives each tap a new `key`. Without the script, what was sent tells a page's taps apart."""
    sent = sorted(field for field in _fields(posted) if field[0] not in _IN_SENDING)
    key = hashlib.sha256(repr(sent).encode()).hexdigest() if posted.get("key") else ""
    seen, amended, level = (whole_number(posted.get(name, "")) for name in ("seen", "amended", "level_seen"))
    return steps.Tap(game.pk, by, key, seen, amended, level, late="late" in posted)


def _fields(posted: QueryDict) -> list[tuple[str, str]]:
    return [(name, value) for name in posted if name != "csrfmiddlewaretoken" for value in posted.getlist(name)]


def answer(request: HttpRequest, by: Member, game: Game, back_to: str, service: Callable[[], object]) -> HttpResponse:
    """A refusal gets a sheet of its own, so that it cannot be missed. A question can be answered from there."""
    try:
        if "withdrawn" in request.POST:
            undoing.withdraw(tap_of(request.POST, by, game))
        else:
            service()
    except Refused as refusal:
        context = {"game": game, "refusal": refusal, "fields": _fields(request.POST), "back_to": back_to}
        return render(request, "room/refused.html", context | {"answers": _answers(refusal)})
    return redirect(back_to)


def _answers(refusal: Refused) -> Sequence[Answer]:
    if refusal.code == "terms":
        return [Answer(_("Allow it anyway"), "anyway", "yes")]
    return refusal.answers if isinstance(refusal, Doubt) else []


def carry_out(posted: QueryDict, by: Member, game: Game) -> None:
    tap, anyway = tap_of(posted, by, game), "anyway" in posted
    before = chosen(posted.get("before")) if posted.get("before") else None
    # A program that says nothing of what it has seen is not asked about places.
    agreed = None if tap.amended is None else posted.get("agreed", "")
    match posted.get("do", "").split(":"):
        case ["bust", player, *claimants]:
            named = [chosen(each) for each in claimants]
            steps.bust(tap, entry_id=chosen(player), by=named, before=before)
        case ["shared_bust", player]:
            named = [chosen(each) for each in posted.getlist("by") or [""]]
            steps.bust(tap, entry_id=chosen(player), by=named, before=before)
        case ["buy", player, kind]:
            steps.buy(tap, entry_id=chosen(player), kind=kind, anyway=anyway)
        case ["refund", player]:
            steps.refund(tap, entry_id=chosen(player))
        case ["move", player]:
            table, _, seat = posted.get("chair", "").partition(":")
            chair = {"table": chosen(table), "seat": chosen(seat)}
            steps.move(tap, entry_id=chosen(player), layout=posted.get("layout", ""), **chair)
        case ["confirm"]:
            steps.confirm_proposal(tap, layout=posted.get("layout", ""))
        case ["pause" | "resume" as order]:
            steps.pause(tap, on=order == "pause")
        case ["time", seconds]:
            steps.add_time(tap, seconds=chosen(seconds))
        case ["level", index]:
            steps.go_to_level(tap, index=chosen(index), anyway=anyway)
        case ["finish"]:
            steps.finish(tap)
        case ["undo", step]:
            undoing.take_back(tap, step_id=chosen(step), agreed=agreed)
        case ["edit", step]:
            ids = {"step_id": chosen(step), "entry_id": chosen(posted.get("player"))}
            named = [chosen(each) for each in posted.getlist("by")]
            editing.edit(tap, **ids, by=named, before=before, anyway=anyway, agreed=agreed)
        case _:
            raise Refused(phrase("room_no_tap", "Choose what to do first."))
