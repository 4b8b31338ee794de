"""The one source of the time, so that tests and simulations can supply their own.

The wall clock can be set, by a person or by the network. The time since the computer started cannot, so a change in
the difference between the two is a *step* of the wall clock.
"""

import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

Source = Callable[[], datetime]
Uptime = Callable[[], timedelta]

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_JITTER = timedelta(seconds=0.5)


class _Clocks:
    def __init__(self, now: Source, uptime: Uptime) -> None:
        self.now, self.uptime = now, uptime
        self.origins = deque([now() - uptime()], maxlen=8)


def _system_uptime() -> timedelta:
    """It counts a laptop's sleep, which `time.monotonic` does only on Windows."""
    if sys.platform == "win32":
        return timedelta(seconds=time.monotonic())
    return timedelta(seconds=time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)))


_clocks = [_Clocks(lambda: datetime.now(UTC), _system_uptime)]


def now() -> datetime:
    return _clocks[-1].now()


def uptime() -> timedelta:
    return _clocks[-1].uptime()


def origin() -> datetime:
    """When the computer started, by the wall clock as it is set now."""
    found, origins = now() - uptime(), _clocks[-1].origins
    if abs(found - origins[-1]) > _JITTER:
        origins.append(found)
    return found


def has_had_origin(moment: datetime) -> bool:
    """False for one from another computer or from before a restart, which says nothing about this clock."""
    return any(abs(moment - each) <= _JITTER for each in tuple(_clocks[-1].origins))


def millis(moment: datetime) -> int:
    """Milliseconds since 1970, as the engine and the browser count time."""
    return (moment - _EPOCH) // timedelta(milliseconds=1)


def use(source: Source, uptime: Uptime | None = None) -> ExitStack:
    """Take the time from `source()` in every thread. As a context manager, it puts the earlier source back."""
    clocks = _Clocks(source, uptime or (lambda: source() - _EPOCH))
    _clocks.append(clocks)
    undo = ExitStack()
    undo.callback(_clocks.remove, clocks)
    return undo
