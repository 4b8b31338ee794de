"""Running `burncard` beside a server, in a process of its own. In the server's, a backup would slow every tap."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path
from typing import Literal

from django.conf import settings

from accounts import own_command
from config.backups import saving
from config.commands import CommandError

logger = logging.getLogger(__name__)

Purpose = Literal["keeping", "download"]

LIMIT = timedelta(minutes=30)
# Exit codes. With the first, the reason is on standard output.
REFUSED, GAME_IS_ON = 3, 4


class Crashed(Exception):
    """The command ended without saying why. The log has its output."""


def save(path: Path, purpose: Purpose) -> None:
    """As `saving.save_checked`. Also raises Crashed."""
    run("backup", path, "--for-server", purpose, environment=of_this_club())


def of_this_club() -> dict[str, str]:
    """The server still knows the key if its file has been lost."""
    return os.environ | {"BURNCARD_DATA_DIR": str(settings.DATA_DIR), "SECRET_KEY": saving.key_in_use()}


def run(*words: str | Path, environment: Mapping[str, str], gives_way: bool = True) -> None:
    theirs, ours = os.pipe()  # See `end_with_the_server`.
    try:
        done = own_command.run(*words, environment=environment, limit=LIMIT, gives_way=gives_way, stdin=theirs)
    except subprocess.TimeoutExpired:
        logger.error("burncard %s took too long, and was ended.", words[0])
        raise Crashed from None
    finally:
        os.close(theirs)
        os.close(ours)
    if done.returncode == REFUSED:
        raise CommandError(done.stdout.strip())
    if done.returncode == GAME_IS_ON:
        raise saving.GameIsOn
    if done.returncode:
        logger.error("burncard %s ended with %s:\n%s", words[0], done.returncode, done.stderr.strip())
        raise Crashed


def give_way() -> None:
    """For the child: take only the time that the tables leave. On Windows it was started so."""
    if sys.platform != "win32":
        os.nice(10)


def end_with_the_server() -> None:
    """For the child. Its input closes when the server ends, however that ends."""

    def wait() -> None:
        os.read(0, 1)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
