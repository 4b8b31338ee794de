"""`{{ extra|terms }}`: what a rebuy, a re-entry or an add-on gives, and when it is sold."""

from django import template
from django.utils.translation import ngettext

from accounts.words.numbers import format_number
from tournaments.models import Extra

register = template.Library()


@register.filter
def terms(extra: Extra) -> str:
    return _pattern(extra).format(
        chips=format_number(extra.chips), first=extra.first_level, last=extra.last_level, limit=extra.limit
    )


def _pattern(extra: Extra) -> str:
    one_level = extra.first_level == extra.last_level
    if one_level and extra.limit:
        return ngettext(
            "{chips} chip, level {last}, {limit} a player", "{chips} chips, level {last}, {limit} a player", extra.chips
        )
    if one_level:
        return ngettext("{chips} chip, level {last}", "{chips} chips, level {last}", extra.chips)
    if extra.limit:
        return ngettext(
            "{chips} chip, levels {first} to {last}, {limit} a player",
            "{chips} chips, levels {first} to {last}, {limit} a player",
            extra.chips,
        )
    return ngettext("{chips} chip, levels {first} to {last}", "{chips} chips, levels {first} to {last}", extra.chips)
