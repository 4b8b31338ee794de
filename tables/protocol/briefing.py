"""What a host wants shown. It is stored on the table, so that an action never calls the host.

A briefing holds no name and nothing that a person typed: `wording.py` looks those up whenever it is shown.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, astuple

from accounts.facts.statements import Names, Who
from accounts.ledger.money import chip_unit_of
from accounts.models import Game
from accounts.words.numbers import Currency
from tables.engine import Discipline, Hand, Player, SevenDeuce, Stakes, holds_seven_deuce


@dataclass(frozen=True)
class Deal:
    bomb_pot: int = 0  # Everyone's ante, if this hand is one.
    level: int | None = None  # For the hand's record, in a game that has levels.
    double_board: bool = False
    run_twice: bool = False  # Whether to ask at the all-in.
    seven_deuce: SevenDeuce | None = None  # Only a hand of Hold'em takes it.


class Question(NamedTuple):
    """What a table waits for one person to answer."""

    kind: Literal["turn", "rebuy", "seat", "run_twice", "choice"]
    ends_at: int | None  # None while no clock runs.


class Notice(Struct):
    """An announcement. One from before facts has an empty `fact`."""

    id: int
    at: int
    fact: str


class Chat(Struct):
    closed: bool = False
    muted: list[int] = []


class About(Struct):
    """What `game` holds in every state, whatever its host adds."""

    id: str
    kind: Game.Kind
    finished: bool
    currency: Currency | None
    chat: Chat

    @classmethod
    def of(cls, game: Game, chat: Chat | None = None) -> "About":
        return cls(str(game.pk), Game.Kind(game.kind), game.is_over, chip_unit_of(game), chat or Chat())


class Chooser(Struct):
    seat: int
    name: Who
    round: int
    ends_at: int | None  # None until the table waits for them.


class Mix(Struct):
    """How the game changes, for `game.mix`."""

    kind: Literal["rotation", "choice"]
    games: list[Discipline]
    next: Discipline | None = None
    hands_left: int | None = None
    chooser: Chooser | None = None
    level: Discipline | None = None  # In a tournament, this level's.


class Finisher(Struct):
    """Someone on the podium."""

    member: int
    place: int
    prize: int
    bounties_won: int


class Briefing(Struct, tag_field="host", tag="any"):
    """Each host has a subclass, which gives `game` and `notes` their types."""

    game: dict[str, Any] = {}  # Joins `game` in every state.
    notes: dict[int, dict[str, Any]] = {}  # By member; each joins that member's `you`.
    allows_showing: bool = False
    allows_rabbit: bool = False
    # The floor fills these in.
    about: About | None = None
    stakes: Stakes | None = None
    notices: list[Notice] = []
    standing_order: Deal | None = None
    podium: list[Finisher] = []  # From the host, once the game has been won.
    next_seats: dict[int, int] = {}

    def has_rituals(self, hand: Hand) -> bool:
        """Whether players may have something to do after this hand. It depends on no hidden card."""
        return self.allows_showing or self.allows_rabbit or hand.setup.seven_deuce is not None

    def lets_show(self, hand: Hand, player: Player) -> bool:
        """A seven and a deuce can always be shown where they have a bounty."""
        return self.allows_showing or holds_seven_deuce(hand, player)

    def members(self) -> Iterator[int]:
        return _members_in(self.game)

    def question_for(self, member_id: int) -> Question | None:
        """The host's open offer to this member, for alerting them on other pages."""
        return None

    def game_with(self, names: Names) -> dict[str, Any]:
        shown: dict[str, Any] = _named(self.game, names)
        return shown

    def notes_as_fields(self) -> dict[int, dict[str, Any]]:
        return {member: asdict(note) if isinstance(note, Struct) else note for member, note in self.notes.items()}


class _Hosted(Struct):
    host: str = "any"


def read_briefing(stored: str | bytes) -> Briefing:
    host = msgspec.json.decode(stored, type=_Hosted).host
    kind = next((kind for kind in Briefing.__subclasses__() if kind.__struct_config__.tag == host), Briefing)
    return msgspec.json.decode(stored, type=kind)


def _members_in(value: object) -> Iterator[int]:
    if isinstance(value, Who):
        yield value.member
    elif isinstance(value, Struct | list):
        for each in astuple(value) if isinstance(value, Struct) else value:
            yield from _members_in(each)


def _named(value: object, names: Names) -> Any:
    if isinstance(value, Who):
        return names.get(value.member, "?")
    if isinstance(value, Struct):
        return {field: _named(each, names) for field, each in asdict(value).items()}
    return [_named(each, names) for each in value] if isinstance(value, list) else value
