"""What a table asks of the game that it belongs to. Tables know no tournament: each kind of game registers a host."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, Protocol

from accounts.facts.statements import Statement
from accounts.models import Game, Member
from tables.engine import Stakes
from tables.protocol import messages
from tables.protocol.briefing import Briefing as Briefing
from tables.protocol.briefing import Deal as Deal
from tables.protocol.briefing import Notice as Notice
from tables.protocol.briefing import read_briefing as read_briefing

if TYPE_CHECKING:
    from tables.services.floor import Floor


@dataclass(frozen=True)
class Hold:
    message: Statement | str


@dataclass(frozen=True)
class Close:
    message: Statement | str = ""


Ruling = Deal | Hold | Close


@dataclass(frozen=True)
class Orders:
    """A host's word to one table. The ruling counts only between hands, and `brief` is called after any deal."""

    ruling: Ruling
    stakes: Stakes
    brief: Callable[[], Briefing]
    standing: bool = False  # The table may go on dealing by itself, until somebody there busts or leaves.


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


class RoomHost:
    """What games with real cards share: no socket asks anything of them, and a room plays on through an outage."""

    requests: Requests = {}

    def repay(self, floor: "Floor", lost: timedelta) -> None:
        pass

    def shift(self, floor: "Floor", step: timedelta) -> None:
        pass

    def sweep(self, now: datetime) -> None:
        pass


_hosts: dict[tuple[str, bool], Host] = {}


def register(kind: str, host: Host, *, real_cards: bool = False) -> None:
    _hosts[kind, real_cards] = host
    messages.accept(*host.requests)


def host_for(kind: str, *, real_cards: bool = False) -> Host:
    return _hosts[kind, real_cards]


def host_of(game: Game) -> Host:
    return host_for(game.kind, real_cards=game.real_cards)


def all_hosts() -> list[Host]:
    return list(_hosts.values())
