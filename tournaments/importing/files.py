"""Tells from its content what each file is, and reads it."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.utils import timezone

from accounts import clock
from accounts.checksums import checksum
from accounts.ledger.importing.poker_now import Sitting, is_ledger, read_ledger
from accounts.spreadsheets import ARCHIVE, Row, Unreadable, read_sheets, text_of
from accounts.spreadsheets.decoding import Undecodable
from accounts.words.phrases import phrase
from tables.history.formats import format_of_file
from tables.history.importing.reading import Survey, survey_file
from tournaments.importing.folder import Folder
from tournaments.importing.plan import Answers, File, Sheet
from tournaments.importing.progress import Progress
from tournaments.importing.unpacking import Brought
from tournaments.league.days import format_day
from tournaments.rules import result_files
from tournaments.rules.result_files import GameResult, Reading

NamedRows = tuple[str, Sequence[Row]]


@dataclass(slots=True)
class Contents:
    files: list[File] = field(default_factory=list)
    results: list[tuple[File, Sheet, Sequence[GameResult]]] = field(default_factory=list)
    ledgers: list[tuple[File, list[Sitting]]] = field(default_factory=list)
    surveys: list[Survey] = field(default_factory=list)


def read_files(folder: Folder, brought: Sequence[Brought], answers: Answers, progress: Progress) -> Contents:
    """A file that cannot be read gets its `fault`, and the others are still read."""
    contents = Contents(
        [File(number, each.name, each.stored_as, fault=each.fault) for number, each in enumerate(brought)]
    )
    readable = [file for file in contents.files if not file.fault]
    for file, stretch in progress.through(readable, lambda file: (folder.path / file.stored_as).stat().st_size):
        if format_of_file(folder.path / file.stored_as):
            contents.surveys.append(_read_hands(folder, file, answers.encoding, stretch))
            continue
        try:
            _read_spreadsheet(contents, file, _sheets_in(folder, file, answers.encoding), answers)
        except Unreadable as error:
            file.fault = error.message
    return contents


def _read_hands(folder: Folder, file: File, encoding: str | None, progress: Progress) -> Survey:
    def survey_in(encoding: str | None) -> Survey:
        """Replaying is most of the work, so it is done again only for another encoding."""
        name = f"survey-{file.number}"
        if folder.has(name) and (kept := folder.recall(name, tuple[str | None, Survey]))[0] == encoding:
            return kept[1]
        path = folder.path / file.stored_as
        made = survey_file(path, number=file.number, folder=folder.path, encoding=encoding, on_progress=progress)
        folder.keep(name, (encoding, made))
        return made

    doubt = f"in-doubt-{file.number}"
    survey = survey_in(encoding if folder.has(doubt) else None)
    if survey.in_doubt:
        folder.keep(doubt, True)
    file.kind, file.source, file.in_doubt = "hands", survey.source, folder.has(doubt)
    file.hands, file.problems, file.problem_count = survey.hands, survey.problems, survey.problem_count
    return survey


def _sheets_in(folder: Folder, file: File, encoding: str | None) -> Sequence[NamedRows]:
    """The organizer's encoding is only for a file whose own is in doubt."""
    with (folder.path / file.stored_as).open("rb") as stored:
        content = stored.read(ARCHIVE.size + 1)
    try:
        decoded = text_of(content, limits=ARCHIVE)
    except Undecodable:
        decoded, file.in_doubt = None, True
    file.in_doubt = file.in_doubt or bool(decoded and decoded.in_doubt)
    return read_sheets(content, encoding) if file.in_doubt or not decoded else read_sheets(decoded.text)


def _read_spreadsheet(contents: Contents, file: File, sheets: Sequence[NamedRows], answers: Answers) -> None:
    others, ledgers = [], []
    for name, rows in sheets:
        if is_ledger(rows):
            ledgers.append((file, read_ledger(rows)))
        else:
            others.append((name, rows))
    contents.ledgers += ledgers
    file.kind = "ledger" if ledgers else "results"
    keys = [f"{file.number}-{place}" for place in range(len(others))]
    told = [result_files.Answers(answers.day_first, answers.years.get(key)) for key in keys]
    readings = result_files.read_together(others, told)
    layouts = [checksum([column.heading for column in reading.columns]) for reading in readings]
    if not answers.roles.keys().isdisjoint(layouts):
        told = [replace(said, roles=answers.roles.get(layout, {})) for said, layout in zip(told, layouts, strict=True)]
        readings = result_files.read_together(others, told)
    has_games = bool(ledgers) or any(reading.games for reading in readings)
    for key, (name, rows), layout, reading in zip(keys, others, layouts, map(_in_the_past, readings), strict=True):
        brief = replace(
            reading, games=reading.games[:1] + reading.games[1:][-1:], is_aside=reading.is_aside and has_games
        )
        file.sheets.append(Sheet(key, name, layout, brief, len(reading.games), _signs_in(rows)))
        contents.results.append((file, file.sheets[-1], reading.games))


def _signs_in(rows: Sequence[Row]) -> list[str]:
    characters = set("".join(cell for row in rows for cell in row.cells))
    return [each for each in characters if unicodedata.category(each) == "Sc"]


def _in_the_past(reading: Reading) -> Reading:
    today = timezone.localdate(clock.now())
    if not (coming := next((game for game in reading.games if (game.day - today).days > 1), None)):
        return reading
    fault = phrase("import_in_future", "It has a game on {day}, which is still to come.", day=format_day(coming.day))
    return replace(reading, games=(), fault=fault)
