"""`burncard structure check`: how a blind structure is read. It needs no database, so it does not load Django."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from accounts.spreadsheets import MAX_BYTES, Unreadable, text_of
from accounts.spreadsheets.decoding import Undecodable
from config.commands import CommandError, _encoding
from tables.engine import AnteKind
from tournaments.rules.structure_files import Reading, read_structure

_PAYERS = {AnteKind.BIG_BLIND: "the big blind, for the table", AnteKind.EACH: "every player"}


def add_arguments(parser: ArgumentParser) -> None:
    commands = parser.add_subparsers(dest="structure_command", metavar="COMMAND", required=True)
    summary = "Print how a blind structure is read."
    check = commands.add_parser("check", help=summary, description=summary)
    check.add_argument("file", metavar="FILE", help="a .csv, .txt or .xlsx file")
    check.add_argument("--json", action="store_true", help="print the levels as a JSON list")
    _encoding.add_argument(check)


def run(args: Namespace) -> int:
    _encoding.check(args.encoding)
    try:
        with Path(args.file).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        decoded = text_of(content, args.encoding)
        if decoded and decoded.in_doubt:
            print(_printable(_encoding.IN_DOUBT.format(file=args.file)), file=sys.stderr)
        reading = read_structure(decoded.text if decoded else content)
    except OSError as error:
        raise CommandError(f"Cannot open {args.file}: {error.strerror}.") from None
    except Undecodable as error:
        raise CommandError(f"{error} {_encoding.ADVICE}") from None
    except Unreadable as error:
        raise CommandError(_printable(str(error))) from None
    print(json.dumps([line.to_json() for line in reading.lines]) if args.json else _table(reading))
    for note in reading.notes:
        print(_printable(note), file=sys.stderr)
    return 0


def _table(reading: Reading) -> str:
    rows = [("Level", "Small", "Big", "Ante", "Minutes")]
    for number, line in reading.numbered():
        blinds = (str(number), f"{line.small_blind:,}", f"{line.big_blind:,}", f"{line.ante:,}")
        rows.append((*(("Break", "", "", "") if line.is_break else blinds), str(line.minutes or "?")))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.rjust, row, widths)) for row in rows]
    if reading.ante_kind:
        lines.append(f"The ante seems to be paid by {_PAYERS[reading.ante_kind]}.")
    if reading.lacks_minutes:
        lines.append("An import will ask for the minutes that are missing.")
    return "\n".join(lines)


def _printable(text: str) -> str:
    """A file's words must not drive the terminal."""
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)
