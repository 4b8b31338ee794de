"""A host's tap, and whether it still means what it did on the page that it came from."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from accounts.errors import Refused
from accounts.models import Member
from accounts.words.phrases import Phrase, phrase
from tables.services.floor import Floor, lock_floor
from tournaments.room import journal
from tournaments.room.models import Amendment, Step
from tournaments.services.desk import Desk
from tournaments.services.field import Field


@dataclass(frozen=True)
class Tap:
    """What the host's page showed is optional. Without it, a tap acts on whatever it finds."""

    game_id: int
    by: Member
    key: str  # Unique to this tap.
    seen: int | None = None  # The id of the latest step on the host's page, or 0 if it showed none.
    amended: int | None = None  # The same for amendments.
    level: int | None = None  # The index of the level on the page.
    late: bool = False  # It has waited for a connection, so other things may have happened after it.


@dataclass(frozen=True)
class Answer:
    """A button that sends the tap again, with one more field."""

    label: str
    name: str
    value: str


class Doubt(Refused):
    """A refusal with details. Any `answers` are ways in which the host may go on."""

    def __init__(self, message: str, code: str, lines: Sequence[str] = (), answers: Sequence[Answer] = ()) -> None:
        super().__init__(message, code)
        self.lines, self.answers = lines, answers


@dataclass(frozen=True)
class News:
    """A step that was recorded or, with `change`, amended."""

    step: Step
    players: frozenset[int]
    change: str = ""

    @property
    def is_of_play(self) -> bool:
        """Whether it bears on who is in, or on the chips and the money."""
        return self.step.kind not in (Step.Kind.MOVE, *Step.OF_THE_CLOCK)

    def in_words(self, field: Field) -> Phrase:
        step = journal.describe(self.step, field)
        match self.change:
            case Amendment.Kind.UNDONE:
                return phrase("news_undone", "Undone: {step}.", step=step)
            case Amendment.Kind.EDITED:
                return phrase("news_edited", "Edited, and now: {step}.", step=step)
        return phrase("news_recorded", "{by} recorded: {step}.", by=self.step.by.name, step=step)


def unseen(field: Field, tap: Tap) -> list[News]:
    """A step that has come and gone since is no news."""
    if tap.seen is None:
        return []
    news = []
    if tap.amended is not None:
        amendments = field.tournament.amendments.filter(pk__gt=tap.amended, step__pk__lte=tap.seen)
        news += [
            News(each.step, frozenset(each.players), each.kind)
            for each in amendments.select_related("step")
            if each.step
        ]
    recorded = field.tournament.steps.filter(pk__gt=tap.seen, undone_at=None).select_related("by")
    return news + [News(step, step.players) for step in recorded]


class TapDesk(Desk):
    """The desk at which one tap is dealt with."""

    def __init__(self, floor: Floor, tap: Tap) -> None:
        super().__init__(floor)
        self.tap = tap

    def require_seen(self, matters: Callable[[News], bool], kind: str = "") -> None:
        """`kind` is that of the step being taken, in case another host has recorded the very same."""
        match [news for news in unseen(self, self.tap) if matters(news)]:
            case []:
                return
            case [News(step, _, "")] if step.kind == kind:
                words = journal.describe(step, self)
                twin = phrase("just_recorded", "{by} has just recorded that: {step}.", by=step.by.name, step=words)
                raise Refused(twin, code="stale")
            case missed:
                changed = phrase("changed_since", "This has changed since you looked. Check, and tap again if need be.")
                raise Doubt(changed, "stale", [news.in_words(self) for news in missed])

    def note(self, kind: Amendment.Kind, step: Step | None = None, players: frozenset[int] = frozenset()) -> None:
        self.tournament.amendments.create(key=self.tap.key, kind=kind, step=step, players=sorted(players))


@contextmanager
def open_tap(tap: Tap) -> Iterator[TapDesk]:
    tap.by.require_organizer()
    with lock_floor(tap.game_id) as floor:
        desk = TapDesk(floor, tap)
        if not desk.game.real_cards:
            raise Refused(phrase("played_online", "This tournament is played online."))
        yield desk


def require_key(tap: Tap) -> None:
    if not 0 < len(tap.key) <= Step.KEY_LENGTH:
        raise Refused(phrase("tap_lost", "That did not come through. Try again."))


def earlier_use(desk: TapDesk) -> str | None:
    """The kind of amendment that this very tap has made already."""
    if not desk.tap.key:
        return None
    return desk.tournament.amendments.filter(key=desk.tap.key).values_list("kind", flat=True).first()
