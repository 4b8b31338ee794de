"""What record.py runs inside a release. It is written as tests, to have that release's fixtures.

backup.zip          from the release's `burncard backup`
data-folder.zip     its SQLite database and secret key
postgresql.sql.gz   its PostgreSQL database
facts.json          what it reads in that club (facts.py)
night.json          who is signed in, and where the unfinished games stand (club.py)
surface.json        what it offers to other programs (surface.py)
"""

import gzip
import json
import os
import shutil
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.conf import global_settings
from django.db import connection
from django.utils import timezone

from accounts import clock as club_clock
from tests.support.people import FakeClock
from tests.support.server import ROOT, clean_environment
from tests.support.services import postgres
from tests.upgrade import club, frames, surface

TARGET = Path(os.environ["BURNCARD_TEST_RECORD_TO"])
# All that the club holds has expired since, so a test that leans on today's date fails at once, and not years later.
LONG_AGO = datetime(2020, 1, 3, 19, 0, tzinfo=UTC)


@pytest.fixture
def clock(monkeypatch):
    fake = FakeClock(LONG_AGO)
    monkeypatch.setattr(timezone, "now", fake.now)
    with club_clock.use(fake.now):
        yield fake


@pytest.fixture(autouse=True)
def only_the_release_is_imported():
    """The environment has an editable install of the working copy too."""
    yield
    ours = [module for name, module in sys.modules.items() if name.partition(".")[0] in surface.PACKAGES]
    assert Path(os.environ["PYTHONPATH"]) == ROOT
    assert {module.__name__ for module in ours if not Path(module.__file__).is_relative_to(ROOT)} == set()
    assert python("-c", "import config; print(config.__file__)").strip() == str(ROOT / "config/__init__.py")


def python(*args, **env):
    command = [sys.executable, *map(str, args)]
    return subprocess.check_output(command, cwd=ROOT, env=clean_environment(**env), encoding="utf-8")


def keep(name, value):
    (TARGET / name).write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def test_the_surface(request):
    sections = surface.gather(frames.sent(request.getfixturevalue), with_imported=False)
    lines = (f"{json.dumps(f'{part}: {name}')}: {json.dumps(terms)}" for part, name, terms in surface.flat(sections))
    (TARGET / "surface.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def test_the_club(transactional_db, clock, settings, request, tmp_path):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    keep("night.json", club.make(request.getfixturevalue))

    folder, backup = tmp_path / "club", TARGET / "backup.zip"
    folder.mkdir()
    shutil.copy(settings.DATA_DIR / "secret-key", folder)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(folder / "burncard.sqlite3")])
    python("-m", "config", "audit", "--data-dir", folder)
    python("-m", "config", "backup", backup, "--data-dir", folder)
    keep("facts.json", json.loads(python("-m", "tests.upgrade.facts", folder)))
    with ZipFile(TARGET / "data-folder.zip", "w", ZIP_DEFLATED) as file:
        for name in "burncard.sqlite3", "secret-key":
            file.write(folder / name, name)

    with postgres() as url:
        python("-m", "config", "restore", backup, "--data-dir", tmp_path / "rented", DATABASE_URL=url)
        dump = subprocess.check_output(["pg_dump", "--inserts", "--no-owner", "--no-privileges", url])
    plain_sql = (line for line in dump.splitlines(keepends=True) if not line.startswith(b"\\"))
    (TARGET / "postgresql.sql.gz").write_bytes(gzip.compress(b"".join(plain_sql)))
