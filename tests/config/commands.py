"""Running `burncard` on a data folder, as a host does."""

import sqlite3
from contextlib import closing

from tests.support import forking
from tests.support.server import LAUNCH, clean_environment


def run(*args, env=None, program=LAUNCH):
    """`program` is what comes between `python` and `args`."""
    return forking.run(*program, *args, env=clean_environment(**env or {}))


def works(*args, env=None):
    done = run(*args, env=env)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def refused(*args, env=None):
    done = run(*args, env=env)
    assert (done.returncode, done.stdout) == (1, ""), done.stderr
    assert "Traceback" not in done.stderr
    return done.stderr


def query(database, sql):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()
