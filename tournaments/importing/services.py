"""What an organizer can do with an import. Whatever is long is left to an errand, which runs `working.carry_on`."""

import time
from datetime import timedelta

from django.db import transaction

from accounts import clock
from accounts.errors import Refused
from accounts.imports.taking_back import why_not_take_back
from accounts.models import Batch, Club, Member
from accounts.outbox import errands
from accounts.rows import change, lock
from accounts.words.phrases import phrase
from tournaments.importing import planning, unpacking
from tournaments.importing.folder import Folder, root
from tournaments.importing.plan import ANSWERS, CHOICES, PLAN, Answers, Choices, Plan
from tournaments.importing.progress import Progress

Stage = Batch.Stage

ERRAND = "import"
READ_AT_ONCE_BYTES = 60_000
UNCONFIRMED_KEPT = timedelta(days=1)
MOST_UNCONFIRMED = 5  # Of one organizer's. The oldest gives way.


def start(*, by: Member, folder: Folder, answers: Answers) -> Batch:
    by.require_organizer()
    waiting = Batch.objects.filter(by=by, stage__in=Batch.UNCONFIRMED).order_by("-pk")
    for oldest in waiting[MOST_UNCONFIRMED - 1 :]:
        discard(batch=oldest)
    stage = _read_if_short(by.club, folder, answers)
    with transaction.atomic():
        batch = Batch.objects.create(club=by.club, by=by, folder=folder.name, stage=stage)
        _ask_for_work(batch)
    return batch


def read_again(*, batch: Batch, answers: Answers) -> None:
    stage = _read_if_short(batch.club, Folder(batch.folder), answers)
    with transaction.atomic():
        if (batch := lock(Batch, batch.pk)).stage == Stage.PREVIEW:
            _begin(batch, stage)


@transaction.atomic
def confirm(*, batch: Batch, version: str, choices: Choices) -> None:
    """`version` is that of the plan which they saw. Confirming twice changes nothing."""
    club = lock(Club, batch.club_id)
    if (batch := lock(Batch, batch.pk)).stage not in Batch.UNCONFIRMED:
        return
    _require_no_other_work(batch)
    folder = Folder(batch.folder)
    plan = folder.recall(PLAN, Plan)
    if batch.stage != Stage.PREVIEW or plan.version != version or plan.club_as_seen != planning.version_of(club):
        why = phrase("import_stale", "The club has changed since this preview was made. Check it again.")
        raise Refused(why, "stale")
    if not plan.new_hands and len(choices.twins) == len(plan.evenings):
        why = phrase("import_all_twins", "Nothing was imported: each of these games seems to be in the club already.")
        raise Refused(why, "nothing_new")
    folder.keep(CHOICES, choices)
    _begin(batch, Stage.WRITING)


def discard(*, batch: Batch) -> None:
    with transaction.atomic():
        gone, _kinds = Batch.objects.filter(pk=batch.pk, stage__in=Batch.UNCONFIRMED).delete()
    if gone:
        Folder(batch.folder).remove()


@transaction.atomic
def take_back(*, batch: Batch, by: Member) -> None:
    """One that stopped short can be taken back too. Asking twice changes nothing."""
    by.require_organizer()
    lock(Club, batch.club_id)
    batch = lock(Batch, batch.pk)
    if batch.stage in (Stage.TAKING_BACK, Stage.TAKEN_BACK):
        return
    if batch.stage != Stage.DONE and not (batch.stage == Stage.WRITING and has_stopped(batch)):
        raise Refused(phrase("import_not_done", "This import has not finished yet."), "stale")
    _require_no_other_work(batch)
    if objection := why_not_take_back(batch):
        raise Refused(objection, "added_to")
    change(batch, taken_back_by=by)
    _begin(batch, Stage.TAKING_BACK)


@transaction.atomic
def try_again(*, batch: Batch) -> None:
    lock(Club, batch.club_id)
    if has_stopped(batch := lock(Batch, batch.pk)):
        _require_no_other_work(batch)
        _begin(batch, batch.stage)


def has_stopped(batch: Batch) -> bool:
    """Short of its end, with nothing left that would carry it on."""
    if batch.stage not in Batch.AT_WORK or errands.pending(ERRAND).filter(values__batch=batch.pk).exists():
        return False
    return Batch.objects.filter(pk=batch.pk, stage=batch.stage).exists()  # It may just have finished.


def prune() -> None:
    """Files that nobody confirmed, and folders that a restore or a crash left without their import."""
    for batch in Batch.objects.filter(stage__in=Batch.UNCONFIRMED, made_at__lt=clock.now() - UNCONFIRMED_KEPT):
        discard(batch=batch)
    for path in root().glob("*"):
        is_old = time.time() - path.stat().st_mtime > UNCONFIRMED_KEPT.total_seconds()
        if is_old and not Batch.objects.filter(folder=path.name).exists():
            Folder(path.name).remove()


def _read_if_short(club: Club, folder: Folder, answers: Answers) -> str:
    """Returns the stage that the import is then at."""
    folder.keep(ANSWERS, answers)
    paths = [folder.upload(number) for number in range(len(answers.uploads))]
    if sum(path.stat().st_size for path in paths) > READ_AT_ONCE_BYTES or any(map(unpacking.is_archive, paths)):
        return Stage.READING
    planning.make_plan(club, folder, Progress())
    return Stage.PREVIEW


def _require_no_other_work(batch: Batch) -> None:
    """Each decides what is new by what the club holds, so they go one at a time."""
    others = batch.club.imports.filter(stage__in=[Stage.WRITING, Stage.TAKING_BACK]).exclude(pk=batch.pk)
    if not all(map(has_stopped, others)):
        raise Refused(phrase("import_busy", "Another import is at work. Try again when it has finished."), "busy")


def _begin(batch: Batch, stage: str) -> None:
    change(batch, stage=stage, progress=0, failure="")
    _ask_for_work(batch)


def _ask_for_work(batch: Batch) -> None:
    if batch.stage in Batch.AT_WORK:
        errands.ask_for(ERRAND, batch=batch.pk)
