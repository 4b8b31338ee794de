"""What the commands that show how a table or a list is read have in common."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from accounts.spreadsheets import Unreadable, text_of
from accounts.spreadsheets.decoding import Undecodable
from accounts.spreadsheets.rows import ONE_TABLE, Limits
from config.commands import CommandError, _encoding

_Read = TypeVar("_Read")


def add_arguments(parser: ArgumentParser, summary: str, *, as_json: str) -> ArgumentParser:
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    check = commands.add_parser("check", help=summary, description=summary)
    check.add_argument("file", metavar="FILE", help="a .csv, .txt or .xlsx file")
    check.add_argument("--json", action="store_true", help=as_json)
    _encoding.add_argument(check)
    return check


def read_file(args: Namespace, reader: Callable[[bytes | str], _Read], limits: Limits = ONE_TABLE) -> _Read:
    """The reader gets text, or a workbook's bytes."""
    _encoding.check(args.encoding)
    try:
        with Path(args.file).open("rb") as file:
            content = file.read(limits.size + 1)
        decoded = text_of(content, args.encoding, limits)
        if decoded and decoded.in_doubt:
            print_notes([_encoding.IN_DOUBT.format(file=args.file)])
        return reader(decoded.text if decoded else content)
    except OSError as error:
        raise CommandError(f"Cannot open {args.file}: {error.strerror}.") from None
    except Undecodable as error:
        raise CommandError(f"{error} {_encoding.ADVICE}") from None
    except Unreadable as error:
        raise CommandError(printable(str(error))) from None


def print_text(text: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"  # A pipe on Windows cannot take every letter.
    print(text.encode(encoding, "backslashreplace").decode(encoding))


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(printable(note), file=sys.stderr)


def printable(text: str) -> str:
    """A file's words must not drive the terminal."""
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)
