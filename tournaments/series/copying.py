"""A new game with the settings of another, and none of its players.

tests/series/test_copying.py fails on a column or a relation that is neither copied here nor listed there as left out.
"""

from datetime import datetime
from typing import Any

from django.db.models import Model

from accounts.ledger.funds import fees
from accounts.models import Fee, Game, Member
from accounts.rows import change
from tables.cash import hosting
from tables.cash.models import CashGame, RealCashGame
from tables.cash.room import banking
from tables.models import Table
from tables.services import floor
from tournaments.models import Extra, Tournament
from tournaments.services import setup

COPIED: dict[type[Model], tuple[str, ...]] = {
    Game: ("place", "seat_limit", "call_link"),
    Tournament: (
        *("variant", "limit", "mix", "mix_games", "ante_kind", "raise_cap", "muck_beaten", "show", "rabbit"),
        *("starting_stack", "turn_seconds", "untimed", "table_size", "fast", "late_levels"),
        *("buy_in", "bounty", "progressive", "payout_shares", "payout_unit"),
        *Tournament.CUT,
    ),
    Extra: ("kind", "first_level", "last_level", "price", "chips", "limit"),
    CashGame: ("variant", "mix", "mix_games", "rebuys", *CashGame.SETTINGS),
    Table: ("size", "turn_seconds", "untimed", "fast"),
    RealCashGame: ("buy_in", "small_blind", "big_blind"),
    Fee: ("fund", "amount"),
}


def copy(last: Game, *, by: Member, name: str, starts_at: datetime) -> Game:
    if last.kind == Game.Kind.TOURNAMENT:
        game = setup.create(
            by=by,
            name=name,
            settings=_tournament_like(last.tournament),
            structure=last.tournament.structure(),
            extras=[Extra(**_settings(extra)) for extra in last.tournament.extras.all()],
            starts_at=starts_at,
            real_cards=last.real_cards,
        ).game
    elif last.real_cards:
        game = banking.create(by=by, name=name, money=last.money, starts_at=starts_at, **_settings(last.real_cash))
    else:
        settings, table = CashGame(**_settings(last.cash)), _settings(last.tables.get())
        game = hosting.open_game(
            by=by, name=name, money=last.money, settings=settings, starts_at=starts_at, **table
        ).game
    change(game, **_settings(last))
    if fee := Fee.objects.filter(game=last, fund__closed=False).first():
        fees.set_fee(game=game, by=by, fund=fee.fund, amount=fee.amount)
    floor.direct(game.pk)  # A cash game's line in the lists gives its seat limit.
    return game


def can_be_copied(game: Game) -> bool:
    """A game that was recorded or imported has a result, and no settings. A season has one final."""
    has_settings = any(hasattr(game, kind) for kind in ("tournament", "cash", "real_cash"))
    return not game.origin and has_settings and not game.practice and not hasattr(game, "final")


def _tournament_like(last: Tournament) -> Tournament:
    """A fund that has been closed takes no more."""
    dropped = Tournament.CUT if last.fund and last.fund.closed else ()
    return Tournament(**{name: value for name, value in _settings(last).items() if name not in dropped})


def _settings(row: Model) -> dict[str, Any]:
    return {name: getattr(row, name) for name in COPIED[type(row)]}
