"""From a button of the remote's to a step, and back to the host with the answer."""

import hashlib
import secrets
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from accounts.errors import Refused
from accounts.models import Game, Member
from accounts.views.common import whole_number
from accounts.words.phrases import phrase
from tournaments.room import steps, undoing
from tournaments.views.posted import chosen


def tap_context(request: HttpRequest, game: Game) -> dict[str, Any]:
    """For `room/parts/tap.html`. A sheet carries on from what its host had `seen` on the remote when it was opened."""
    seen = whole_number(request.POST.get("seen") or request.GET.get("seen", ""))
    if seen is None:
        seen = game.tournament.steps.values_list("pk", flat=True).last() or 0
    return {"game": game, "key": secrets.token_hex(16), "seen": seen}


def tap_of(posted: QueryDict, by: Member, game: Game) -> steps.Tap:
    """The page's script gives each tap a new `key`. Without the script, what was sent tells a page's taps apart."""
    key = hashlib.sha256(repr(sorted(_fields(posted))).encode()).hexdigest() if posted.get("key") else ""
    return steps.Tap(game.pk, by, key, whole_number(posted.get("seen", "")))


def _fields(posted: QueryDict) -> list[tuple[str, str]]:
    return [(name, value) for name in posted if name != "csrfmiddlewaretoken" for value in posted.getlist(name)]


def answer(request: HttpRequest, game: Game, back_to: str, service: Callable[[], object]) -> HttpResponse:
    """A refusal gets a sheet of its own, so that it cannot be missed. The terms can be overruled from there."""
    try:
        service()
    except Refused as refusal:
        context = {"game": game, "refusal": refusal, "fields": _fields(request.POST), "back_to": back_to}
        return render(request, "room/refused.html", context)
    return redirect(back_to)


def carry_out(posted: QueryDict, by: Member, game: Game) -> None:
    tap = tap_of(posted, by, game)
    match posted.get("do", "").split(":"):
        case ["bust", player, *claimants]:
            named = [chosen(each) for each in claimants]
            steps.bust(tap, entry_id=chosen(player), by=named)
        case ["shared_bust", player]:
            named = [chosen(each) for each in posted.getlist("by") or [""]]
            steps.bust(tap, entry_id=chosen(player), by=named)
        case ["buy", player, kind]:
            steps.buy(tap, entry_id=chosen(player), kind=kind, anyway="anyway" in posted)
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
            steps.go_to_level(tap, index=chosen(index))
        case ["finish"]:
            steps.finish(tap)
        case ["undo", step]:
            undoing.undo(game_id=game.pk, by=by, step_id=chosen(step))
        case _:
            raise Refused(phrase("room_no_tap", "Choose what to do first."))
