"""What an import would do, and what its organizer has said. Both are kept in its folder. Neither holds a card.

Someone in a file has a key: "id:" and their id at Poker Now, or "name:" and their name as written.
"""

from datetime import date, datetime
from decimal import Decimal
from typing import Literal

from django.utils import timezone
from msgspec import Struct

from accounts.ledger.importing.poker_now import Sitting
from tables.history.importing.nights import Night, Problem
from tournaments.rules.result_files.results import PlayerResult, Reading

PLAN, ANSWERS, CHOICES = "plan", "answers", "choices"
ID = "id:"


class Answers(Struct):
    """How to read the files."""

    uploads: list[str]
    language: str
    locale: str
    encoding: str | None = None
    day_first: bool | None = None
    years: dict[str, int] = {}  # By `Sheet.key`.
    roles: dict[str, dict[int, str]] = {}  # By `Sheet.layout`.
    ids_apart: bool = False
    draft: dict[str, str] = {}  # What was changed on the preview before it was read again.


class Sheet(Struct):
    key: str
    name: str
    layout: str  # The same for sheets with the same headings.
    reading: Reading  # With only its first game and its last.
    games: int
    signs: list[str] = []  # Of the currencies in its cells.

    @property
    def is_left_out(self) -> bool:
        return bool(self.reading.fault) and not self.reading.is_aside


class File(Struct):
    number: int
    name: str
    stored_as: str
    kind: Literal["results", "ledger", "hands"] | None = None
    source: str = ""  # The `Origin` of its hands.
    fault: str | None = None
    in_doubt: bool = False  # Of its encoding.
    sheets: list[Sheet] = []
    hands: int = 0
    problems: list[Problem] = []
    problem_count: int = 0

    @property
    def needs_a_look(self) -> bool:
        return bool(
            self.fault or self.problem_count or any(each.is_left_out or each.reading.notes for each in self.sheets)
        )


class Difference(Struct):
    """Between a night's ledger and its log, in the ledger's own figures."""

    name: str
    ledger: Decimal
    log: Decimal


class Evening(Struct, kw_only=True):
    """One game, with all that the files give of it: a result as `lines` or `sittings`, hands, or both."""

    mark: str
    files: list[int]
    origin: str
    name: str = ""
    started_at: datetime | None
    finished_at: datetime | None = None
    tournament: bool = False
    names: dict[str, str] = {}  # By key.
    sheets: list[str] = []  # The keys of those that list it.
    lines: dict[str, PlayerResult] = {}  # By key.
    sittings: list[Sitting] = []
    from_log: bool = False
    in_cents: bool = False
    in_part: bool = False  # Its log lacks part of the night.
    differences: list[Difference] | None = None  # None unless it has both a ledger and a log.
    nights: list[Night] = []
    game: int | None = None  # The club's game that it is. With `sittings`, they replace that game's.

    @property
    def day(self) -> date | None:
        return self.started_at and timezone.localdate(self.started_at)

    @property
    def sources(self) -> list[str]:
        return self.sheets or [self.origin]

    @property
    def has_result(self) -> bool:
        return bool(self.lines or self.sittings)

    @property
    def new_hands(self) -> int:
        return sum(night.new_hands for night in self.nights)

    @property
    def has_money(self) -> bool:
        return any(line.net is not None for line in self.lines.values())


class Someone(Struct):
    """One question of who is who."""

    keys: list[str]
    names: list[str]
    games: int
    suggested: str
    member: int | None = None
    resembles: str = ""  # Of a new name: another that it may be a slip for.

    @property
    def has_several_ids(self) -> bool:
        return sum(key.startswith(ID) for key in self.keys) > 1


class Twin(Struct, frozen=True):
    """What seems to be the same game as an evening: one of the club's, or an earlier evening, by its place."""

    game: int | None = None
    evening: int | None = None


class OtherPoints(Struct):
    day: date
    name: str
    theirs: int
    ours: int


class Plan(Struct, kw_only=True):
    version: str
    club_as_seen: str = ""
    fault: str | None = None  # Why nothing can be imported.
    files: list[File] = []
    evenings: list[Evening] = []  # Without those that would add nothing.
    repeats: dict[int, list[str]] = {}  # The club's games that the files only repeat, with their `sources`.
    people: list[Someone] = []
    rivals: list[tuple[int, int]] = []  # Places in `people`.
    twins: dict[int, Twin] = {}  # By place in `evenings`, if everyone is who they seem to be.
    other_points: list[OtherPoints] = []  # The first few.
    other_points_count: int = 0
    years_without_season: list[int] = []

    @property
    def sheets(self) -> list[Sheet]:
        return [sheet for file in self.files for sheet in file.sheets]

    @property
    def signs(self) -> list[str]:
        return sorted({sign for sheet in self.sheets if sheet.games for sign in sheet.signs})

    @property
    def date_in_doubt(self) -> str | None:
        return next((sheet.reading.example for sheet in self.sheets if sheet.reading.asks == "day_first"), None)

    def makes(self, place: int) -> bool:
        """Whether that evening becomes a game of its own."""
        return self.evenings[place].game is None and place not in self.twins

    @property
    def new(self) -> list[Evening]:
        return [evening for place, evening in enumerate(self.evenings) if self.makes(place)]

    @property
    def new_hands(self) -> int:
        return sum(evening.new_hands for evening in self.evenings)


class Choices(Struct, kw_only=True):
    """What was confirmed."""

    people: dict[str, int | str]  # By key: a member, or the name for a new one.
    downloaders: dict[int, str | None] = {}  # By file: a key.
    reading: str = ""
    cents_are_chips: bool = False
    currency: str = ""
    settled: bool = True
    keep_points: bool = False
    seasons: list[int] = []
    twins: dict[int, Twin] = {}
