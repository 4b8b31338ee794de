"""A wall clock that the drill can set for all of its processes at one moment, without touching the computer's.

`python -m scripts.drills.wall_clock FILE MODULE ARGUMENTS…` runs a module by it. Celery and Twisted read it too.
"""

import mmap
import runpy
import sys
import time
from pathlib import Path

import time_machine


class WallClock:
    """The file holds how many seconds it is ahead."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.exists():
            path.write_bytes(bytes(8))
        with path.open("r+b") as file:
            self._ahead = memoryview(mmap.mmap(file.fileno(), 8)).cast("q")

    def step(self, seconds: int) -> None:
        self._ahead[0] += seconds

    def now(self) -> float:
        return time.time() + self._ahead[0]

    def take_over(self) -> None:
        real = time_machine.escape_hatch.time.time_ns
        traveller = time_machine.travel(time.time()).start()
        traveller.time_ns = lambda: real() + self._ahead[0] * 10**9  # type: ignore[method-assign]


if __name__ == "__main__":
    WallClock(Path(sys.argv[1])).take_over()
    sys.argv = sys.argv[2:]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
