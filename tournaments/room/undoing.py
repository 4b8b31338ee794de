"""Taking a step back: the latest, or any earlier one that nothing since depends on."""

from collections.abc import Sequence
from datetime import timedelta

from accounts.errors import Refused
from accounts.models import Game, Member
from accounts.rows import change
from tables.services.floor import open_floor
from tournaments.models import Deal, Tournament
from tournaments.room import books, chairs, journal
from tournaments.room.models import Step
from tournaments.services import levels
from tournaments.services.desk import Desk

Kind = Step.Kind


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
    with open_floor(game_id) as floor:
        desk = Desk(floor)
        steps = list(desk.tournament.steps.filter(pk__gte=step_id, undone_at=None))
        if not steps or steps[0].pk != step_id:
            return
        step, *later = steps
        if not is_open(desk.tournament):
            raise Refused("This tournament has been cancelled or its result corrected, so its steps stay as they are.")
        if blocking := in_the_way(step, later):
            raise Refused(f"First undo what came after it: {journal.describe(blocking, desk)}.", code="blocked")
        change(step, undone_at=desk.now)
        change(desk.game, status=Game.Status.RUNNING, finished_at=None)
        levels.catch_up(desk)
        _reset_clock(desk, step)
        _reseat(desk, step, later)
        if step.receipt:
            step.receipt.delete()
        if step.deal:
            change(step.deal, status=Deal.Status.OFF)
        subject = step.entry.member if step.entry else None
        what = str(step).lower()
        desk.log(by, f"undid a player's {what}" if subject else f"undid a step ({what})", subject)
        desk = Desk(floor)
        books.recount(desk, by)
        if not desk.alive:
            raise Refused("That would leave nobody to win. First undo the latest bust.", code="blocked")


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
