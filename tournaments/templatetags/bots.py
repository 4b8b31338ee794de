"""An organizer's form for a game's bots."""

from typing import Any

from django import template

from accounts.models import Game, Member
from accounts.services import bots

register = template.Library()


@register.inclusion_tag("bots/form.html", takes_context=True)
def bots_form(context: template.Context, game: Game, member: Member, at_table: bool = False) -> dict[str, Any]:
    """Nothing unless bots could be added now. With none yet, it proposes to fill the table, but for the host's seat."""
    is_cash = game.kind == Game.Kind.CASH
    is_open = game.status == (Game.Status.RUNNING if is_cash else Game.Status.SCHEDULED)
    # A table's page is not loaded again when its game opens.
    if not (member.can_organize and (is_open or at_table) and bots.may_play_in(game)):
        return {}
    size = game.tables.values_list("size", flat=True).get() if is_cash else game.tournament.table_size
    size = min(size, game.seat_limit or size)
    players = {each.member for each in game.participants.filter(playing=True).select_related("member")}
    playing = sum(1 for each in players if each.is_house_bot)
    return {
        "game": game,
        "at_table": at_table,
        "numbers": range(min(max(size - 1, playing), bots.MOST_IN_A_GAME) + 1),
        "proposed": playing or -len(players | {member}) % size,
        "csrf_token": context.get("csrf_token"),
    }
