"""What a tournament's winner got just by winning, and so loses when a correction puts somebody else first."""

from typing import NamedTuple

from django.db.models import Q

from accounts.ledger import reasons
from accounts.ledger.models import Transfer
from tournaments.models import Entry, Step
from tournaments.services.corrections import Result

_AMENDED = (reasons.CORRECTED, reasons.VOIDED)


class Spoils(NamedTuple):
    bounties: int
    knockouts: int


def spoils_of(result: Result) -> Spoils:
    """The last knockout, their own bounty, and those that nobody won. It is the same after any correction."""
    tournament = result.tournament
    survivors = [entry for entry in result.entries.values() if entry.bust_order is None and _paid_at_the_end(entry)]
    if len(result.alive) > 1:  # A deal ended it, and each kept the bounty on their own head.
        unclaimed = sum(_paid_at_the_end(entry)[-1] - tournament.bounty for entry in survivors)
        return Spoils(0 if tournament.progressive else unclaimed, 0)
    knockouts = int(_ended_in_a_knockout(result))
    if not survivors:
        return Spoils(0, knockouts)
    *earlier, own = _paid_at_the_end(survivors[0])
    last_knockout = sum(earlier[-1:]) if tournament.progressive else tournament.bounty
    return Spoils(own + knockouts * last_knockout, knockouts)


def _ended_in_a_knockout(result: Result) -> bool:
    if result.tournament.game.real_cards:
        bust = result.tournament.steps.filter(kind=Step.Kind.BUST, undone_at=None).order_by("position", "pk").last()
        return bool(bust and bust.busted_by)
    return max(result.entries.values(), key=lambda entry: entry.bust_order or 0).exit != Entry.Exit.DISQUALIFIED


def _paid_at_the_end(entry: Entry) -> list[int]:
    """Their bounties as the ledger had them when the game ended, in order."""
    ledger = Transfer.objects.filter(game=entry.tournament_id)
    theirs = ledger.filter(Q(target=entry.member) | Q(target__merged_into=entry.member), kind=Transfer.Kind.BOUNTY)
    theirs = theirs.filter(Q(reversal=None) | Q(reversal__reason__in=[*_AMENDED, reasons.MERGED]))
    if amended := ledger.filter(reverses__kind=Transfer.Kind.BOUNTY, reason__in=_AMENDED).first():
        theirs = theirs.filter(id__lt=amended.pk)
    return list(theirs.exclude(key__startswith=Transfer.MERGE_KEY).values_list("amount", flat=True))
