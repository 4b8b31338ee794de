"""What the hub needs of a socket, whether a member's or a screen's."""

import time
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

from tables.protocol.snapshot import Snapshot


class Watcher(AsyncWebsocketConsumer):
    # No such layer exists: the hub subscribes once for all of a table's sockets.
    channel_layer_alias = "none"

    def __init__(self) -> None:
        super().__init__()
        self.version: int | None = None
        self.shown_at = 0.0

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would close old connections on another thread first, which costs more than the action itself.
        await getattr(self, get_handler_name(message))(message)

    def belongs_to(self, member_id: int) -> bool:
        return False

    async def show(self, snapshot: Snapshot) -> None:
        self.version, self.shown_at = snapshot.version, time.monotonic()
