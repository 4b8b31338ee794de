"""What a tournament's winner got just by winning, and so loses when a correction puts somebody else first."""

from typing import NamedTuple

from django.db.models import Q

from accounts.ledger import reasons
from accounts.ledger.models import Transfer
from tournaments.models import Correction, Entry, Step
from tournaments.services.corrections import Result
from tournaments.services.knockouts import replay

_AMENDED = (reasons.CORRECTED, reasons.VOIDED)


class Spoils(NamedTuple):
    bounties: int
    knockouts: int


def spoils_of(result: Result) -> Spoils:
    """The last knockout, their own bounty, and those that nobody won, at the table or in a correction since."""
    bounties, knockouts = _at_the_table(result)
    return Spoils(bounties + _taken_since(result), knockouts)


def _at_the_table(result: Result) -> Spoils:
    tournament = result.tournament
    survivors = [entry for entry in result.entries.values() if entry.bust_order is None and _paid_at_the_end(entry)]
    if result.last_agreed and not result.last_agreed.reserve:  # A deal ended it, and each kept their own bounty.
        heads = _heads(result, survivors)
        return Spoils(sum(_paid_at_the_end(entry)[-1] - head for entry, head in heads.items()), 0)
    knockouts = int(_ended_in_a_knockout(result))
    if not survivors:
        return Spoils(0, knockouts)
    *earlier, own = _paid_at_the_end(survivors[0])
    if tournament.game.real_cards:  # A mended knockout is out of order in the ledger.
        earlier = replay(tournament, _steps(result))[survivors[0].pk].bounties
    last_knockout = sum(earlier[-1:]) if tournament.progressive else tournament.bounty
    return Spoils(own + knockouts * last_knockout, knockouts)


def _taken_since(result: Result) -> int:
    """The bounties that corrections put up or took back, less what the host gave to others than the winner."""
    taken = 0
    for correction in result.corrections:
        changes = result.changes_in(correction) if correction.kind == Correction.Kind.CORRECTED else []
        growth = sum(after.bounties_won - before.bounties_won for _, before, after in changes)
        winners = sum(
            after.bounties_won - before.bounties_won for _, before, after in changes if 1 in (before.place, after.place)
        )
        taken += sorted([0, winners, growth])[1]
    return taken


def _heads(result: Result, survivors: list[Entry]) -> dict[Entry, int]:
    """The bounty on each at the end. Online, a progressive one is not kept, and so nobody's is given."""
    tournament = result.tournament
    if tournament.game.real_cards:
        records = replay(tournament, _steps(result))
        return {entry: records[entry.pk].bounty for entry in survivors}
    return {} if tournament.progressive else dict.fromkeys(survivors, tournament.bounty)


def _steps(result: Result) -> list[Step]:
    return list(result.tournament.steps.filter(undone_at=None).order_by("position", "pk"))


def _ended_in_a_knockout(result: Result) -> bool:
    if result.tournament.game.real_cards:
        busts = [step for step in _steps(result) if step.kind == Step.Kind.BUST]
        return bool(busts and busts[-1].busted_by)
    return max(result.entries.values(), key=lambda entry: entry.bust_order or 0).exit != Entry.Exit.DISQUALIFIED


def _paid_at_the_end(entry: Entry) -> list[int]:
    """Their bounties as the ledger had them when the game ended, in order."""
    ledger = Transfer.objects.filter(game=entry.tournament_id)
    theirs = ledger.filter(Q(target=entry.member) | Q(target__merged_into=entry.member), kind=Transfer.Kind.BOUNTY)
    theirs = theirs.filter(Q(reversal=None) | Q(reversal__reason__in=[*_AMENDED, reasons.MERGED]))
    if amended := ledger.filter(reverses__kind=Transfer.Kind.BOUNTY, reason__in=_AMENDED).first():
        theirs = theirs.filter(id__lt=amended.pk)
    return list(theirs.exclude(key__startswith=Transfer.MERGE_KEY).values_list("amount", flat=True))
