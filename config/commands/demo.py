"""`burncard demo`: make a sample club and game, then serve."""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from config.commands import CommandError, serve
from tables.engine import HOLDEM, VARIANTS, Limit

MAX_PLAYERS = 1000
HOUSE_OPTIONS = ("show", "rabbit", "seven-deuce", "run-twice", "double-board")
IN_TOURNAMENTS = ("show", "rabbit")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    serve.add_arguments(parser)
    parser.add_argument("--game", choices=["tournament", "cash", "real-cards"], default="tournament")
    parser.add_argument("--variant", choices=list(VARIANTS), default=HOLDEM.name, help="default: holdem")
    parser.add_argument(
        "--limit", choices=[limit.value for limit in Limit], help="default: no-limit for holdem, or else pot-limit"
    )
    parser.add_argument("--house", type=_house, default=[], metavar="A,B", help=f"any of {', '.join(HOUSE_OPTIONS)}")
    parser.add_argument("--players", type=_between(0, MAX_PLAYERS), metavar="N", help="people (default: 1)")
    parser.add_argument("--bots", type=_between(0, MAX_PLAYERS), metavar="N", help="default: 5, or 0 with --players")
    parser.add_argument(
        "--table-size",
        type=_between(2, 10),
        default=9,
        action=_Given,
        metavar="N",
        help="default: 9, if the deck serves them",
    )
    parser.add_argument("--stack", type=_between(100, 100_000_000), default=10_000, metavar="N", help="default: 10000")
    parser.add_argument("--level-seconds", type=_between(1, 36_000), default=180, metavar="N", help="default: 180")
    parser.add_argument("--fast", action="store_true", help="no pauses for dealing")
    parser.add_argument("--notify", metavar="URL", help="an Apprise address that gets the club's messages")
    parser.add_argument("--json", action="store_true", help="print the links and cookies as one line of JSON")


class _Given(argparse.Action):
    """Tells a value that was typed from the same one by default."""

    def __call__(
        self, parser: object, namespace: argparse.Namespace, values: object, option_string: object = None
    ) -> None:
        setattr(namespace, self.dest, values)
        setattr(namespace, f"{self.dest}_given", True)


def _between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"give a number from {low} to {high}")
        return int(text)

    return number


def _house(text: str) -> list[str]:
    names = [name.strip() for name in text.split(",") if name.strip()]
    if unknown := [name for name in names if name not in HOUSE_OPTIONS]:
        raise argparse.ArgumentTypeError(f"{unknown[0]!r} is not one of {', '.join(HOUSE_OPTIONS)}")
    return names


def _check_house(args: argparse.Namespace) -> None:
    if args.house and args.game == "real-cards":
        raise CommandError("House options are for online games: leave out --house.")
    if args.game != "cash" and (for_cash := [name for name in args.house if name not in IN_TOURNAMENTS]):
        raise CommandError(f"{for_cash[0]} is for cash games: add --game cash.")
    # A host's form allows these too, so they are no error.
    if "seven-deuce" in args.house and args.variant != HOLDEM.name:
        print("seven-deuce will not come up: only Hold'em has the bounty.", file=sys.stderr)
    if "run-twice" in args.house and "double-board" in args.house:
        print("run-twice will not come up: a double board is never run twice.", file=sys.stderr)


def _fit_table(args: argparse.Namespace) -> None:
    double_board = "double-board" in args.house
    most = VARIANTS[args.variant].seats(2 if double_board else 1)
    if not getattr(args, "table_size_given", False):
        args.table_size = min(args.table_size, most)
    deck = f"The deck serves {most} seats in {args.variant}{' with a double board' if double_board else ''}"
    if args.table_size > most:
        raise CommandError(f"{deck}: lower --table-size.")
    if args.game == "cash" and (players := args.players + args.bots) > args.table_size:
        if args.table_size == most:
            raise CommandError(f"{deck}: lower --players or --bots.")
        raise CommandError(f"{players} players do not fit {args.table_size} seats: raise --table-size.")


def run(args: argparse.Namespace) -> int:
    if args.bots is None:
        args.bots = 5 if args.players is None else 0
    if args.players is None:
        args.players = 1
    if args.players + args.bots < 2:
        raise CommandError("A game needs at least two players: add --bots, or raise --players.")
    if args.players + args.bots > MAX_PLAYERS:
        raise CommandError(f"A demo takes up to {MAX_PLAYERS} players.")
    _check_house(args)
    _fit_table(args)
    guide: dict[str, Any] = {}

    def prepare() -> None:
        from config import demo

        guide.update(demo.make(args))

    with ExitStack() as stack:
        if args.data_dir is None:
            folder = tempfile.TemporaryDirectory(prefix="burncard-demo-", ignore_cleanup_errors=True)
            args.data_dir = Path(stack.enter_context(folder))
        return serve.serve(args, prepare=prepare, ready=lambda: print(json.dumps(guide) if args.json else _text(guide)))


def _text(guide: dict[str, Any]) -> str:
    lines = [f"The Burncard demo is running at {guide['url']}", ""]
    if "clock" in guide:
        lines += ["The clock, for a TV:", f"  {guide['clock']}"]
        lines += ["The host's remote:", f"  {guide['admin']['sign_in']}"]
    else:
        lines += [f"Play as {player['name']}:\n  {player['sign_in']}" for player in guide["players"]]
        lines += ["The table, for a TV:", f"  {guide['screen']}"]
        lines += ["Look around as the admin, in another browser:", f"  {guide['admin']['sign_in']}"]
    return "\n".join([*lines, "", "Press Ctrl-C to stop."])
