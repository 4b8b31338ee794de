"""What one connection may cost. Left alone, Daphne keeps all that a client sends, and all that it will not read."""

import asyncio
import io
import logging
import selectors
import time
from contextlib import suppress
from typing import IO, Any

from channels.db import database_sync_to_async
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.server import reactor, twisted_loop
from daphne.ws_protocol import WebSocketProtocol
from django.db import Error
from django.http import parse_cookie
from twisted.web.http import HTTPChannel

from config import large_requests
from tables.live.throttle import Throttle

logger = logging.getLogger(__name__)

# Well above what an importer takes, so that a file a little too large gets the form's own answer.
BODY_BYTES = 5_000_000
LINGER_SECONDS = 10
BODY_PART_BYTES = 256 * 1024
HAND_ON_SECONDS = 0.002

READ_BYTES = 4096
MESSAGES_WAITING = 4
RECHECK_SECONDS = 0.02
UNSENT_BYTES = 2 * 1024 * 1024
# Pings, pongs and the later parts of a message, which the consumer never sees and so cannot count.
OTHER_FRAMES_A_SECOND = 20
OTHER_FRAMES_IN_A_BURST = 200

# On Windows the event loop has only select(), which raises past 512 sockets and so ends the process.
SELECT_CONNECTIONS = 480
SELECT_TABLE_SOCKETS = 400  # The rest are kept for pages.
SELECT_IDLE_SECONDS = 15

_TOO_LARGE = f"That is too large: a request can be at most {BODY_BYTES // 1_000_000} MB. Go back and send less."


def _refusal(text: str) -> bytes:
    body = f"{text}\n".encode()
    head = "HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: text/plain; charset=utf-8\r\n"
    return f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body


