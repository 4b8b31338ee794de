"""Keeps a long job's writes out of the way of play.

SQLite has one write lock, and a tap in another process can only sleep and try again. So the job takes the lock for a
few milliseconds, and then leaves it free for several times as long.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

HANDS_AT_A_TIME = 25
_REST_FOR_WORK = 4
_LONGEST_REST = 0.25


class Pace:
    def __init__(self) -> None:
        self._rest_until = 0.0

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(max(0, self._rest_until - time.monotonic()))
        with transaction.atomic():
            began = time.monotonic()
            yield
        ended = time.monotonic()
        self._rest_until = ended + min(_REST_FOR_WORK * (ended - began), _LONGEST_REST)
