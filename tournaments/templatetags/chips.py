"""Real chips in templates: `{% chip chip %}` draws one, and `{% chip_plan tournament %}` is a tournament's panel."""

from typing import Any

from django import template
from django.utils.translation import pgettext

from tournaments.chips.models import COLOURS
from tournaments.chips.plans import evening_of
from tournaments.models import Tournament
from tournaments.rules import chip_plan as rules
from tournaments.rules.chip_dealing import deal
from tournaments.rules.chips import Chip
from tournaments.rules.decimals import with_mark
from tournaments.rules.structures import level_at, number_at

register = template.Library()


@register.inclusion_tag("chips/chip.html")
def chip(chip: Chip) -> dict[str, Any]:
    """Only a picture: its colour and value belong in words beside it."""
    clay, spots = COLOURS[chip.colour]
    return {"clay": clay, "spots": spots, "face": _face(chip.value) if chip.value else ""}


def _face(value: int) -> str:
    if value >= 10**6:
        return pgettext("millions, on a chip", "{number}M").format(number=with_mark(f"{value / 10**6:g}"))
    if value >= 1_000:
        return pgettext("thousands, on a chip", "{number}K").format(number=with_mark(f"{value / 1_000:g}"))
    return str(value)


@register.inclusion_tag("chips/plan.html", takes_context=True)
def chip_plan(context: template.Context, tournament: Tournament) -> dict[str, Any]:
    game, member = tournament.game, context.get("member")
    if not game.real_cards or game.is_over:
        return {}
    shown: dict[str, Any] = {"club_id": game.club_id, "is_organizer": bool(member and member.can_organize)}
    if evening := evening_of(tournament):
        levels, dealt = evening.structure, deal(evening)
        shown |= {"evening": evening, "handouts": dealt.handouts if dealt else []}
        # Finding what would fit takes many deals, and only organizers are told.
        shown["warnings"] = rules.plan(evening).warnings if shown["is_organizer"] else []
        shown["colour_ups"] = [
            (each, number_at(levels, each.index), level_at(levels, each.index))
            for each in (dealt.colour_ups if dealt else [])
        ]
    return shown
