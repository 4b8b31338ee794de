"""Games that a yes enters you in. Attendance knows no tournament, so such a kind of game lends it a registrar."""

from typing import Protocol

from accounts.models import Game, Member


class Registrar(Protocol):
    def enter(self, game: Game, member: Member) -> None: ...

    def withdraw(self, game: Game, member: Member) -> None: ...


_registrars: dict[str, Registrar] = {}


def register(kind: str, registrar: Registrar) -> None:
    _registrars[kind] = registrar


def registrar_of(game: Game) -> Registrar | None:
    """With real cards it is the host who enters people, as they arrive."""
    return None if game.real_cards else _registrars.get(game.kind)
