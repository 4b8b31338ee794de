"""Who is who in a file. Poker Now gives someone a new id when they sign in, and they go by their last."""

from collections.abc import Sequence

from tables.history.formats.record import Person


class People:
    def __init__(self, id_changes: Sequence[tuple[str, str]]) -> None:
        """Each change is an old id and a new one, and the oldest comes first."""
        self._latest: dict[str, str] = {}
        for old, new in reversed(id_changes):
            self._latest.setdefault(old, self._latest.setdefault(new, new))

    def key(self, player_id: str) -> str:
        return f"id:{self._latest.get(player_id, player_id)}"

    def person(self, name: str, player_id: str) -> Person:
        return Person(self.key(player_id), name.strip() or player_id)

    def earlier_keys(self) -> dict[str, list[str]]:
        earlier: dict[str, list[str]] = {}
        for old, new in self._latest.items():
            if old != new:
                earlier.setdefault(f"id:{new}", []).append(f"id:{old}")
        return earlier
