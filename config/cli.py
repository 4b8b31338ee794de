"""The `burncard` command. Each subcommand is a module in config/commands/, imported only when it is named."""

import argparse
import errno
import sys
from collections.abc import Sequence
from importlib import import_module

from accounts.faces.limits import FLAG as PHOTO_FLAG
from config.commands import CommandError
from config.reach import keeper

COMMANDS = {
    "serve": "Run the club: pages, tables and timers.",
    "demo": "Make a sample club and game, and serve it.",
    "hands": "Check or export hand histories.",
    "structure": "Check how a blind structure is read.",
    "roster": "Check how a list of names is read.",
    "results": "Check how past results are read.",
    "audit": "Check that every stored hand and the ledger add up.",
    "backup": "Save everything to one file, also while games run.",
    "restore": "Put a backup back.",
    "start-afresh": "Let a folder whose club is lost or damaged begin a new one, keeping what is left.",
    "mend-key": "Replace a lost secret key, and leave the club as it is.",
    "sign-in": "Make a sign-in link for an admin who is locked out.",
}
IMPORT_FLAG = "--carry-on-import"  # The server's own, for `config/importing.py`.
LUCK_FLAG = "--weigh-all-ins"  # The same, for `config/luck.py`.
CHANCES_FLAG = "--count-chances"  # The same, for `config/chances.py`.
DISK_TROUBLE: dict[int | None, str] = {
    **dict.fromkeys([errno.ENOSPC, errno.EDQUOT, errno.EFBIG], "make room on the disk, and run this again"),
    **dict.fromkeys([errno.EACCES, errno.EROFS], "run this as the account that owns it, on a disk that can be written"),
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if words[:1] == [keeper.FLAG]:
        return keeper.keep(words[1:])
    try:
        if words[:1] == [IMPORT_FLAG]:
            return int(import_module("config.importing").work(int(words[1])))
        if words[:1] == [LUCK_FLAG]:
            return int(import_module("config.luck").work(int(words[1])))
        if words[:1] == [CHANCES_FLAG]:
            return int(import_module("config.chances").work())
        if words[:1] == [PHOTO_FLAG]:
            return int(import_module("accounts.faces.developing").work())
        return _run(words) if words else int(import_module("config.commands.start").run())
    except CommandError as error:
        print(error, file=sys.stderr)
        return 1
    except OSError as error:
        if error.errno not in DISK_TROUBLE:
            raise
        print(
            f"Cannot use {error.filename or 'the disk'} ({error.strerror}): {DISK_TROUBLE[error.errno]}.",
            file=sys.stderr,
        )
        return 1
    except KeyboardInterrupt:
        return 130


def _run(words: list[str]) -> int:
    about = "A self-hosted Texas Hold'em club. With no command, it starts the club and opens it in your browser."
    parser = argparse.ArgumentParser(prog="burncard", description=about)
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if words[:1] == [name]:
            command = import_module(f"config.commands.{name.replace('-', '_')}")
            command.add_arguments(subparser)
    args = parser.parse_args(words)
    return int(command.run(args))
