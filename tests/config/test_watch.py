"""The database goes from under a running server."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db import OperationalError, transaction
from django.db.utils import ConnectionHandler

from config import data
from config.sqlite.files import Files, guarded
from tests.config.commands import query, refused, works
from tests.support.services import wait_until
from tests.support.sockets import whose_turn

ON_SQLITE = {"DATABASE_URL": "", "REDIS_URL": ""}


def another_database(beside):
    other = beside.with_name("other")
    query(other, "CREATE TABLE things AS SELECT zeroblob(100000) AS thing")
    return other


LOSSES = {
    "deleted": lambda path: path.unlink(),
    "moved": lambda path: path.rename(path.with_name("moved")),
    "replaced": lambda path: another_database(path).replace(path),
    "copied over": lambda path: shutil.copyfile(another_database(path), path),
    "emptied": lambda path: os.truncate(path, 0),
    "cut short": lambda path: os.truncate(path, 4096),
    "log deleted": lambda path: Path(f"{path}-wal").unlink(),
    "folder deleted": lambda path: shutil.rmtree(path.parent),
}


@pytest.fixture
def database(tmp_path, django_db_blocker, monkeypatch):
    path = tmp_path / "db"
    options = {"init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF", "timeout": 20}
    handler = ConnectionHandler({"default": {"ENGINE": "config.sqlite", "NAME": path, "OPTIONS": options}})
    monkeypatch.setattr(transaction, "connections", handler)
    with django_db_blocker.unblock(), closing(handler["default"]) as connection:
        for sql in "CREATE TABLE taps (tap)", "PRAGMA user_version = 7", "PRAGMA wal_checkpoint":
            connection.cursor().execute(sql).fetchall()
        monkeypatch.setitem(guarded, str(path), Files(path, 7))
        connection.cursor().execute("INSERT INTO taps VALUES (1)")
        yield connection


@pytest.mark.parametrize("loss", LOSSES)
def test_nothing_is_committed_or_opened_once_the_file_is_not_the_database(database, loss):
    LOSSES[loss](database.settings_dict["NAME"])
    with pytest.raises(OperationalError, match="deleted, moved or overwritten"):
        database.cursor().execute("INSERT INTO taps VALUES (2)")
    with pytest.raises(OperationalError, match="deleted, moved or overwritten"), transaction.atomic():
        pass
    with pytest.raises(OperationalError, match="deleted, moved or overwritten"):
        database.copy().connect()


def test_growing_and_being_tidied_by_another_program_are_no_loss(database):
    with closing(sqlite3.connect(database.settings_dict["NAME"], isolation_level=None)) as other:
        for sql in "INSERT INTO taps VALUES (zeroblob(9000000))", "DELETE FROM taps", "VACUUM":
            other.executescript(f"{sql}; PRAGMA wal_checkpoint(TRUNCATE)")
            database.cursor().execute("INSERT INTO taps VALUES (2)")
    assert database.cursor().execute("SELECT tap FROM taps").fetchall() == [(2,), (2,)]


def test_with_the_folder_deleted_no_tap_is_acknowledged_and_the_hand_is_rescued(serve, open_socket):
    server = serve("--game", "cash", "--players", 2, "--fast", command="demo", env=ON_SQLITE)
    people = server.demo["players"]
    sockets = [open_socket(server, person) for person in people]
    assert whose_turn(sockets).check_or_call()["type"] == "ack"
    player = whose_turn(sockets)
    turn = player.state["hand"]["turn"]

    server.data_dir.rename(server.data_dir.with_suffix(".trash"))
    shutil.rmtree(server.data_dir.with_suffix(".trash"))

    assert player.act("fold")["code"] == "unavailable"
    assert server.get("/healthz").status == 503
    assert b"Tell your host" in server.get("/clubs/1/", Cookie=people[0]["cookie"]).body
    [command] = wait_until(lambda: [line for line in server.errors if "burncard restore" in line], "the rescue")
    assert server.stop() in (0, 1)
    assert "rescued-" in refused("serve", "--port", 0, "--data-dir", server.data_dir)
    works(*command.split()[1:])
    server.restart()
    player = whose_turn([open_socket(server, person) for person in people])
    assert player.state["hand"]["turn"] == turn
    assert player.act("fold")["type"] == "ack"


@pytest.mark.parametrize("loss", ["replaced", "copied over"])
def test_a_file_that_took_its_place_is_left_unharmed(serve, loss):
    server = serve()
    database = server.data_dir / data.DATABASE
    LOSSES[loss](database)
    theirs = database.read_bytes()
    wait_until(lambda: any("burncard restore" in line for line in server.errors), "the host to be told")
    server.stop()
    assert query(database, "SELECT name FROM sqlite_master") == [("things",)]
    assert database.read_bytes() == theirs
