"""An import's long work. It may be stopped anywhere, and run again."""

from datetime import timedelta

from accounts import clock
from accounts.errors import Refused
from accounts.facts.statements import encode
from accounts.imports.taking_back import finish_taking_back
from accounts.ledger.importing.services import put_back_figures
from accounts.models import Batch
from accounts.outbox import errands
from accounts.words.phrases import phrase
from accounts.words.readers import reader_for, speaking_to
from tables.history.importing.finishing import update_statistics
from tables.history.importing.pacing import Pace
from tables.history.importing.removing import remove_hands
from tournaments.importing import facts, planning, progress, writing
from tournaments.importing.folder import Folder
from tournaments.importing.plan import ANSWERS, Answers
from tournaments.importing.services import ERRAND
from tournaments.league.past.taking_back import take_back_game

Stage = Batch.Stage

COUNTING_AT_A_TIME = timedelta(seconds=30)


def carry_on(batch_id: int) -> None:
    if (batch := Batch.objects.filter(pk=batch_id).first()) is None:
        return
    try:
        if batch.stage == Stage.TAKING_BACK:
            _take_back(batch)
        elif batch.stage in Batch.AT_WORK:
            _bring_in(batch)
    except Refused as refusal:
        Batch.objects.filter(pk=batch.pk).update(failure=encode(facts.Stopped(cause=refusal.message)))
    if batch.stage in (Stage.DONE, Stage.TAKEN_BACK):
        _count_for_a_while(batch)


class _TimeIsUpError(Exception):
    pass


def _count_for_a_while(batch: Batch) -> None:
    """The statistics can take longer than the import, so nobody waits for them, and other errands get their turns."""
    until = clock.uptime() + COUNTING_AT_A_TIME

    def mind_the_time(done: float) -> None:
        if done < 1 and clock.uptime() >= until:
            raise _TimeIsUpError

    try:
        update_statistics(batch=batch, on_progress=mind_the_time)
    except _TimeIsUpError:
        errands.ask_for(ERRAND, batch=batch.pk)


def _bring_in(batch: Batch) -> None:
    folder = Folder(batch.folder)
    if not folder.has(ANSWERS):  # The club was restored from a backup, which holds no such files.
        raise Refused(phrase("import_files_gone", "Its files are no longer on the server."), "gone")
    answers = folder.recall(ANSWERS, Answers)
    with speaking_to(reader_for(answers.language, answers.locale)):
        if batch.stage == Stage.WRITING:
            writing.write(batch, folder, progress.of_batch(batch))
        else:
            planning.make_plan(batch.club, folder, progress.of_batch(batch))
            Batch.objects.filter(pk=batch.pk, stage=Stage.READING).update(stage=Stage.PREVIEW)


def _take_back(batch: Batch) -> None:
    by, bar, pace = batch.taken_back_by, progress.of_batch(batch), Pace()
    assert by is not None
    Folder(batch.folder).remove()
    hands = 0.8 if batch.hands.exists() else 0
    remove_hands(batch=batch, on_progress=bar.between(0, hands))
    parts = list(batch.parts.select_related("game__club").order_by("-pk"))
    for part, _stretch in bar.between(hands, 1).through(parts, lambda _: 1):
        with pace.transaction():
            if part.made:
                take_back_game(game=part.game, by=by)
            else:
                put_back_figures(by=by, part=part)
    finish_taking_back(batch=batch, by=by)
