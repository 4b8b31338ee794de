"""How fast a socket may send, and how many a person may hold."""

from accounts import clock

SOCKETS_AT_A_TABLE = 20
SOCKETS_IN_ALL = 200


class Throttle:
    """A token bucket."""

    def __init__(self, *, per_second: float, burst: int) -> None:
        self._per_second = per_second
        self._burst = burst
        self._tokens = float(burst)
        self._at = clock.now()

    def allows(self) -> bool:
        """Spend one token, if there is one."""
        now = clock.now()
        earned = max((now - self._at).total_seconds(), 0) * self._per_second
        self._tokens, self._at = min(self._tokens + earned, self._burst), now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True


class OpenSockets:
    """The tables at which each member has a socket to this process, or the links by which each game has screens."""

    def __init__(self) -> None:
        self._tables: dict[int, list[int | str]] = {}

    def add(self, member_id: int, table_id: int | str) -> bool:
        """Count one more, if they may have it."""
        tables = self._tables.setdefault(member_id, [])
        if len(tables) >= SOCKETS_IN_ALL or tables.count(table_id) >= SOCKETS_AT_A_TABLE:
            return False
        tables.append(table_id)
        return True

    def remove(self, member_id: int, table_id: int | str) -> None:
        self._tables[member_id].remove(table_id)
        if not self._tables[member_id]:
            del self._tables[member_id]
