"""The steps that stand, in the order in which they happened. That is as they were recorded, until a bust is moved."""

from collections import Counter
from collections.abc import Iterator, Sequence

from accounts.errors import Refused
from accounts.rows import change
from accounts.words.phrases import phrase
from tournaments.models import Receipt, Tournament
from tournaments.room import journal
from tournaments.room.models import Step
from tournaments.services.field import Field

Kind = Step.Kind
LAST = 0  # In place of a bust's id: after all the others.


def standing(tournament: Tournament) -> list[Step]:
    return list(tournament.steps.filter(undone_at=None).order_by("position", "pk"))


def after(step: Step, steps: Sequence[Step]) -> list[Step]:
    """The step that ended the tournament comes after every other, wherever it has been moved to."""
    later = [each for each in steps if each.final or (each.position, each.pk) > (step.position, step.pk)]
    return [each for each in later if each != step]


def next_bust(step: Step, steps: Sequence[Step]) -> int:
    later = steps[steps.index(step) + 1 :]
    return next((each.pk for each in later if each.kind == Kind.BUST), LAST)


def put_before(tournament: Tournament, bust: Step, before: int) -> None:
    """Move it no further than it takes for `before` to be the next bust."""
    steps = standing(tournament)
    if next_bust(bust, steps) == before:
        return
    was = steps.index(bust)
    del steps[was]
    busts = {each.pk: index for index, each in enumerate(steps) if each.kind == Kind.BUST}
    if before != LAST and before not in busts:
        raise Refused(phrase("bust_gone", "That other bust has been undone. Look again."), code="stale")
    limit = busts.get(before, len(steps))
    steps.insert(limit if limit < was else max(index for index in busts.values() if index < limit) + 1, bust)
    for position, step in enumerate(steps):
        change(step, position=position)


def told(field: Field) -> Iterator[tuple[Step, set[int]]]:
    """Each step, with the entries that were in just before it."""
    steps = standing(field.tournament)
    late = Counter(step.entry_id for step in steps if step.kind == Kind.ENTRY)
    playing = {pk for pk in field.by_id if field.bought[pk][Receipt.Kind.ENTRY] > late[pk]}
    for step in steps:
        yield step, playing
        if step.entry_id and step.kind in (Kind.BUST, Kind.REFUND):
            playing = playing - {step.entry_id}
        elif step.entry_id and step.kind != Kind.ADD_ON:
            playing = playing | {step.entry_id}


def require_sense(field: Field) -> None:
    """After a change to the past, all that was recorded since must still have been possible."""
    entered: set[int] = set()
    for step, playing in told(field):
        entered |= playing
        must_be_in = [step.entry_id] if step.kind in (Kind.BUST, Kind.ADD_ON, Kind.REFUND) else []
        if step.kind == Kind.REBUY and step.entry_id not in entered:
            must_be_in = [step.entry_id]
        if missing := next((pk for pk in (*must_be_in, *step.busted_by) if pk and pk not in playing), None):
            name, words = str(field.by_id[missing]), journal.describe(step, field)
            raise Refused(phrase("was_not_in", "{name} would not be in for this: {step}.", name=name, step=words))
        dealt_in = {field.entries[share["member"]].pk for share in step.deal.shares} if step.deal else playing
        if dealt_in != playing or (step.kind == Kind.REENTRY and step.entry_id in playing):
            words = journal.describe(step, field)
            raise Refused(phrase("edit_blocked", "That does not fit with this: {step}. Undo it first.", step=words))
