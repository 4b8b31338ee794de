"""Watches a running server's database, saves what it can of one that has gone, and tells the host."""

import logging
import os
import secrets
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db import Error, OperationalError, connection, transaction

from config import data
from config.backups import saving, schema
from config.commands import CommandError
from config.keeping import advice, aside, club
from config.sqlite.files import Files, guarded

EVERY_SECONDS = 1
RETRY_SECONDS = 10

emptied = False  # The database answers, but the club that it had is not in it.


@contextmanager
def watching() -> Iterator[None]:
    stop = threading.Event()
    started: Future[Files | None] = Future()
    thread = threading.Thread(target=_watch, args=[started, stop], name="watch", daemon=True)
    thread.start()
    files = started.result()
    try:
        yield
    finally:
        stop.set()
        thread.join()
    if files and files.lost:
        os._exit(1)  # Closing the last connection would fold our log into whatever has been copied over the file.


def _watch(started: "Future[Files | None]", stop: threading.Event) -> None:
    """On SQLite this thread's connection stays open, and so can still read a file that has been deleted."""
    try:
        files = _guard_files() if connection.vendor == "sqlite" else None
    except Exception as error:
        started.set_exception(error)
        return
    started.set_result(files)
    stopping = False
    while not stopping:
        stopping = stop.wait(EVERY_SECONDS)
        with suppress(Error):  # A database that is only away is the health check's business.
            if files:
                files.check()
            if not stopping:
                _look_for_club()
        if not files:
            connection.close()
        elif files.lost:
            logging.disable(logging.ERROR)  # Every timer and page now fails, which would bury what we have to say.
            _tell("Play has stopped: the club's database has been deleted, moved or overwritten.")
            _salvage(files, stop)
            stop.wait()
            return
    connection.close()


def _guard_files() -> Files:
    with connection.cursor() as cursor:
        with suppress(OperationalError):  # On a full disk the last run's stamp must do.
            cursor.execute(f"PRAGMA user_version = {secrets.randbits(31)}")
            cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
        [stamp] = cursor.execute("PRAGMA user_version").fetchone()
    database = Path(connection.settings_dict["NAME"])
    files = guarded[str(database)] = Files(database, stamp)
    files.check()
    return files


def _look_for_club() -> None:
    global emptied
    was_emptied, emptied = emptied, settings.CLUB_MARKER.exists() and not schema.has_club()
    if emptied and not was_emptied:
        logging.disable(logging.ERROR)
        _tell(f"Play has stopped: the club is no longer in its database.\n{_from_a_backup()}")
    elif was_emptied and not emptied:
        logging.disable(logging.NOTSET)


def _salvage(files: Files, stop: threading.Event) -> None:
    if files.overwritten:
        with suppress(OSError):  # SQLite would play them into the other file.
            aside.move(data.journals(Path(connection.settings_dict["NAME"])), "overwritten")
        _tell(_from_a_backup())
        return
    _tell("Do not stop Burncard yet. It still has the file open, and is saving a copy.")
    while True:
        try:
            path = _rescue()
        except (CommandError, OSError) as error:
            _tell(f"{error}\nIf the disk is full, make room. Burncard tries again every {RETRY_SECONDS} seconds.")
            if not stop.wait(RETRY_SECONDS):
                continue
        except Error:
            _tell(f"The file cannot be read. {_from_a_backup()}")
        else:
            restore = advice.command("restore", path, "--replace")
            _tell(f"All that was stored is rescued. Stop Burncard, run this, and then start it again:\n  {restore}")
        return


def _rescue() -> Path:
    with suppress(Error), transaction.atomic():  # Waits for a commit that was under way, and is itself refused.
        pass
    with suppress(Error), connection.cursor() as cursor:
        # Makes a file that was moved whole, and leaves no log to be played into one that took its place.
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    data.data_folder()  # The whole folder may have gone.
    club.mark_if_there()
    saving.save(path := aside.unused("rescued", ".zip"))
    return path


def _from_a_backup() -> str:
    return (
        "Stop Burncard, put your backup's name for FILE in this, and then start it again:\n"
        f"  {advice.command('restore', 'FILE', '--replace')}"
    )


def _tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
