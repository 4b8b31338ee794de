"""Reads and replays one file of an import, once, and keeps the hands that can be played in the spool."""

import re
import sqlite3
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from msgspec import Struct

from accounts import clock
from accounts.models import Origin
from tables import engine
from tables.history.check import play_hand
from tables.history.formats import format_of_file, poker_now, read_hands
from tables.history.formats.record import Person, RecordedHand, Setting, SkippedHand, UnreadableError, excerpt
from tables.history.formats.text import read_pieces
from tables.history.importing.likeness import hole_cards, likeness_of
from tables.history.importing.nights import MOST_HANDS, Problem, Progress
from tables.history.importing.spool import Outline, open_spool, pack
from tables.history.recording import setup_of

PROBLEMS_KEPT = 20
_YEARS = range(1971, 3000)  # Any other is a program's way to say that it has no date.

_LINE = re.compile(r"line ([0-9]+)[:,] ")
_EXAMPLE = re.compile(r"(?<=a rank and a suit), such as .*")
_RANK = "(?:10|[2-9TJQKA])"
_CARDS = re.compile(
    rf"""
      (?:(?:{_RANK}|\?)[a-z?]){{2,}}(?![a-z])   # A whole hand, even if one of its suits is mistyped.
    | {_RANK}(?:[♠♥♦♣♤♡♢♧]|[cdhs](?![a-z]))
    | (?!as\b)\b(?i:{_RANK}[cdhs])+\b
    """,
    re.VERBOSE,
)


class Survey(Struct):
    """What a file holds. It has no card in it."""

    number: int
    source: str  # An `Origin`, or empty if the file is not hands.
    hands: int = 0  # Those that can be played.
    problems: list[Problem] = []  # The first few.
    problem_count: int = 0
    in_doubt: bool = False  # Of its encoding.
    summary: poker_now.Summary | None = None

    def note(self, problem: Problem) -> None:
        self.problem_count += 1
        if len(self.problems) < PROBLEMS_KEPT:
            self.problems.append(problem)


def survey_file(
    path: Path, *, number: int, folder: Path, encoding: str | None = None, on_progress: Progress | None = None
) -> Survey:
    """It replaces what was read under this number before. Past the import's limit it stops, for grouping to refuse."""
    survey = Survey(number, format_of_file(path, encoding) or "")
    with open_spool(folder) as spool:
        room = MOST_HANDS - _make_way(spool, number)
        for record in _records(path, survey, encoding, on_progress):
            if isinstance(record, SkippedHand):
                survey.note(_problem(record.line, record.name, record.status, record.message))
                continue
            setting = record.setting
            assert setting is not None
            verdict, events = play_hand(record)
            if events is None:
                message = verdict.message or "the history stops before the hand is over"
                survey.note(_problem(setting.line, record.name, verdict.status, message))
                continue
            survey.source = setting.source
            survey.hands += 1
            if survey.hands > room:
                break
            _keep(spool, number, record, setting, events)
        spool.execute("INSERT INTO files VALUES (?, ?)", [number, survey.hands])
    return survey


def _records(
    path: Path, survey: Survey, encoding: str | None, on_progress: Progress | None
) -> Iterable[RecordedHand | SkippedHand]:
    on_doubt = partial(setattr, survey, "in_doubt", True)
    if survey.source != Origin.POKER_NOW:
        return read_hands(path, encoding=encoding, on_doubt=on_doubt, on_progress=on_progress)
    try:
        hands, survey.summary = poker_now.read_night(read_pieces(path, encoding=encoding, on_doubt=on_doubt))
    except UnreadableError as error:
        return [SkippedHand(None, "unreadable", str(error))]
    return hands


def _make_way(spool: sqlite3.Connection, number: int) -> int:
    """Returns the number of hands in the files before this one."""
    spool.execute("DELETE FROM plays WHERE hand IN (SELECT id FROM hands WHERE file = ?)", [number])
    spool.execute("DELETE FROM hands WHERE file = ?", [number])
    spool.execute("DELETE FROM files WHERE number = ?", [number])
    return int(spool.execute("SELECT total(hands) FROM files WHERE number < ?", [number]).fetchone()[0])


def _problem(line: int | None, hand: str | None, status: str, message: str) -> Problem:
    """A message may quote any line of the file, so it loses every card."""
    if exact := _LINE.match(message):
        line, message = int(exact[1]), message[exact.end() :]
    return Problem(line, hand and excerpt(hand), status, _CARDS.sub(engine.UNKNOWN, _EXAMPLE.sub("", message)))


def _keep(
    spool: sqlite3.Connection, file: int, record: RecordedHand, setting: Setting, events: list[engine.Event]
) -> None:
    outline = _outline(record, setting, events)
    at = clock.millis(setting.started_at) if setting.started_at and setting.started_at.year in _YEARS else None
    row = [file, repr((outline.table, outline.tournament)), at, f"{outline.shape} {outline.name!r}", pack(outline)]
    hand = spool.execute("INSERT INTO hands VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
    spool.execute("INSERT INTO plays VALUES (?, ?)", [hand, pack(events)])


def _outline(record: RecordedHand, setting: Setting, events: list[engine.Event]) -> Outline:
    players = [entrant.seat for entrant in setup_of(events).dealing_order()]
    seats = _seats(setting, players)
    people = [setting.people[player - 1] for player in players] if setting.people else []
    known, seen = hole_cards(events), hole_cards([event for event in events if isinstance(event, engine.Shown)])
    shape, telling, holes = likeness_of(events)
    return Outline(
        name=setting.number or record.name,
        table=setting.table,
        tournament=setting.tournament,
        in_cents=record.in_cents,
        currency=setting.currency,
        people=people or [Person.named(f"Player {seat}") for seat in seats],
        named=bool(people),
        seats=seats,
        shape=shape,
        telling=telling,
        holes=holes,
        holders=[place for place, player in enumerate(players) if known[player] - seen.get(player, set())],
        downloaders_cards=setting.downloaders_cards,
    )


def _seats(setting: Setting, players: list[int]) -> list[int]:
    """The file's own, if they go once round a table of ours in the order of the deal."""
    seats = [setting.seats[player - 1] for player in players] if setting.seats else []
    wraps = sum(seat >= following for seat, following in zip(seats, seats[1:] + seats[:1], strict=True))
    return seats if wraps == 1 and min(seats) >= 1 and max(seats) <= engine.MAX_PLAYERS else players
