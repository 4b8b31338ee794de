"""`burncard hands`: work with hand history files. Checking them needs no database, so it does not load Django."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from functools import partial
from pathlib import Path

from config.commands import CommandError, _encoding
from tables.history.check import Verdict, check_file


def add_arguments(parser: ArgumentParser) -> None:
    commands = parser.add_subparsers(dest="hands_command", metavar="COMMAND", required=True)
    summary = "Replay hand histories through the rules engine."
    check = commands.add_parser("check", help=summary, description=summary)
    check.add_argument(
        "files", nargs="+", metavar="FILE", help="PHH, PokerStars text, Open Hand History or a Poker Now log"
    )
    check.add_argument("--json", action="store_true", help="print one line of JSON for each hand")
    _encoding.add_argument(check)

    summary = "Write the finished hands to standard output, oldest first."
    export = commands.add_parser("export", help=summary, description=summary)
    export.add_argument("--format", required=True, choices=("phh", "pokerstars", "ohh"))
    export.add_argument("--all-cards", action="store_true", help="with hidden cards, and without running games")
    export.add_argument("--reason", metavar="TEXT", help="why you need all cards; the players will see it")
    export.add_argument("--data-dir", type=Path, metavar="DIR", help="the folder that holds the club's data")


def run(args: Namespace) -> int:
    try:
        if args.hands_command == "export":
            return _export(args)
        return _check(args.files, as_json=args.json, encoding=args.encoding)
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Without this, Python would complain as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _export(args: Namespace) -> int:
    if args.all_cards and args.reason is None:
        raise CommandError("--all-cards needs --reason TEXT, which the games' players will see.")
    if args.reason is not None and not args.all_cards:
        raise CommandError("--reason goes with --all-cards: add that, or leave out both.")
    from config.commands._club_data import club_data

    with club_data(args.data_dir):
        from accounts.errors import Refused
        from tables.history.export import files, services

        try:
            hands = services.reveal_finished_games(reason=args.reason) if args.all_cards else services.public_hands()
        except Refused as refusal:
            raise CommandError(refusal.message) from None
        if args.all_cards and (running := services.running_games_with_hands()):
            _note(f"Games left out because they are still running: {running:,}.")
        empty = True
        for text in files.write_many(hands, files.FORMATS[args.format], on_left_out=_note):
            sys.stdout.buffer.write(text.encode())  # UTF-8, whatever the terminal's encoding.
            empty = False
    sys.stdout.flush()
    if empty:
        _note("There are no hands to export.")
    return 0


def _note(line: str) -> None:
    print(line, file=sys.stderr)


def _check(files: list[str], *, as_json: bool, encoding: str | None) -> int:
    _encoding.check(encoding)
    statuses: Counter[str] = Counter()
    passed = True
    for file in files:
        say_how = partial(_note, _printable(_encoding.IN_DOUBT.format(file=file)))
        for verdict in check_file(Path(file), encoding=encoding, on_doubt=say_how):
            statuses[verdict.status] += 1
            passed = passed and verdict.passed
            if as_json:
                print(json.dumps({"file": file, **verdict.to_json()}))
            elif verdict.status != "ok":
                print(_printable(_describe(file, verdict)))
    if not as_json:
        counts = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
        print(f"Checked {statuses.total():,}: {counts}.")
    sys.stdout.flush()
    return 0 if passed else 1


def _describe(file: str, verdict: Verdict) -> str:
    place = file if verdict.hand is None else f"{file}, hand {verdict.hand}"
    detail = verdict.message
    if turn := verdict.to_act:
        detail = f"player {turn['player']} to act, " + (f"call to {turn['call_to']}" if turn["call_to"] else "no bet")
        if "min_raise_to" in turn:
            least, most = turn["min_raise_to"], turn["max_raise_to"]
            detail += f", raise to {least}" if least == most else f", raise to between {least} and {most}"
    return f"{place}: {verdict.status}: {detail}" + (" (amounts in cents)" if verdict.in_cents else "")


def _printable(line: str) -> str:
    """A file's words must neither drive the terminal nor fail in its encoding."""
    encoding = sys.stdout.encoding or "utf-8"
    visible = "".join(character if character.isprintable() else ascii(character)[1:-1] for character in line)
    return visible.encode(encoding, errors="backslashreplace").decode(encoding)
