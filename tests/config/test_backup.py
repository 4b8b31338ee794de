"""`burncard backup` and `restore`, as real processes. Starting one is slow, so one club makes a long journey."""

import json
import sqlite3
import stat
from contextlib import closing
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from uuid import UUID
from zipfile import ZipFile

import msgspec
import pytest
from django.db import connection, models

from config.backups import archive, rows, saving, schema
from config.cli import main
from config.commands import CommandError
from tests.config.commands import run
from tests.support.sockets import whose_turn


def burncard(*args, code=0, env=None):
    done = run(*args, env=env)
    assert done.returncode == code, done.stderr
    assert len(done.stderr.splitlines()) == code, done.stderr
    return done.stdout + done.stderr


def change_database(folder, script):
    with closing(sqlite3.connect(folder / "burncard.sqlite3")) as database:
        database.executescript(script)


def our_rows(path):
    """Django fills its own two catalogues after migrating."""
    with archive.reading(path) as backup:
        tables = backup.manifest.tables.keys() - {"auth_permission", "django_content_type"}
        return {table: sorted(map(str, backup.rows(table))) for table in tables}


def write_small_backup(path, **changes):
    fields = {"format": 1, "made_at": datetime.now(UTC), "secret_key": "k", "migrations": [], "tables": {}}
    with archive.writing(path, archive.Manifest(**fields | changes)) as backup:
        backup.add("things", ["id"], ([number] for number in range(50)))
    return path


def test_a_backup_plays_on_from_mid_hand_with_the_same_cookies_on_either_database(
    serve, open_socket, backends, tmp_path
):
    import psycopg

    first = serve("--game", "cash", "--players", 2, "--fast", command="demo")
    people = first.demo["players"]
    sockets = [open_socket(first, person) for person in people]
    whose_turn(sockets).check_or_call()
    whose_turn(sockets)
    cards, turn = [socket.state["you"]["cards"] for socket in sockets], sockets[0].state["hand"]["turn"]

    def plays_on(server):
        assert server.get("/healthz").status == 200
        sockets = [open_socket(server, person) for person in people]
        player = whose_turn(sockets)
        assert ([each.state["you"]["cards"] for each in sockets], player.state["hand"]["turn"]) == (cards, turn)
        assert player.act("fold")["type"] == "ack"
        player.until_state(lambda state: state["hand"]["number"] == 2)

    file, laptop, rented = tmp_path / "club.zip", tmp_path / "laptop", tmp_path / "rented"
    burncard("backup", file, "--data-dir", first.data_dir)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "already running" in burncard("restore", file, "--replace", "--data-dir", first.data_dir, code=1)
    first.kill()
    assert "--replace" in burncard("restore", file, "--data-dir", first.data_dir, code=1)

    # Over a ruined database, which is kept.
    laptop.mkdir()
    (laptop / "burncard.sqlite3").write_text("ruined " * 100)
    burncard("restore", file, "--replace", "--data-dir", laptop)
    assert [path.read_text() for path in laptop.glob("backups/*/burncard.sqlite3")] == ["ruined " * 100]

    # As an older version would have left it, so that starting is an upgrade.
    change_database(laptop, "DELETE FROM django_migrations WHERE name = '0012_alter_user_first_name_max_length'")
    second = serve(data_dir=laptop)
    plays_on(second)
    second.kill()
    [older] = laptop.glob("backups/before-upgrade-*.zip")
    assert our_rows(older) == our_rows(file)

    burncard("restore", older, "--data-dir", rented, env=backends)
    burncard("restore", file, "--replace", "--data-dir", rented, env=backends)
    [from_postgresql] = rented.glob("backups/before-restore-*.zip")
    assert our_rows(from_postgresql) == our_rows(file)
    third = serve(data_dir=rented, env=backends)
    plays_on(third)
    assert "running" in burncard("restore", file, "--replace", "--data-dir", rented, env=backends, code=1)
    with psycopg.connect(backends["DATABASE_URL"]) as database, pytest.raises(psycopg.Error, match="append-only"):
        database.execute("DELETE FROM accounts_transfer")

    change_database(laptop, "INSERT INTO django_migrations VALUES (NULL, 'tables', '9999_later', '2040-01-01')")
    assert "newer version" in burncard("serve", "--port", 0, "--data-dir", laptop, code=1)


def test_a_wrong_byte_or_a_lost_end_does_not_get_past_the_reader(tmp_path):
    path = write_small_backup(tmp_path / "club.zip")
    whole, expected = path.read_bytes(), our_rows(path)
    refused = 0
    for at in range(0, len(whole), 3):
        for spoiled in whole[:at], whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :]:
            path.write_bytes(spoiled)
            try:
                assert our_rows(path) == expected  # Some bytes, such as dates, mean nothing to us.
            except CommandError:
                refused += 1
    assert refused > len(whole) / 2


def test_a_damaged_or_newer_file_is_refused_before_a_folder_is_made(tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("Bring crisps")
    with ZipFile(tmp_path / "later.zip", "w") as file:
        file.writestr(archive.MANIFEST, json.dumps({"format": archive.FORMAT + 1}))

    for name, words in ("notes.txt", "damaged"), ("later.zip", "newer version"), ("absent.zip", "Cannot read"):
        assert main(["restore", str(tmp_path / name), "--data-dir", str(tmp_path / "club")]) == 1
        assert words in capsys.readouterr().err
    assert not (tmp_path / "club").exists()


def test_a_backup_with_an_unknown_migration_is_from_a_newer_version(tmp_path):
    path = write_small_backup(tmp_path / "club.zip", migrations=[("tables", "9999_later")])
    assert "newer version" in burncard("restore", path, "--data-dir", tmp_path, code=1)
    assert not (tmp_path / "burncard.sqlite3").exists()


def test_a_backup_replaces_no_other_kind_of_file(tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("Bring crisps")
    assert main(["backup", str(tmp_path / "notes.txt")]) == 1
    assert "not a Burncard backup" in capsys.readouterr().err


def test_a_backup_that_fails_leaves_the_last_one_whole(transactional_db, tmp_path, monkeypatch):
    path = write_small_backup(tmp_path / "club.zip")
    before = path.read_bytes()

    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(archive.Archive, "add", full)
    with pytest.raises(CommandError, match="No space"):
        saving.save(path)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [before]


def test_every_kind_of_column_comes_back_as_it_was(db):
    """A new kind of field needs a sample here, and perhaps a rule in config/backups/rows.py."""
    samples = {
        models.DateTimeField: datetime(2030, 1, 4, 19, 0, 0, 123456, tzinfo=UTC),
        models.DateField: date(2030, 1, 4),
        models.TimeField: time(19, 30),
        models.DurationField: timedelta(days=1, microseconds=1),
        models.DecimalField: Decimal("1"),
        models.GenericIPAddressField: "::1",
        models.FloatField: 0.1 + 0.2,
        models.BooleanField: True,
        models.IntegerField: 7,
        models.BinaryField: bytes(range(256)),
        models.UUIDField: UUID(int=7),
        models.CharField: 'Zoë\n"♠"',
        models.TextField: 'Zoë\n"♠"',
    }
    for model in schema.models_after(schema.applied()).values():
        for field in model._meta.local_concrete_fields:
            if not field.is_relation and not isinstance(field, models.JSONField):
                value = next(value for kind, value in samples.items() if isinstance(field, kind))
                back = rows.stored(field, json.loads(msgspec.json.encode(value)), connection)
                assert back == field.get_db_prep_save(value, connection), field
