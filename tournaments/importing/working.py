"""An import's long work. It may be stopped anywhere, and run again."""

from accounts.errors import Refused
from accounts.facts.statements import encode
from accounts.imports.taking_back import finish_taking_back
from accounts.ledger.importing.services import put_back_figures
from accounts.models import Batch
from accounts.words.phrases import phrase
from accounts.words.readers import reader_for, speaking_to
from tables.history.importing.finishing import update_statistics
from tables.history.importing.removing import remove_hands
from tournaments.importing import facts, planning, progress, writing
from tournaments.importing.folder import Folder
from tournaments.importing.plan import ANSWERS, Answers
from tournaments.league.past.taking_back import take_back_game

Stage = Batch.Stage


def carry_on(batch_id: int) -> None:
    if (batch := Batch.objects.filter(pk=batch_id, stage__in=Batch.AT_WORK).first()) is None:
        return
    try:
        if batch.stage == Stage.TAKING_BACK:
            _take_back(batch)
        else:
            _bring_in(batch)
    except Refused as refusal:
        Batch.objects.filter(pk=batch.pk).update(failure=encode(facts.Stopped(cause=refusal.message)))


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
    by, bar = batch.taken_back_by, progress.of_batch(batch)
    assert by is not None
    Folder(batch.folder).remove()
    hands, games = (0.4, 0.6) if batch.hands.exists() else (0, 1)
    remove_hands(batch=batch, on_progress=bar.between(0, hands))
    parts = list(batch.parts.select_related("game__club").order_by("-pk"))
    for part, _stretch in bar.between(hands, games).through(parts, lambda _: 1):
        if part.made:
            take_back_game(game=part.game, by=by)
        else:
            put_back_figures(by=by, part=part)
    update_statistics(batch=batch, on_progress=bar.between(games, 1))
    finish_taking_back(batch=batch, by=by)
