"""Editing the levels to come while a tournament runs."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access import game_view
from accounts.errors import Refused
from accounts.models import Game, Member, Role
from accounts.views.common import whole_number
from tournaments.blinds.editor import ScheduleEditor
from tournaments.blinds.rows import row_of
from tournaments.rules import coming_levels
from tournaments.rules.structures import MAX_LEVELS, Level, level_at, number_at
from tournaments.services import controls
from tournaments.services.field import Field
from tournaments.views.lobby import leave_for_lobby
from tournaments.views.standings import overview, schedule


@game_view(Role.ORGANIZER, Game.Kind.TOURNAMENT)
def edit(request: HttpRequest, member: Member, game: Game) -> HttpResponse:
    """All that comes after the level with the index `after`. `basis` marks the structure that the form began from."""
    if game.status != Game.Status.RUNNING:
        return leave_for_lobby(request, game)
    field = Field(game.tournament)
    current, stored = game.tournament.level_index, coming_levels.mark(field.structure)
    room: dict[str, Any] = {"club": game.club, "real_cards": game.real_cards}
    after, basis = whole_number(request.POST.get("after", "")), request.POST.get("basis", stored)
    if after is None or not 0 <= after <= current + MAX_LEVELS:
        after = current
        to_come = [line.level for line in schedule(field, ahead=1)[after + 1 :]]
        editor = ScheduleEditor.of(to_come, stack=None, first_number=field.level_number + 1, **room)
    else:
        first_number = number_at(field.structure, after) + 1
        editor = ScheduleEditor.from_post(request.POST, files=request.FILES, first_number=first_number, **room)
        if button := request.POST.get("editor"):
            editor.press(button, stack=None)
        elif typed := editor.structure(stack=None):
            if field.structure[after + 1 :] == typed:
                return redirect("tournaments:direct", game.pk)
            if current > after:
                _leave_out_what_has_begun(editor, field, typed, after)
                after = current
            elif basis != stored:
                editor.error = _("Someone else has changed the levels meanwhile. Saving again replaces theirs.")
                basis = stored
            elif _save(editor, field, member, typed, after):
                return redirect("tournaments:direct", game.pk)
    context = {"editor": editor, "after": after, "basis": basis}
    return render(request, "tournaments/levels.html", overview(field) | context)


def _leave_out_what_has_begun(editor: ScheduleEditor, field: Field, typed: list[Level], after: int) -> None:
    begun = [level_at(field.structure, index) for index in range(after + 1, field.tournament.level_index + 1)]
    editor.rows = [row_of(level) for level in coming_levels.without_begun(typed, begun)]
    editor.first_number = field.level_number + 1
    editor.error = _(
        "The next level began while you were editing, and can no longer be changed. Check the rest, and save again."
    )


def _save(editor: ScheduleEditor, field: Field, by: Member, typed: list[Level], after: int) -> bool:
    editor.error = coming_levels.fault_after(field.structure, after, typed) or ""
    if not editor.error:
        try:
            controls.edit_levels(game_id=field.tournament.pk, by=by, after=after, levels=typed)
        except Refused as refusal:
            editor.error = refusal.message
    return not editor.error