def _unsent(transport: Any) -> int:
    """Twisted has no public measure of it."""
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a body by its stated length or, if it states none, as soon as too much of it has come."""

    _refused = False
    _limit = BODY_BYTES
    content: IO[bytes]
    _task: "asyncio.Task[None]"  # The loop keeps no hold on a task.

    def __init__(self, *args: Any) -> None:
        # Twisted would parse each form on the event loop, for nobody to read.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        if length is None or length <= BODY_BYTES:
            return
        cookies = parse_cookie(b"; ".join(self.requestHeaders.getRawHeaders(b"Cookie", [])).decode("latin-1"))
        large = large_requests.at(self.channel._path.decode("latin-1"), cookies)  # It gets its path after its body.
        if large and length <= large.most_bytes:
            self.transport.pauseProducing()
            self._task = twisted_loop.create_task(self._admit(large, self.transport))
        else:
            self.requestHeaders.removeHeader(b"Expect")
            self._refuse(large.too_large if large else _TOO_LARGE)

    async def _admit(self, large: large_requests.Large, transport: Any) -> None:
        """Nothing more is read until its sender is known to be allowed."""
        try:
            objection = await database_sync_to_async(large.objection, thread_sensitive=False)()
        except Error:
            objection = large.cannot_check
        if not transport.connected:
            return
        if objection:
            self._refuse(objection)
        else:
            self._limit = large.most_bytes
        transport.resumeProducing()

    def handleContentChunk(self, data: bytes) -> None:
        if self._refused:
            return
        if self.content.tell() + len(data) > self._limit:
            self._refuse(_TOO_LARGE)
        else:
            super().handleContentChunk(data)

    def requestReceived(self, *line: bytes) -> None:
        if not self._refused:
            super().requestReceived(*line)

    def process(self) -> Any:
        """Daphne would read a large body into memory at once, on the event loop. So it is given none."""
        if self._limit == BODY_BYTES:
            return super().process()
        body, self.content = self.content, io.BytesIO()
        started = super().process()
        if self.application_queue is not None:
            self.application_queue.get_nowait()  # That empty body. The application has not run yet.
        self._task = twisted_loop.create_task(self._hand_on(body))
        return started

    async def _hand_on(self, body: IO[bytes]) -> None:
        with body:
            more = True
            while more and not self.finished and self.channel and self.application_queue is not None:
                if self.application_queue.qsize() > 1:
                    await asyncio.sleep(HAND_ON_SECONDS)
                    continue
                more = len(part := body.read(BODY_PART_BYTES)) == BODY_PART_BYTES
                self.application_queue.put_nowait({"type": "http.request", "body": part, "more_body": more})

    def _refuse(self, why: str) -> None:
        self._refused = True
        self.transport.write(_refusal(why))
        # A browser reads the answer only once it has sent everything, so the rest is thrown away for a while.
        self.channel.dataReceived = lambda _: None
        reactor.callLater(LINGER_SECONDS, self.transport.abortConnection)


class BoundedRequests(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: Any) -> Any:
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = BoundedRequest
        return protocol


class _CountedRequest(BoundedRequest):
    def process(self) -> Any:
        if self.requestHeaders.hasHeader(b"Upgrade") and not self.channel.factory.has_room_for_a_table():
            return self.basic_error(503, b"Service Unavailable", "Too many tables are open on this server.")
        return super().process()


class _CountedChannel(HTTPChannel):
    """Once upgraded, a channel hears no more of its connection, so it asks the transport."""

    requestFactory: Any = _CountedRequest
    transport: Any
    used_at = 0.0

    def connectionMade(self) -> None:
        super().connectionMade()  # type: ignore[no-untyped-call]
        self.used_at = time.monotonic()

    def requestDone(self, request: Any) -> None:
        self.used_at = time.monotonic()
        super().requestDone(request)  # type: ignore[no-untyped-call]

    def is_table(self) -> bool:
        return self.transport.protocol is not self

    def is_idle(self) -> bool:
        return not (self.requests or self.is_table() or _unsent(self.transport))


class CountedRequests(HTTPFactory):  # type: ignore[misc]
    """Keeps within what select() can watch. A newcomer takes the place of an idle connection, or is turned away."""

    def __init__(self, server: Any) -> None:
        super().__init__(server)
        self._channels: list[_CountedChannel] = []
        self._warnings = Throttle(per_second=1 / 60, burst=1)

    def buildProtocol(self, addr: Any) -> _CountedChannel | None:
        if len(self._open()) >= SELECT_CONNECTIONS and not self._close_longest_idle():
            self._warn(f"{SELECT_CONNECTIONS} connections")
            return None
        channel = _CountedChannel()  # type: ignore[no-untyped-call]
        channel.factory, channel.timeOut = self, SELECT_IDLE_SECONDS
        self._channels.append(channel)
        return channel

    def has_room_for_a_table(self) -> bool:
        if sum(channel.is_table() for channel in self._open()) < SELECT_TABLE_SOCKETS:
            return True
        self._warn(f"{SELECT_TABLE_SOCKETS} open tables")
        return False

    def _open(self) -> list[_CountedChannel]:
        self._channels = [channel for channel in self._channels if channel.transport.connected]
        return self._channels

    def _close_longest_idle(self) -> bool:
        idle = [channel for channel in self._channels if channel.is_idle()]
        if idle:
            longest = min(idle, key=lambda channel: channel.used_at)
            self._channels.remove(longest)
            longest.transport.abortConnection()  # Which takes it out of select() at once.
        return bool(idle)

    def _warn(self, most: str) -> None:
        if self._warnings.allows():
            logger.warning("Turned a visitor away: on Windows, Burncard can serve at most %s at once.", most)


def request_factory(server: Any) -> Any:
    only_select = issubclass(selectors.DefaultSelector, selectors.SelectSelector)
    return CountedRequests(server) if only_select else BoundedRequests(server)


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Reads no faster than the consumer answers, and cuts off a client that has stopped reading."""

    def connectionMade(self) -> None:
        super().connectionMade()
        self.transport.bufferSize = READ_BYTES  # One read of tiny frames must not hold the event loop for long.
        self._other_frames = Throttle(per_second=OTHER_FRAMES_A_SECOND, burst=OTHER_FRAMES_IN_A_BURST)

    def dataReceived(self, data: bytes) -> None:
        super().dataReceived(data)
        if self._is_backed_up():
            self.transport.pauseProducing()
            self._resume_when_answered()

    def onFrameBegin(self) -> None:
        super().onFrameBegin()
        begins_a_message = self.current_frame.opcode in (self.MESSAGE_TYPE_TEXT, self.MESSAGE_TYPE_BINARY)
        if not begins_a_message and not self._other_frames.allows():
            self._cut_off("sent too many pings or fragments")

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        if self.state == self.STATE_OPEN and not (sync or chopsize or self.send_queue or _unsent(self.transport)):
            # Twisted would first ask the system whether there is room, which costs more than the sending.
            with suppress(OSError):  # Left to Twisted, whether the socket is full or broken.
                data = data[self.transport.getHandle().send(data) :]
        if data:
            super().sendData(data, sync, chopsize)
            if _unsent(self.transport) > UNSENT_BYTES:
                self._cut_off("stopped reading")

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        # Autobahn raises for a socket that is closing, which would keep a state from the rest of its table.
        if self.state in (self.STATE_CONNECTING, self.STATE_OPEN):
            super().serverSend(content, binary)

    def _sendAutoPing(self) -> None:
        # A second ping would orphan the first one's timer, which then drops the socket even if both are answered.
        if not self.autoPingPending:
            super()._sendAutoPing()

    def _is_backed_up(self) -> bool:
        waiting = getattr(self, "application_queue", None)
        return self.state != self.STATE_CLOSED and waiting is not None and waiting.qsize() > MESSAGES_WAITING

    def _resume_when_answered(self) -> None:
        if self._is_backed_up():
            reactor.callLater(RECHECK_SECONDS, self._resume_when_answered)
        elif self.state != self.STATE_CLOSED:
            self.transport.resumeProducing()

    def _cut_off(self, cause: str) -> None:
        if self.state != self.STATE_CLOSED:
            logger.warning("Cut off a socket that %s", cause)
            self.dropConnection(abort=True)
