"""The kinds of winning hand: what `Hand.winning_category` holds for each, and what a page calls it."""

from django.utils.translation import gettext_lazy as _

from tables.engine import Category

# These look like English, but they are keys in stored rows, and never change.
STORED = {
    Category.HIGH_CARD: "High card",
    Category.PAIR: "Pair",
    Category.TWO_PAIR: "Two pair",
    Category.THREE_OF_A_KIND: "Three of a kind",
    Category.STRAIGHT: "Straight",
    Category.FLUSH: "Flush",
    Category.FULL_HOUSE: "Full house",
    Category.FOUR_OF_A_KIND: "Four of a kind",
    Category.STRAIGHT_FLUSH: "Straight flush",
    Category.ROYAL_FLUSH: "Royal flush",
}
NAMES = {
    Category.HIGH_CARD: _("High card"),
    Category.PAIR: _("Pair"),
    Category.TWO_PAIR: _("Two pair"),
    Category.THREE_OF_A_KIND: _("Three of a kind"),
    Category.STRAIGHT: _("Straight"),
    Category.FLUSH: _("Flush"),
    Category.FULL_HOUSE: _("Full house"),
    Category.FOUR_OF_A_KIND: _("Four of a kind"),
    Category.STRAIGHT_FLUSH: _("Straight flush"),
    Category.ROYAL_FLUSH: _("Royal flush"),
}
_BY_KEY = {key: category for category, key in STORED.items()}


def name_of(stored: str) -> str:
    """Empty for a hand that nobody won at showdown."""
    return str(NAMES[_BY_KEY[stored]]) if stored in _BY_KEY else ""
