"""The money of a game that was recorded afterwards, and which such games have a result at all."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from accounts.ledger import reasons
from accounts.ledger import services as ledger
from accounts.ledger.models import PastPlayer, Transfer
from accounts.models import Club, Game, Member
from accounts.rows import lock

Kind = Transfer.Kind

# For `Game.objects.filter`. A game that is known only by its hands has none.
HAS_RESULT = Q(origin="") | Q(imported__isnull=False) | Q(Exists(PastPlayer.objects.filter(game=OuterRef("pk"))))


class Stake(NamedTuple):
    """What a player put in and took out."""

    paid: int
    won: int
    # Only the difference between the two means anything.
    is_net: bool


def has_result(game: Game) -> bool:
    return not game.origin or Game.objects.filter(HAS_RESULT, pk=game.pk).exists()


def known_of(game: Game) -> dict[int, str]:
    """By member id. Empty for a game that Burncard ran, and for a Poker Now night's sittings."""
    return dict(game.past_players.values_list("member", "known")) if game.origin else {}


def book(game: Game, stakes: Mapping[Member, Stake], undoing: tuple[Member, str] | None = None) -> None:
    """Make these the game's whole result. If it has one already, `undoing` says who changes it, and why.

    The caller has checked the members and the amounts.
    """
    missing = {_gist(entry): entry for entry in _entries(game, stakes) if entry.amount}
    if undoing:
        lock(Club, game.club_id)
        results = game.transfers.standing().exclude(kind=Kind.PAYMENT)
        wrong = [entry for entry in results if missing.pop(_gist(entry), None) is None]
        ledger.reverse_all(transfers=wrong, author=undoing[0], reason=undoing[1])
    Transfer.objects.bulk_create(missing.values())


def _entries(game: Game, stakes: Mapping[Member, Stake]) -> Iterator[Transfer]:
    winnings = Kind.CASH_OUT if game.kind == Game.Kind.CASH else Kind.PRIZE
    for member, stake in stakes.items():
        reason = reasons.ONLY_NET if stake.is_net else ""
        shared = {"club_id": game.club_id, "game": game, "at": game.finished_at, "reason": reason}
        yield Transfer(kind=Kind.BUY_IN, source=member, amount=stake.paid, **shared)
        yield Transfer(kind=winnings, target=member, amount=stake.won, **shared)


def _gist(entry: Transfer) -> tuple[object, ...]:
    return str(entry.kind), entry.source_id, entry.target_id, entry.amount, entry.at, entry.reason
