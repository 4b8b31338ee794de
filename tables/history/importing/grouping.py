"""Sorts the hands of all of an import's files into nights. It only reads the database."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, groupby
from pathlib import Path

from accounts.errors import Refused
from accounts.models import Club, Origin
from accounts.names import fold
from accounts.words.phrases import phrase
from tables.history.formats.poker_now.outcomes import outcome_of
from tables.history.formats.record import Person
from tables.history.importing.joining import games_among, one_key_each
from tables.history.importing.layouts import lay_out
from tables.history.importing.nights import MOST_HANDS, MOST_NIGHTS, MOST_PEOPLE, Download, Night, Progress
from tables.history.importing.reading import Survey
from tables.history.importing.repeats import Repeats
from tables.history.importing.sittings import Sitting, sittings_in
from tables.history.importing.spool import open_spool, pack
from tables.history.recording import moment
from tables.models import Table

_MOST_SITTINGS = 10 * MOST_NIGHTS
# Of two copies of a hand, the one from the format that says most is kept.
_BEST_FIRST = (Origin.POKER_NOW, Origin.OHH, Origin.POKERSTARS, Origin.PHH)


def nights_of(club: Club, surveys: Sequence[Survey], folder: Path, on_progress: Progress | None = None) -> list[Night]:
    """Oldest first. They are true of the club as it is now, and only the latest call's can be stored."""
    total = sum(survey.hands for survey in surveys)
    if total > MOST_HANDS:
        text = phrase("too_many_hands", "One import takes up to {most} hands. Bring them in parts.", most=MOST_HANDS)
        raise Refused(text, "too_large")
    if not total:
        return []
    with open_spool(folder) as spool:
        for table in ("sorted", "nights", "claims"):
            spool.execute(f"DELETE FROM {table}")
        sittings = _sittings(spool, [survey for survey in surveys if survey.hands])
        repeats, done = Repeats(spool), 0
        repeats.remember_the_clubs(club, sittings)
        for _file, its in groupby(sittings, key=lambda each: each.file):
            file = list(its)
            repeats.sort_out(file)
            done += sum(each.hands for each in file)
            if on_progress:
                on_progress(done / total)
        tables = _tables_repeated(sittings)
        games = games_among(sittings, {pk: table.game_id for pk, table in tables.items()})
        if len(games) > MOST_NIGHTS:
            raise _too_many_nights()
        games.sort(key=lambda game: (game[0].first_at is None, min(each.first_at or 0 for each in game)))
        nights = [_night(spool, number, game, tables) for number, game in enumerate(games)]
        # By name, since Poker Now gives a guest a new id on each device.
        if len({fold(person.name) for night in nights for person in night.people}) > MOST_PEOPLE:
            text = phrase("too_many_people", "One import takes up to {most} people.", most=MOST_PEOPLE)
            raise Refused(text, "too_large")
    return nights


def _too_many_nights() -> Refused:
    text = phrase("too_many_nights", "One import takes up to {most} games. Bring them in parts.", most=MOST_NIGHTS)
    return Refused(text, "too_large")


def _sittings(spool: sqlite3.Connection, surveys: Sequence[Survey]) -> list[Sitting]:
    """Those whose hands are best kept come first: with times, in the best format, and from the longest file."""
    dated = {file for (file,) in spool.execute("SELECT DISTINCT file FROM hands WHERE at IS NOT NULL")}
    ranked = sorted(surveys, key=lambda each: (each.number not in dated, _BEST_FIRST.index(each.source), -each.hands))
    sittings, numbers = [], count(1)
    for survey in ranked:
        for sitting in sittings_in(spool, survey, numbers):
            sittings.append(sitting)
            if len(sittings) > _MOST_SITTINGS:
                raise _too_many_nights()
    return sittings


def _tables_repeated(sittings: Sequence[Sitting]) -> dict[int, Table]:
    ids = {-twin for sitting in sittings for twin in sitting.twins if twin < 0}
    return Table.objects.select_related("game").only("number", "game__origin").in_bulk(ids)


def _night(spool: sqlite3.Connection, number: int, sittings: Sequence[Sitting], tables: Mapping[int, Table]) -> Night:
    best, new_hands = sittings[0], sum(each.new_hands for each in sittings)
    summaries = [each.summary for each in sittings if each.summary]
    outcome = outcome_of(summaries) if summaries else None
    stays = outcome.stays if outcome else []
    keys = one_key_each(sittings, {key: stay.key for stay in stays for key in stay.earlier_keys})
    # No hand is added to a game that was played on Burncard. If it lacks any, they make a game of their own.
    holding = [tables[-twin] for each in sittings for twin in each.twins if twin < 0]
    holding = [table for table in holding if table.game.origin] or ([] if new_hands else holding)
    game = holding[0].game_id if holding else None
    layout = lay_out(spool, sittings, keys, {table.pk: table for table in holding if table.game_id == game})
    spool.execute("INSERT INTO nights VALUES (?, ?)", [number, pack(layout)])
    times = [at + each.shift for each in sittings for at in (each.first_at, each.last_at) if at is not None]
    listed = [each for each in sittings if each is best or each.named or each.new_hands]
    names = {stay.key: stay.name for stay in stays}
    for sitting in listed:
        for key, name in sitting.names.items():
            names.setdefault(keys[key], sitting.names.get(keys[key], name))
    rivals = {(keys[one], keys[other]) for each in listed for one, other in each.rivals}
    return Night(
        number=number,
        source=best.source,
        files=sorted({each.file for each in sittings}),
        started_at=moment(min(times)) if times else None,
        ended_at=moment(max(times)) if times else None,
        tournament=best.tournament is not None,
        in_cents=any(each.in_cents for each in sittings if each.source == best.source),
        currency=next((each.currency for each in sittings if each.source == best.source and each.currency), None),
        people=[Person(key, name) for key, name in names.items()],
        rivals=sorted({(min(pair), max(pair)) for pair in rivals}),
        hands=sum(each.hands for each in sittings),
        new_hands=new_hands,
        game=game,
        downloads=list(_downloads(listed, keys)) if new_hands else [],
        outcome=outcome,
    )


def _downloads(sittings: Sequence[Sitting], keys: Mapping[str, str]) -> Iterator[Download]:
    """A file with the hidden cards of several people, each by name, is nobody's download."""
    holders: defaultdict[int, set[str]] = defaultdict(set)
    for each in sittings:
        if downloader := each.summary and each.summary.downloader:
            possible = list(dict.fromkeys(keys[key] for key in downloader.possible if key in keys))
            yield Download(each.file, possible, keys.get(downloader.known or ""))
        else:
            holders[each.file].update(keys[key] for key in each.holders)
    yield from (Download(file, list(named), min(named)) for file, named in holders.items() if len(named) == 1)
