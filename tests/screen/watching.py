"""Screens and members' sockets on the real application and hub, in this process."""

import asyncio
import json

from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator
from django.db import connections

from accounts.services.sign_in import open_session
from config.asgi import application
from tables.live import game_thread

HEADERS = [(b"host", b"localhost"), (b"origin", b"http://localhost")]


def cookie_of(member):
    return [(b"cookie", f"sessionid={open_session(member=member)}".encode())]


class Watching(WebsocketCommunicator):
    """`heard` is every frame so far. A close is a frame of the type `close`, with its `code`."""

    def __init__(self, path, headers):
        super().__init__(application, path, HEADERS + list(headers))
        self.heard = []

    async def until(self, kind):
        while True:
            message = await self.receive_output(30)
            frame = json.loads(message["text"]) if "text" in message else {**message, "type": "close"}
            self.heard.append(frame)
            if frame["type"] == kind:
                return frame
            assert frame["type"] != "close", frame


def watch(story):
    """Runs `story(connect)`. `connect` gives a `Watching`, or None if the handshake is refused."""

    async def run():
        opened = []

        async def connect(path, headers=()):
            opened.append(socket := Watching(path, headers))
            return socket if (await socket.connect(30))[0] else None

        try:
            await story(connect)
        finally:
            for socket in opened:
                await socket.disconnect(timeout=30)
            await game_thread.run(connections.close_all)
            await sync_to_async(connections.close_all)()

    asyncio.run(run())


def path_of(screen):
    return f"/ws/screen/{screen.token}/"
