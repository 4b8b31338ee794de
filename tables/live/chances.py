"""Has each all-in's chances counted, and sends them after its state. Nothing waits for them, and they may never come.

The count runs in a child process, one at a time, since in a thread it would hold the interpreter against every tap.
A table has at most one waiting, which its next deal calls off.
"""

import asyncio
import logging
import os
import subprocess
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import lru_cache
from typing import NamedTuple

import msgspec

from accounts import own_command
from tables.engine.chances import AllIn
from tables.protocol import messages
from tables.protocol.snapshot import Snapshot

logger = logging.getLogger(__name__)

LIMIT = timedelta(seconds=10)  # By then the cards have come.
WAIT_WHEN_FAST = 0.5  # seconds; a fast table has dealt again by then, unless it has stopped for something

_waiter = ThreadPoolExecutor(max_workers=1, thread_name_prefix="chances")


class _Count(NamedTuple):
    hand: int
    task: asyncio.Task[None]


class Chances:
    def __init__(self, send: Callable[[int, str], Awaitable[None]]) -> None:
        """`send` passes a frame on to this process's sockets at a table."""
        self._send = send
        self._counts: dict[int, _Count] = {}  # By table.

    def follow(self, snapshot: Snapshot) -> None:
        """After a state has been sent."""
        earlier = self._counts.get(snapshot.table)
        if earlier and (snapshot.all_in or snapshot.hand > earlier.hand):
            earlier.task.cancel()
        if snapshot.all_in:
            task = asyncio.create_task(self._tell(snapshot, snapshot.all_in))
            self._counts[snapshot.table] = _Count(snapshot.hand, task)
            task.add_done_callback(lambda _: self._forget(snapshot.table))

    def _forget(self, table_id: int) -> None:
        if (latest := self._counts.get(table_id)) and latest.task.done():
            del self._counts[table_id]

    async def _tell(self, snapshot: Snapshot, all_in: AllIn) -> None:
        if snapshot.fast:
            await asyncio.sleep(WAIT_WHEN_FAST)
        try:
            stages = await asyncio.get_running_loop().run_in_executor(_waiter, count, all_in)
        except (OSError, subprocess.SubprocessError) as error:
            logger.warning("Could not count the chances at table %s: %s", snapshot.table, error)
        else:
            await self._send(snapshot.table, messages.frame(type="chances", hand=snapshot.hand, stages=stages))


@lru_cache(maxsize=32)  # While players are asked whether to run it twice, each answer and arrival brings it again.
def count(all_in: AllIn) -> msgspec.Raw:
    question = msgspec.json.encode(all_in).decode()
    done = own_command.run("--count-chances", environment=os.environ, limit=LIMIT, given=question)
    done.check_returncode()
    return msgspec.Raw(done.stdout)
