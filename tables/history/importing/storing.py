"""Writes a night's new hands into its game."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import msgspec
from django.db.models import Max

from accounts import clock
from accounts.errors import Refused
from accounts.models import Batch, Game, Member, Origin, Participant
from accounts.words.phrases import phrase
from tables import engine
from tables.history.importing import casting
from tables.history.importing.inserting import HandRows
from tables.history.importing.layouts import Layout, Source
from tables.history.importing.likeness import cards_in
from tables.history.importing.nights import Night, Progress
from tables.history.importing.pacing import HANDS_AT_A_TIME, Pace
from tables.history.importing.spool import Outline, open_spool, read_events, read_outline
from tables.history.models import Hand
from tables.history.recording import hand_columns, player_columns, setup_of
from tables.models import Table


class _Waiting(NamedTuple):
    hand: int
    file: int
    at: int | None
    source: Source
    outline: Outline
    table: Table
    number: int


def store_night(
    *,
    night: Night,
    folder: Path,
    game: Game,
    batch: Batch,
    members: Mapping[str, Member],
    downloaders: Mapping[int, str | None],
    currency: str,
    on_progress: Progress | None = None,
) -> int:
    """Returns the number of the night's hands that the game now has from this import. After a stop, call it again.

    `members` goes by key, and `downloaders` by file. Without an answer there, a file's cards go to whom it names.
    """
    if not night.new_hands:
        return 0
    if not game.origin:
        raise ValueError("hands are imported only into a game that was played elsewhere")
    for one, other in night.rivals:
        if members[one] == members[other]:
            text = phrase("dealt_in_twice", "{name} cannot be two players in one hand.", name=members[one].name)
            raise Refused(text, "rivals")
    with open_spool(folder) as spool:
        (plan,) = spool.execute("SELECT plan FROM nights WHERE number = ?", [night.number]).fetchone()
        layout = msgspec.msgpack.decode(plan, type=Layout)
        store = _Store(spool, night, layout, game, batch, members, downloaders, currency)
        waiting, pace, done = store.waiting(), Pace(), 0
        joined = set(game.participants.values_list("member", flat=True))
        while some := list(islice(waiting, HANDS_AT_A_TIME)):
            rows, dealt_in = store.rows(some)
            if rows:
                with pace.transaction():
                    Participant.objects.bulk_create(
                        [Participant(game=game, member_id=member, playing=False) for member in dealt_in - joined],
                        ignore_conflicts=True,
                    )
                    rows.insert()
                joined |= dealt_in
            done += len(some)
            if on_progress:
                on_progress(done / night.new_hands)
    return done


@dataclass
class _Store:
    spool: sqlite3.Connection
    night: Night
    layout: Layout
    game: Game
    batch: Batch
    members: Mapping[str, Member]
    downloaders: Mapping[int, str | None]
    currency: str

    def waiting(self) -> Iterator[_Waiting]:
        """In the order of play, which is the same each time."""
        tables = [self._table(place) for place in range(len(self.layout.tables))]
        places = {sitting: place for place, table in enumerate(self.layout.tables) for sitting in table.sittings}
        shifts = json.dumps({sitting: self.layout.sources[sitting].shift for sitting in places})
        counted: Counter[int] = Counter()
        for hand, sitting, file, at, packed in self.spool.execute(
            """SELECT hand, sitting, file, at + shift.value AS played, outline
            FROM json_each(?) AS shift CROSS JOIN sorted ON sitting = CAST(shift.key AS INTEGER)
            CROSS JOIN hands ON hands.id = hand WHERE original IS NULL ORDER BY played, hand""",
            [shifts],
        ):
            place, outline = places[sitting], read_outline(packed)
            counted[place] += 1
            number = int(outline.name) if self.layout.tables[place].numbered else counted[place]
            yield _Waiting(hand, file, at, self.layout.sources[sitting], outline, tables[place], number)

    def _table(self, place: int) -> Table:
        planned, which = self.layout.tables[place], [self.night.number, self.game.pk, place]
        claim = self.spool.execute("SELECT number FROM claims WHERE (night, game, place) = (?, ?, ?)", which).fetchone()
        if claim:
            (number,) = claim
        elif planned.continues and self.game.pk == self.night.game:
            number = planned.continues
        else:
            number = (self.game.tables.aggregate(last=Max("number"))["last"] or 0) + 1
            self.spool.execute("INSERT INTO claims VALUES (?, ?, ?, ?)", [*which, number])
            self.spool.commit()
        closed = {"size": planned.size, "turn_seconds": 0, "status": Table.Status.CLOSED, "briefing": "{}"}
        table, _made = Table.objects.get_or_create(game=self.game, number=number, defaults=closed)
        if table.size < planned.size:
            self.game.tables.filter(pk=table.pk).update(size=planned.size)
        return table

    def rows(self, some: list[_Waiting]) -> tuple[HandRows, set[int]]:
        """Without those that were stored before a stop. With the members who were dealt in."""
        stored = Hand.objects.filter(
            table__in={each.table.pk for each in some}, number__in=[each.number for each in some]
        )
        have = set(stored.values_list("table", "number"))
        rows, dealt_in = HandRows(), set()
        for each in some:
            if (each.table.pk, each.number) in have:
                continue
            members = [self.members[self.layout.keys[person.key]].pk for person in each.outline.people]
            at = each.at or clock.millis(self.game.started_at or self.game.created_at)
            events = casting.cast(self._with_hole_cards(each, members), each.outline.seats, members, at)
            own = {
                "club_id": self.game.club_id,
                "game_id": self.game.pk,
                "table_id": each.table.pk,
                "number": each.number,
                "batch_id": self.batch.pk,
                "origin": each.source.origin,
                "currency": self._currency(each),
            }
            rows.add(own | hand_columns(events), player_columns(events))
            dealt_in.update(members)
        return rows, dealt_in

    def _currency(self, each: _Waiting) -> str:
        """A hand that its file counts otherwise than the night's is not shown in the night's unit."""
        if each.source.origin == Origin.POKER_NOW or each.outline.in_cents == self.night.in_cents:
            return self.currency
        return (each.outline.currency or "") if each.outline.in_cents else ""

    def _with_hole_cards(self, each: _Waiting, members: list[int]) -> list[engine.Event]:
        """Its events, with the hidden cards that any of its copies gives and that have an owner."""
        (packed,) = self.spool.execute("SELECT events FROM plays WHERE hand = ?", [each.hand]).fetchone()
        events = read_events(packed)
        players = [entrant.seat for entrant in setup_of(events).dealing_order()]
        if self._is_disowned(each.file):
            events = casting.without_hidden_cards(events, [players[place] for place in each.outline.holders])
        repeats = self.spool.execute(
            "SELECT file, outline FROM sorted JOIN hands ON id = hand WHERE original = ? AND original > 0", [each.hand]
        )
        for file, outline in [(each.file, each.outline), *((file, read_outline(copy)) for file, copy in repeats)]:
            if outline is not each.outline and not self._is_disowned(file):
                for place in outline.holders:
                    events = casting.with_cards(events, players[place], cards_in(outline.holes.split(",")[place]))
            downloader = self.members.get(self.downloaders.get(file) or "")
            if outline.downloaders_cards and downloader and downloader.pk in members:
                events = casting.with_cards(events, players[members.index(downloader.pk)], outline.downloaders_cards)
        return events

    def _is_disowned(self, file: int) -> bool:
        return self.downloaders.get(file, "") is None and any(each.file == file for each in self.night.downloads)
