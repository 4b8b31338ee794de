"""Template filters that word a stored hand."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from accounts.words.numbers import Currency, format_amount, format_number
from tables.engine import HOLDEM, VARIANTS, Discipline, Limit
from tables.history import categories, unknown_cards
from tables.history.decimals import format_decimal
from tables.history.models import Hand
from tables.history.story import Line

register = template.Library()

_LIMITS = {Limit.NO_LIMIT: _("No-limit"), Limit.POT_LIMIT: _("Pot-limit"), Limit.FIXED_LIMIT: _("Fixed-limit")}


@register.filter
def betting(hand: Hand) -> str:
    return str(_LIMITS[Limit(hand.betting)])


@register.filter
def discipline(hand: Hand) -> str:
    """Such as "Pot-limit Omaha". Hold'em goes without saying."""
    return betting(hand) if hand.variant == HOLDEM.name else Discipline(hand.variant, Limit(hand.betting)).worded()


@register.filter
def variant_title(name: str) -> str:
    return VARIANTS[name].worded()


@register.filter
def other_variant(hand: Hand) -> str:
    """Empty for Hold'em."""
    return "" if hand.variant == HOLDEM.name else variant_title(hand.variant)


@register.filter
def won_with(hand: Hand) -> str:
    return categories.name_of(hand.winning_category)


@register.filter
def faces(cards: Sequence[str] | str) -> list[str | None]:
    """For the `cards` tag, from cards of which some may be unknown."""
    return unknown_cards.faces(cards.split() if isinstance(cards, str) else cards)


@register.filter
def tenths(big_blinds: float) -> str:
    """A half rounds up, and quarters of a big blind are common."""
    return format_decimal(float(Decimal(repr(big_blinds)).quantize(Decimal("0.1"), ROUND_HALF_UP)) or 0)


@register.filter
def told(line: Line, unit: Currency | None) -> SafeString:
    """A line of the story, with its name and amount in bold."""
    return format_html(
        escape(line.pattern),
        name=format_html("<b>{}</b>", line.seat.member.name) if line.seat else "",
        amount=format_html('<b class="number">{}</b>', format_amount(line.amount, unit or None)),
        count=format_number(line.players),
        names=line.names,
    )
