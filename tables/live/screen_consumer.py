"""A screen's socket. It only listens, is nobody's presence, and never looks at a cookie."""

from typing import Any

from accounts import clock
from tables.live import game_thread
from tables.live.hub import Hub
from tables.live.throttle import OpenSockets, Throttle
from tables.live.watcher import Watcher
from tables.protocol import messages
from tables.protocol.snapshot import Snapshot
from tables.screen import programme, public
from tables.screen.programme import Programme

MOVED_ON = 4300
READ_ONLY = 4400
NO_SUCH_LINK = 4401
# Each connection reads its table under lock, so a link's holder must not be able to do that at will.
CONNECTIONS_A_SECOND = 1
CONNECTIONS_IN_A_BURST = 40

_open_sockets = OpenSockets()
_connections: dict[str, Throttle] = {}


class ScreenConsumer(Watcher):
    """It stays with one table. When its link leads on to another, it closes, and the page connects again."""

    token: str
    table_id: int | None

    def __init__(self) -> None:
        super().__init__()
        self._hub: Hub | None = None
        self._counted_for: int | None = None
        self._frame = ""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._leave()
            if self._counted_for:
                _open_sockets.remove(self._counted_for, self.token)

    async def connect(self) -> None:
        self.token = self.scope["url_route"]["kwargs"]["token"]
        if self.token in _connections and not _connections[self.token].allows():
            await self.close()
            return
        if (showing := await game_thread.run(programme.for_link, self.token)) is None:
            await self.accept()  # A browser cannot tell a refused handshake from a server that is away.
            await self.close(NO_SUCH_LINK)
            return
        _connections.setdefault(self.token, Throttle(per_second=CONNECTIONS_A_SECOND, burst=CONNECTIONS_IN_A_BURST))
        if not _open_sockets.add(showing.game_id, self.token):
            await self.close()
            return
        self._counted_for, self.table_id = showing.game_id, showing.table_id
        await self.accept()
        self._hub = Hub.of_this_process()
        await self._hub.join_screen(self)

    async def follow(self, showing: Programme | None) -> None:
        """The hub calls this with each heartbeat, and when the link has been changed."""
        if showing is None or showing.table_id != self.table_id:
            await self._end(MOVED_ON if showing else NO_SUCH_LINK)
            return
        if showing.frame != self._frame:
            self._frame = showing.frame
            await self.send(showing.frame)
        if self.table_id is None:
            await self.send(messages.heartbeat(0, clock.millis(clock.now())))

    async def show(self, snapshot: Snapshot) -> None:
        await super().show(snapshot)
        await self.send(snapshot.public + "}")

    async def send(self, text_data: str | None = None, bytes_data: bytes | None = None, close: bool = False) -> None:  # type: ignore[override]
        """All that the hub passes on comes through here, so nothing reaches a screen unless it is listed as public."""
        if self._hub and text_data and (frame := public.only(text_data)):
            await super().send(frame)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self._end(READ_ONLY)

    async def _end(self, code: int) -> None:
        if self._hub:
            self._leave()
            await self.close(code)

    def _leave(self) -> None:
        hub, self._hub = self._hub, None
        if hub:
            hub.leave_screen(self)
