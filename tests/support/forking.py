"""Python processes that start with our libraries already imported, which is half of what a start costs.

Each is forked from a process that has imported them and none of our code. It has its own environment, output, signals
and exit code. `python -m tests.support.forking FD` is that process.
"""

import atexit
import functools
import gc
import os
import runpy
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection, Pipe
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
READ_BY_PYTHON = ("PYTHON", "LANG", "LC_", "TZ")  # As it starts, which is too soon for a fork to change them.
# None of them may read Django's settings, start a thread or make an event loop.
LIBRARIES = """
    autobahn.twisted.websocket babel.dates babel.numbers celery.app.base celery.beat celery.worker
    celery.worker.consumer channels.generic.websocket channels.routing chardet daphne.http_protocol
    django.contrib.auth.hashers django.db.models.sql.compiler django.core.asgi django.core.management.commands.migrate
    django.db.backends.sqlite3.base django.db.migrations django.template.defaulttags
    django.views.generic environ filelock icalendar ifaddr kombu.transport.memory msgspec python_calamine redis segno
    servestatic.asgi twisted.internet.asyncioreactor twisted.internet.endpoints
""".split()  # noqa: SIM905


class Forked:
    """As much of `subprocess.Popen` as the tests use. `arguments` begin with -m or -c, and it runs in ROOT."""

    def __init__(self, arguments, env):
        origin = _origin(frozenset(pair for pair in env.items() if pair[0].startswith(READ_BY_PYTHON)))
        self._line, theirs = Pipe()
        (stdout, to_stdout), (stderr, to_stderr) = os.pipe(), os.pipe()
        with theirs:
            socket.send_fds(origin, [b"!"], [theirs.fileno(), to_stdout, to_stderr])
        os.close(to_stdout)
        os.close(to_stderr)
        self.stdout, self.stderr = (open(pipe, encoding="utf-8") for pipe in (stdout, stderr))  # noqa: PTH123, SIM115
        self._line.send((arguments, env))
        self.pid, self.returncode = self._line.recv(), None

    def poll(self):
        return self.wait() if self.returncode is None and self._line.poll() else self.returncode

    def wait(self):
        if self.returncode is None:
            self.returncode = self._line.recv()
            self._line.close()
        return self.returncode

    def send_signal(self, signum):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signum)


def start(*arguments, env):
    """Python, with its output in pipes. A script starts cold, and so does all else where forking is not safe."""
    arguments = [*map(str, arguments)]
    if sys.platform == "linux" and arguments[0] in ("-m", "-c"):
        return Forked(arguments, {name: str(value) for name, value in env.items()})
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen([sys.executable, *arguments], cwd=ROOT, env=env, **pipes)


def run(*arguments, env):
    """As `subprocess.run`, with its output as text."""
    process = start(*arguments, env=env)
    with process.stdout, process.stderr, ThreadPoolExecutor(1) as beside:
        try:
            errors = beside.submit(process.stderr.read)
            output, code = process.stdout.read(), process.wait()
        finally:
            process.send_signal(signal.SIGKILL)  # If the test has run out of time.
        return subprocess.CompletedProcess(arguments, code, output, errors.result())


@functools.cache
def _origin(variables):
    """The socket of a process to fork from, which ends when that closes."""
    ours, theirs = socket.socketpair()
    env = {name: value for name, value in os.environ.items() if not name.startswith((*READ_BY_PYTHON, "DJANGO_"))}
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-m", __name__, str(theirs.fileno())],
            cwd=ROOT,
            env=env | dict(variables),
            pass_fds=[theirs.fileno()],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,  # So that `sys.stdout` is set up for a pipe.
            stderr=subprocess.PIPE,
        )
    assert ours.recv(1), process.communicate()[1].decode()
    atexit.register(lambda: (ours.close(), process.communicate()))
    return ours


def _fork_on_request(requests):
    """Returns only in a new process, with what it is to run. One in between waits for its exit code."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    requests.send(b"!")
    while True:
        _, given, *_ = socket.recv_fds(requests, 1, 3)
        if not given:
            os._exit(0)
        if os.fork() == 0:
            break
        for descriptor in given:
            os.close(descriptor)

    requests.close()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    with Connection(given[0]) as line:
        arguments, env = line.recv()
        pid = os.fork()
        if pid == 0:
            os.dup2(given[1], 1)
            os.dup2(given[2], 2)
        os.close(given[1])
        os.close(given[2])
        if pid == 0:
            return arguments, env
        try:
            line.send(pid)
            line.send(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)


def _run(arguments, env):
    os.environ.clear()
    os.environ.update(env)
    how, what, *rest = arguments
    sys.argv = [how, *rest]
    if how == "-m":
        runpy.run_module(what, run_name="__main__", alter_sys=True)
    else:
        exec(what, {"__name__": "__main__"})


if __name__ == "__main__":
    for library in LIBRARIES:
        import_module(library)
    assert "twisted.internet.reactor" not in sys.modules
    gc.freeze()
    _run(*_fork_on_request(socket.socket(fileno=int(sys.argv[1]))))
