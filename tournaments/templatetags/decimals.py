"""`{{ minutes|floatformat:"-1u"|decimal_mark }}`: Django goes by the language, and this by the reader's locale."""

from django import template

from tournaments.rules.decimals import with_mark

register = template.Library()


@register.filter
def decimal_mark(number: float | str) -> str:
    return with_mark(str(number))
