"""Filters for an import's preview."""

from collections.abc import Sequence
from decimal import Decimal

from django import template

from accounts.ledger.importing import exports
from accounts.models import Origin
from tournaments.importing.plan import ID, Evening
from tournaments.importing.showing import LISTED
from tournaments.league.days import format_day
from tournaments.rules.decimals import with_mark
from tournaments.rules.result_files.results import PlayerResult

register = template.Library()
register.filter("day", format_day)


@register.filter
def origin(code: str) -> str:
    return str(Origin(code).label)


@register.filter
def as_written(amount: Decimal) -> str:
    """With its sign, and in no unit."""
    return with_mark(f"{amount:+.2f}".removesuffix(".00")).replace("-", "−") if amount else "0"


@register.filter
def hundredths(number: int) -> str:
    return as_written(Decimal(number) / 100).removeprefix("+")


@register.filter
def result(evening: Evening) -> str:
    """A ledger's amounts are as it writes them."""
    nets = exports.nets(evening.sittings).items()
    hundredths = 1 if evening.in_cents else 100
    in_cash = [PlayerResult(evening.names[ID + player], None, int(net * hundredths)) for player, net in nets]
    return in_brief(in_cash or list(evening.lines.values()))


@register.filter
def in_brief(players: Sequence[PlayerResult]) -> str:
    best_first = sorted(players, key=lambda each: (each.place is None, each.place, -(each.net or 0)))
    return _first_few([_in_brief(each) for each in best_first])


@register.filter
def names(evenings: Sequence[Evening]) -> str:
    return _first_few(
        [each.name if not each.sheets or not each.day else format_day(each.day) for each in evenings], "; "
    )


def _in_brief(player: PlayerResult) -> str:
    place = f"{player.place}.\N{NO-BREAK SPACE}" if player.place else ""
    return (
        place
        + player.name
        + ("" if player.net is None else f"\N{NO-BREAK SPACE}{as_written(Decimal(player.net) / 100)}")
    )


def _first_few(texts: Sequence[str], between: str = " · ") -> str:
    return between.join([*texts[:LISTED], *([f"… (+{len(texts) - LISTED})"] if texts[LISTED:] else [])])
