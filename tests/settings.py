"""The real settings, with a throwaway data folder and quick passwords."""

import atexit
import os
import shutil
import tempfile
from contextlib import ExitStack

for name in [name for name in os.environ if name.startswith("BURNCARD_") and not name.startswith("BURNCARD_TEST_")]:
    del os.environ[name]
os.environ["BURNCARD_DATA_DIR"] = tempfile.mkdtemp(prefix="burncard-test-")
os.environ["BURNCARD_TIME_ZONE"] = "UTC"
atexit.register(shutil.rmtree, os.environ["BURNCARD_DATA_DIR"], ignore_errors=True)

if os.environ.get("BURNCARD_TEST_BACKENDS"):
    from scripts.drills import backends

    # Each worker of the test run has its own, or they would hear each other through Redis.
    _running = ExitStack()
    atexit.register(_running.close)
    os.environ["DATABASE_URL"] = _running.enter_context(backends.postgres()).url
    os.environ["REDIS_URL"] = _running.enter_context(backends.redis()).url

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES, MIDDLEWARE  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Only real servers are asked for static files. Each test client would list them all, and each of its requests would
# need a thread and an event loop, since this middleware is the only one that must be awaited.
MIDDLEWARE = [name for name in MIDDLEWARE if name != "servestatic.middleware.ServeStaticMiddleware"]

if DATABASES["default"]["ENGINE"] == "config.sqlite":
    # A file, so that threads share it as they do in the server.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
