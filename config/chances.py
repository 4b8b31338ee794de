"""The other end of `tables/live/chances.py`. A table is waiting to see the answer, so only the engine is loaded."""

import sys

import msgspec

from tables.engine.chances import AllIn, stages


def work() -> int:
    all_in = msgspec.json.decode(sys.stdin.read(), type=AllIn)
    sys.stdout.buffer.write(msgspec.json.encode(stages(all_in)))
    return 0
