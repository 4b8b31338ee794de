"""Real `burncard` processes on loopback."""

import json
import os
import re
import shutil
import signal
import sys
import threading
import uuid
from http.client import HTTPConnection
from pathlib import Path

import pytest

from tests.support import forking
from tests.support.services import free_port, postgres, redis, wait_until

ROOT = Path(__file__).resolve().parents[2]
LAUNCH = ["-m", "tests.support.launch"]
BURNCARD = [sys.executable, *LAUNCH]
MIGRATE = "from config import startup; startup.set_up_django(); startup.migrate()"
# The test browser maps this name to loopback. Unlike 127.0.0.1 it is no secure context, just as on a home network.
PLAIN_HOST = "burncard.test"


def clean_environment(**extra):
    """Ours, less what would point a child at the test run's own settings and databases."""
    ours = ("BURNCARD_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "SECRET_KEY", "CELERY_", "_MP_FORK")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)} | extra


def http_get(port, path, **headers):
    """The response, with its bytes in `.body`. `Accept_Encoding=` stands for that header."""
    connection = HTTPConnection("127.0.0.1", port, timeout=20)
    try:
        connection.request("GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()})
        response = connection.getresponse()
        response.body = response.read()
        return response
    finally:
        connection.close()


class Server:
    """`output` and `errors` are the lines printed since the last start. `demo` is what `demo --json` printed."""

    def __init__(self, command, args, env, data_dir, script=None):
        self.script = script
        self.command, self.args, self.env, self.data_dir = command, args, env, data_dir
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.plain_url = f"http://{PLAIN_HOST}:{self.port}"
        self.process = self.demo = self.setup_link = None

    def start(self):
        flags = ["--port", str(self.port), "--data-dir", str(self.data_dir), *map(str, self.args)]
        if self.command == "demo":
            flags.append("--json")
        program = [self.script] if self.script else [*LAUNCH, self.command]
        self.process = forking.start(*program, *flags, env=self.env)
        self.output, self.errors = [], []
        pipes = [(self.process.stdout, self.output), (self.process.stderr, self.errors)]
        self._readers = [threading.Thread(target=self._read, args=pipe, daemon=True) for pipe in pipes]
        for reader in self._readers:
            reader.start()
        wait_until(lambda: self._is_ready() or self.process.poll() is not None, "the server to start", timeout=400)
        if not self._is_ready():
            pytest.fail(f"burncard {self.command} ended with {self._wait()}:\n" + "\n".join(self.errors))
        if self.command == "demo":
            self.demo = json.loads(self.output[0])
        else:
            self.setup_link = next((line.strip() for line in self.output if re.match(r"\s+http", line)), None)

    def get(self, path, **headers):
        return http_get(self.port, path, **headers)

    def kill(self):
        """`kill -9`."""
        self.stop(signal.SIGKILL)

    def stop(self, signum=signal.SIGTERM):
        """Returns the exit code."""
        self.process.send_signal(signum)
        return self._wait()

    def restart(self):
        """Start `serve` on the same port and data, also after a demo. A server that is still running is stopped."""
        self.stop()
        if self.command != "serve":
            self.command, self.args = "serve", ()
        self.start()

    def _is_ready(self):
        return bool(self.output) if self.command == "demo" else "Press Ctrl-C to stop." in self.output

    def _wait(self):
        code = self.process.wait()
        for reader in self._readers:
            reader.join()
        return code

    @staticmethod
    def _read(pipe, lines):
        with pipe:
            for line in pipe:
                lines.append(line.rstrip("\n"))
                print("[server]", line, end="", file=sys.stderr)  # pytest shows these when the test fails.


@pytest.fixture(scope="session")
def used_folder(tmp_path_factory):
    """Migrated and with its static files, which are most of the time that a first start takes."""
    server = Server("serve", (), clean_environment(), tmp_path_factory.mktemp("used"))
    server.start()
    server.stop()
    (server.data_dir / "secret-key").unlink()
    return server.data_dir


@pytest.fixture(scope="session")
def used_postgres(tmp_path_factory):
    """The address of a server, less the database's name. Its `postgres` is migrated, for others to be copied from."""
    with postgres() as url:
        environment = clean_environment(DATABASE_URL=url, BURNCARD_DATA_DIR=str(tmp_path_factory.mktemp("used")))
        done = forking.run("-c", MIGRATE, env=environment)
        assert done.returncode == 0, done.stderr
        yield url.removesuffix("postgres")


@pytest.fixture
def used_backends(used_postgres):
    """As `backends`, but already migrated."""
    import psycopg

    name = f"copy_{uuid.uuid4().hex}"
    with psycopg.connect(used_postgres + "template1", autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE postgres")
    with redis() as redis_url:
        yield {"DATABASE_URL": used_postgres + name, "REDIS_URL": redis_url}


@pytest.fixture
def serve(request, tmp_path_factory):
    """`serve(*flags, command="serve", env=None, data_dir=None, seed=None)` gives a `Server` that is ready.

    `script` is a `scripts/run` to start it with. When the tests run on PostgreSQL and Redis, so does the server of a
    test that opens sockets, on new ones of its own. Only with `script` or `data_dir` is it a first start.
    """
    servers = []

    def start(*args, command="serve", env=None, data_dir=None, seed=None, script=None):
        environment = clean_environment(BURNCARD_ALLOWED_HOSTS=PLAIN_HOST, PYTHONUTF8="1") | (env or {})
        if os.environ.get("DATABASE_URL") and "open_socket" in request.fixturenames:
            environment = request.getfixturevalue("used_backends") | environment
        if seed is not None:
            environment["BURNCARD_TEST_SEED"] = str(seed)
        if data_dir is None:
            data_dir = tmp_path_factory.mktemp("data")
            unwanted = shutil.ignore_patterns("*.sqlite3*") if "DATABASE_URL" in environment else None
            if script is None:
                shutil.copytree(request.getfixturevalue("used_folder"), data_dir, ignore=unwanted, dirs_exist_ok=True)
        server = Server(command, args, environment, data_dir, script)
        servers.append(server)
        server.start()
        return server

    yield start
    for server in servers:
        server.kill()
