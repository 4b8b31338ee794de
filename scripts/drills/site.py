"""An installation of Burncard to break: its processes, and a way into its database from outside."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from . import backends
from .processes import Process, ProcessError, free_port
from .wall_clock import WallClock

ROOT = Path(__file__).resolve().parents[2]
PULSE = "SELECT swept_at FROM tables_pulse"
# The drill must never reach a real club through these.
_SETTINGS = ("BURNCARD_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "SECRET_KEY", "CELERY_")


class Site:
    """The default mode: one `serve`, on SQLite."""

    def __init__(self, folder: Path, stack: ExitStack) -> None:
        self._folder, self._stack = folder, stack
        self._env = {name: value for name, value in os.environ.items() if not name.startswith(_SETTINGS)}
        self._env |= {"BURNCARD_DATA_DIR": str(folder / "data"), "PYTHONUNBUFFERED": "1"}
        self.database_file = folder / "data" / "burncard.sqlite3"
        self.clock = WallClock(folder / "clock")
        self.processes: list[Process] = []
        self.webs: dict[int, Process] = {}
        self._lay_out()

    def _lay_out(self) -> None:
        self._add_web()

    def _add_web(self, *flags: str) -> None:
        port = free_port()
        arguments = ["config", "serve", "--port", str(port), *flags]
        self.webs[port] = self._add(f"web-{len(self.webs) + 1}", arguments, "Press Ctrl-C to stop.")

    def _add(self, name: str, arguments: list[str], ready_line: str = "") -> Process:
        command = [sys.executable, "-m", "scripts.drills.wall_clock", str(self.clock.path), *arguments]
        log = self._folder / f"{name}.log"
        process = Process(command, log=log, ready_line=ready_line, cwd=ROOT, env=self._env, process_group=0)
        self._stack.callback(process.kill)
        self.processes.append(process)
        return process

    def open(self, *, level_seconds: int) -> list[dict[str, Any]]:
        """Make the games and start serving. Returns the players, table by table."""
        made = self.run("scripts.drills.games", str(level_seconds))
        if made.returncode:
            raise ProcessError(f"The games could not be made:\n{made.stderr}")
        for process in self.processes:
            process.launch()
        for process in self.processes:
            process.wait_until_ready()
        players = list(json.loads(made.stdout))
        self.level_seconds = level_seconds
        self._admin = next(player["cookie"] for player in players if player["hosts"])
        return players

    def post_as_admin(self, path: str) -> int:
        token = "a" * 32
        headers = {"Cookie": f"{self._admin}; csrftoken={token}", "X-CSRFToken": token}
        with closing(HTTPConnection("127.0.0.1", next(iter(self.webs)), timeout=60)) as connection:
            connection.request("POST", path, headers=headers)
            return connection.getresponse().status

    def seconds_until(self, stored: str | datetime) -> float:
        """By the drill's wall clock. SQLite gives a time as text, in UTC."""
        moment = datetime.fromisoformat(stored).replace(tzinfo=UTC) if isinstance(stored, str) else stored
        return moment.timestamp() - self.clock.now()

    def run(self, module: str, *arguments: str) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, "-m", module, *arguments]
        return subprocess.run(command, cwd=ROOT, env=self._env, capture_output=True, text=True, check=False)

    def query(self, sql: str) -> list[Any]:
        with closing(sqlite3.connect(self.database_file, timeout=30, isolation_level=None)) as connection:
            return connection.execute(sql).fetchall()


class SharedSite(Site):
    """Two `serve --web-only`, a stock Celery worker and beat, PostgreSQL and Redis."""

    def _lay_out(self) -> None:
        self.postgres = self._stack.enter_context(backends.postgres())
        self.redis = self._stack.enter_context(backends.redis())
        self._env |= {"DATABASE_URL": self.postgres.url, "REDIS_URL": self.redis.url}
        self._env["CELERY_SKIP_CHECKS"] = "1"  # Loading every page to check it would only slow each restart.
        self._add_web("--web-only")
        self._add_web("--web-only")
        self.worker = self._add("worker", ["celery", "-A", "config", "worker", "--concurrency", "2"])
        self.beat = self._add("beat", ["celery", "-A", "config", "beat"])

    def query(self, sql: str) -> list[Any]:
        import psycopg

        with psycopg.connect(self.postgres.url, autocommit=True) as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else []
