"""What some tests need from outside Python: PostgreSQL, Redis and other people's hand histories."""

import os
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from scripts.drills import backends as throwaway
from scripts.drills.processes import free_port as free_port


def wait_until(condition, what="the condition", timeout=30):
    """Poll until `condition()` is truthy, and return it. A costly one, as a browser's is, is asked less often."""
    deadline = time.monotonic() + timeout
    while True:
        asked_at = time.monotonic()
        if result := condition():
            return result
        if asked_at > deadline:
            pytest.fail(f"Gave up waiting for {what} after {timeout} s")
        time.sleep(min(max(0.02, 3 * (time.monotonic() - asked_at)), 0.2))


@contextmanager
def _url_of(backend):
    try:
        with backend() as running:
            yield running.url
    except throwaway.NotInstalled as missing:
        pytest.skip(str(missing))


def postgres():
    return _url_of(throwaway.postgres)


def redis():
    return _url_of(throwaway.redis)


@pytest.fixture
def backends():
    """The environment for a new, empty PostgreSQL and Redis on loopback."""
    with redis() as redis_url, postgres() as database_url:
        yield {"DATABASE_URL": database_url, "REDIS_URL": redis_url}


@pytest.fixture(scope="session")
def hands_dir():
    """The folder of real hand histories, which are not ours to publish."""
    folder = os.environ.get("BURNCARD_TEST_HANDS")
    if not folder or not Path(folder).is_dir():
        pytest.skip("Needs real hand histories: set BURNCARD_TEST_HANDS to their folder (see docs/development.md).")
    return Path(folder).resolve()
