"""The money of a game that was recorded afterwards, and which such games have a result at all."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from accounts.ledger import reasons
from accounts.ledger import services as ledger
from accounts.ledger.models import PastPlayer, Transfer
from accounts.models import Game, Member

Kind = Transfer.Kind

# For `Game.objects.filter`. A game that is known only by its hands has none.
HAS_RESULT = Q(origin="") | Q(imported__isnull=False) | Q(Exists(PastPlayer.objects.filter(game=OuterRef("pk"))))


class Stake(NamedTuple):
    """What a player put in and took out. Of a bare net, it is only the difference that means anything."""

    paid: int
    won: int


def has_result(game: Game) -> bool:
    return not game.origin or Game.objects.filter(HAS_RESULT, pk=game.pk).exists()


def known_of(game: Game) -> dict[int, str]:
    """By member id. Empty for a game that Burncard ran."""
    return dict(game.past_players.values_list("member", "known")) if game.origin else {}


def book(game: Game, stakes: Mapping[Member, Stake]) -> None:
    """The first entries of a game, in one statement. The caller has checked the members and the amounts."""
    entries = []
    for member, (paid, won) in stakes.items():
        entries.append(Transfer(kind=Kind.BUY_IN, source=member, amount=paid))
        entries.append(Transfer(kind=_winnings(game), target=member, amount=won))
    for entry in entries:
        entry.club_id, entry.game, entry.at = game.club_id, game, game.finished_at or game.created_at
    Transfer.objects.bulk_create(entry for entry in entries if entry.amount)


def rebook(game: Game, stakes: Mapping[Member, Stake], author: Member) -> None:
    """Make these the game's whole result. Payments stand."""
    results = game.transfers.standing().exclude(kind=Kind.PAYMENT)
    for entry in results.exclude(kind__in=[Kind.BUY_IN, _winnings(game)]):
        ledger.reverse(transfer=entry, author=author, reason=reasons.CORRECTED)
    for index, kind in enumerate([Kind.BUY_IN, _winnings(game)]):
        amounts = {member: [stake[index]] for member, stake in stakes.items()}
        ledger.restate(game=game, kind=kind, amounts=amounts, author=author, reason=reasons.CORRECTED)


def _winnings(game: Game) -> str:
    return Kind.CASH_OUT if game.kind == Game.Kind.CASH else Kind.PRIZE
