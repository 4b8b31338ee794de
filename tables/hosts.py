"""What a table asks of the game that it belongs to. Tables know no tournament: each kind of game registers a host."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, Protocol

import msgspec

from accounts.models import Member
from tables.engine import Stakes
from tables.live import messages

if TYPE_CHECKING:
    from tables.services.floor import Floor


@dataclass(frozen=True)
class Deal:
    bomb_pot: int = 0  # Everyone's ante, if this hand is one.
    level: int | None = None  # For the hand's record, in a game that has levels.


@dataclass(frozen=True)
class Hold:
    message: str


@dataclass(frozen=True)
class Close:
    message: str = ""


Ruling = Deal | Hold | Close


class Notice(msgspec.Struct):
    id: int
    at: int
    text: str


class Briefing(msgspec.Struct):
    """What a host wants shown. It is stored on the table, so that an action never calls the host."""

    game: dict[str, Any] = {}  # Joins `game` in every state.
    notes: dict[int, dict[str, Any]] = {}  # By member; each joins that member's `you`.
    allows_showing: bool = False  # After winning uncalled.
    # The floor fills these in.
    stakes: Stakes | None = None
    notices: list[Notice] = []
    standing_order: Deal | None = None


@dataclass(frozen=True)
class Orders:
    """A host's word to one table. The ruling counts only between hands, and `brief` is called after any deal."""

    ruling: Ruling
    stakes: Stakes
    brief: Callable[[], Briefing]
    standing: bool = False  # The table may go on dealing by itself, until somebody there busts or leaves.


read_briefing = msgspec.json.Decoder(Briefing).decode


Requests = Mapping[type[messages.Request], Callable[["Floor", Member, Any], None]]


class Host(Protocol):
    requests: Requests
    """The socket frames that this kind of game takes, each with the service that meets it on an open floor."""

    def direct(self, floor: "Floor") -> dict[int, Orders]:
        """Make every ruling that is due, and give orders to each table by id. Called twice, it does nothing more."""

    def repay(self, floor: "Floor", lost: timedelta) -> None:
        """Give back the time that an outage took."""

    def shift(self, floor: "Floor", step: timedelta) -> None:
        """The wall clock has been set by this much. Move every stored time that a clock is read from with it."""

    def sweep(self, now: datetime) -> None:
        """Act on this kind of game's own deadlines."""


_hosts: dict[str, Host] = {}


def register(kind: str, host: Host) -> None:
    _hosts[kind] = host
    messages.accept(*host.requests)


def host_for(kind: str) -> Host:
    return _hosts[kind]


def all_hosts() -> list[Host]:
    return list(_hosts.values())
