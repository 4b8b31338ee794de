"""Taking a step back: the latest, or any earlier one that nothing since depends on."""

from collections.abc import Sequence
from datetime import timedelta

from accounts.errors import Refused
from accounts.facts.statements import Fact, who
from accounts.facts.telling import tell
from accounts.models import Game, Member
from accounts.rows import change
from accounts.words.phrases import phrase
from tables.services.floor import lock_floor
from tournaments.models import Deal, Tournament
from tournaments.room import books, chairs, facts, host, journal
from tournaments.room.models import Step
from tournaments.services import levels
from tournaments.services.desk import Desk

Kind = Step.Kind

_UNDONE: dict[str, type[Fact]] = {
    Kind.BUST: facts.BustUndone,
    Kind.REBUY: facts.RebuyUndone,
    Kind.REENTRY: facts.ReentryUndone,
    Kind.ADD_ON: facts.AddOnUndone,
    Kind.ENTRY: facts.EntryUndone,
    Kind.REFUND: facts.RefundUndone,
    Kind.MOVE: facts.MoveUndone,
    Kind.DEAL: facts.DealUndone,
    Kind.FINISH: facts.FinishUndone,
    Kind.PAUSE: facts.PauseUndone,
    Kind.RESUME: facts.ResumeUndone,
    Kind.TIME: facts.TimeUndone,
    Kind.LEVEL: facts.LevelUndone,
}


def is_open(tournament: Tournament) -> bool:
    """Even the step that ended a tournament can be undone, until its result is corrected or voided."""
    return tournament.game.status in (Game.Status.RUNNING, Game.Status.FINISHED) and not tournament.corrected


def in_the_way(step: Step, later: Sequence[Step]) -> Step | None:
    """The latest of the standing steps after it that has to be undone first."""
    return next((each for each in reversed(later) if _depends_on(each, step)), None)


def _depends_on(later: Step, step: Step) -> bool:
    if later.final:
        return True
    if step.kind in Step.OF_THE_CLOCK:
        return later.kind in Step.OF_THE_CLOCK and not later.kind == step.kind == Kind.TIME
    moved = {move[0] for move in step.moves}
    if step.kind == Kind.MOVE:
        return later.kind == Kind.MOVE and any(move[0] in moved for move in later.moves)
    # Whoever this step brought in or put out must have been so for what was reported of them since.
    return later.kind == Kind.DEAL or bool(moved & {later.entry_id, *later.busted_by})


def undo(*, game_id: int, by: Member, step_id: int) -> None:
    """Undoing it twice changes nothing."""
    by.require_organizer()
    with lock_floor(game_id) as floor:
        desk = Desk(floor)
        steps = list(desk.tournament.steps.filter(pk__gte=step_id, undone_at=None))
        if not steps or steps[0].pk != step_id:
            return
        step, *later = steps
        if not is_open(desk.tournament):
            raise Refused(
                phrase(
                    "steps_closed",
                    "This tournament has been cancelled or its result corrected, so its steps stay as they are.",
                )
            )
        if blocking := in_the_way(step, later):
            raise Refused(
                phrase("undo_blocked", "First undo what came after it: {step}.", step=journal.describe(blocking, desk)),
                code="blocked",
            )
        change(step, undone_at=desk.now)
        change(desk.game, status=Game.Status.RUNNING, finished_at=None)
        levels.catch_up(desk)
        _reset_clock(desk, step)
        _reseat(desk, step, later)
        if receipt := step.receipt:
            desk.count(receipt.entry_id, receipt.kind, receipt.price, receipt.bounty, receipt.chips, times=-1)
            receipt.delete()
        if deal := next((deal for deal in desk.deals if deal.pk == step.deal_id), None):
            change(deal, status=Deal.Status.OFF)
        tell(_UNDONE[step.kind](by=who(by), player=who(step.entry.member) if step.entry else None), desk.game)
        books.recount(desk, by)
        if not desk.alive:
            raise Refused(
                phrase("undo_leaves_nobody", "That would leave nobody to win. First undo the latest bust."),
                code="blocked",
            )
        host.mind(desk)


def _reset_clock(desk: Desk, step: Step) -> None:
    clock = desk.tournament.clock
    match step.kind:
        case Kind.PAUSE | Kind.RESUME:
            change(desk.tournament, paused=step.kind == Kind.RESUME)
        case Kind.TIME:
            left = clock.left(desk.now) - timedelta(seconds=step.details["seconds"])
            desk.set_clock(clock.set_to(clock.index, left, desk.now))
        case Kind.LEVEL:
            played = desk.now - step.at if clock.ends_at else timedelta()
            left = timedelta(seconds=step.details["left"]) - played
            desk.set_clock(clock.set_to(step.details["from"], left, desk.now))


def _reseat(desk: Desk, step: Step, later: Sequence[Step]) -> None:
    """Each goes back to their old chair or, if that has gone meanwhile, is seated as a newcomer."""
    moved = {desk.by_id[entry_id]: old for entry_id, old, _ in step.moves}
    if step.kind == Kind.MOVE:
        moved = {entry: old for entry, old in moved.items() if entry.chair}
    chairs.put(dict.fromkeys(moved))
    may_be_broken = step.kind != Kind.MOVE and any(each.kind == Kind.MOVE for each in later)
    displaced = {}
    for entry, old in moved.items():
        if old and chairs.is_free(desk, chair := (old[0], old[1])) and not may_be_broken:
            chairs.put({entry: chair})
        elif old:
            displaced[entry] = (old[0], old[1])
    for entry, chair in displaced.items():
        chairs.put({entry: chairs.for_newcomer(desk, chair)})
