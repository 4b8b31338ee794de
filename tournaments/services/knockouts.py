"""What the steps of a tournament with real cards come to: who is out, and who has which bounties."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from tournaments.models import Step, Tournament
from tournaments.rules import bounties


@dataclass(eq=False)
class Record:
    bounty: int
    bust_order: int | None = None
    knockouts: int = 0
    bounties_won: int = 0
    bounties: list[int] = field(default_factory=list)  # The same, as the ledger has them.


def replay(tournament: Tournament, steps: Sequence[Step]) -> dict[int | None, Record]:
    """By entry id. `steps` are those that stand, in order."""
    bounty = tournament.bounty
    records: dict[int | None, Record] = defaultdict(lambda: Record(bounty))
    for order, step in enumerate(steps, start=1):
        record = records[step.entry_id]
        if step.kind == Step.Kind.REENTRY:
            record.bust_order, record.bounty = None, bounty
        elif step.kind == Step.Kind.BUST and not _rebought(step, steps[order:]):
            hunters = [records[entry_id] for entry_id in step.busted_by]
            owed = bounties.collect(record, hunters, progressive=tournament.progressive)
            for hunter, cash in zip(hunters, owed, strict=True):
                hunter.bounties.append(cash)
            record.bust_order = order
    return records


def _rebought(bust: Step, later: Sequence[Step]) -> bool:
    """A rebuy is no knockout."""
    return next((step.kind for step in later if step.entry_id == bust.entry_id), None) == Step.Kind.REBUY
