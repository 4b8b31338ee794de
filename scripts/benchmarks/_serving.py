"""A server in a process of its own, on a free port of loopback."""

import json
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from _measure import BenchmarkError

HERE = Path(__file__).parent


def seat_players(environment: dict[str, str], *, tournaments: int, players: int) -> Any:
    """Fills its database beforehand."""
    command = [sys.executable, str(HERE / "_seat_players.py"), str(tournaments), str(players)]
    return json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)


@contextmanager
def serve(command: list[str], environment: dict[str, str]) -> Iterator[tuple[int, int]]:
    """The command takes a port as its last argument. Gives its process id, and that port."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([*command, str(port)], cwd=HERE, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            else:
                raise BenchmarkError(f"{' '.join(command)} did not start.")
            yield process.pid, port
        finally:
            process.kill()
