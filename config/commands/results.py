"""`burncard results check`: how past results are read. It needs no database, so it does not load Django."""

import json
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator, Sequence
from decimal import Decimal

from accounts.spreadsheets import ARCHIVE, read_sheets
from config.commands import CommandError, _checking
from tournaments.rules.result_files import ROLES, Answers, GameResult, Reading, read_together
from tournaments.rules.result_files.shapes import column_name

_ADVICE = {"day_first": "Say which, with --day-first or --month-first.", "year": "Give it, as in --year 2019."}


def add_arguments(parser: ArgumentParser) -> None:
    check = _checking.add_arguments(
        parser, "Print how past results are read.", as_json="print the games as a JSON list"
    )
    order = check.add_mutually_exclusive_group()
    order.add_argument("--day-first", action="store_const", const=True, help="03/04 is 3 April")
    order.add_argument("--month-first", action="store_const", const=False, dest="day_first", help="03/04 is 4 March")
    check.add_argument("--year", type=_year, help="the year of dates that have none")
    check.add_argument("--sheet", metavar="NAME", help="read only this sheet of a workbook")
    check.add_argument(
        "--column",
        type=_columns,
        action="append",
        default=[],
        metavar="C=ROLE",
        help=f"say what a column holds, as in C=place or B-F=player_net. The roles: {', '.join(ROLES)}",
    )


def run(args: Namespace) -> int:
    sheets = _checking.read_file(args, read_sheets, ARCHIVE)
    if args.sheet is not None:
        names = ", ".join(name for name, _rows in sheets if name) or "none"
        if not (sheets := [sheet for sheet in sheets if sheet[0].casefold() == args.sheet.casefold()]):
            raise CommandError(_checking.printable(f"No sheet is called {args.sheet}. Its sheets: {names}."))
    answers = Answers(args.day_first, args.year, {index: role for told in args.column for index, role in told.items()})
    readings = read_together(sheets, [answers] * len(sheets))
    labels = [f"Sheet “{name}”: " if len(sheets) > 1 else "" for name, _rows in sheets]
    games = sorted((game for reading in readings for game in reading.games), key=lambda game: game.day)
    faults = [(label, each) for label, each in zip(labels, readings, strict=True) if each.fault]
    if refused := [fault for fault in faults if not fault[1].is_aside] or ([] if games else faults):
        raise CommandError(_refusal(*refused[0]))
    for label, reading in zip(labels, readings, strict=True):
        notes = ["It has no games, and is left out."] if reading.fault else reading.notes
        _checking.print_notes(label + note for note in notes)
    _checking.print_text(json.dumps(list(map(_to_json, games))) if args.json else "\n".join(_lines(games)))
    return 0


def _year(text: str) -> int:
    if not re.fullmatch(r"(19|20)[0-9]{2}", text):
        raise ArgumentTypeError("write a year in full, such as 2019")
    return int(text)


def _columns(text: str) -> dict[int, str]:
    found = re.fullmatch(r"([a-z]{1,3})(?:-([a-z]{1,3}))?=(\w+)", text.lower())
    if not found or found[3] not in ROLES:
        raise ArgumentTypeError(f"write a column's letter and a role, such as C=place. The roles: {', '.join(ROLES)}")
    first, last = sorted(_index(letters) for letters in (found[1], found[2] or found[1]))
    return dict.fromkeys(range(first, last + 1), found[3])


def _index(letters: str) -> int:
    return sum((ord(letter) - ord("a") + 1) * 26**power for power, letter in enumerate(reversed(letters))) - 1


def _refusal(label: str, reading: Reading) -> str:
    fault = _checking.printable(f"{label}{reading.fault}")
    if reading.asks:
        return f"{fault} {_ADVICE[reading.asks]}"
    roles = " ".join(f"{column_name(column.index)}={column.role}" for column in reading.columns[:12])
    more = " …" if len(reading.columns) > 12 else ""
    return f"{fault}\nIts columns were read as {roles}{more}. To change one, use --column."


def _to_json(game: GameResult) -> dict[str, object]:
    players = [{"name": player.name, "place": player.place, "net": player.net} for player in game.players]
    return {"date": game.day.isoformat(), "players": players}


def _lines(games: Sequence[GameResult]) -> Iterator[str]:
    for game in games:
        yield _checking.printable(f"{game.day} {game.title}".strip())
        for player in game.players:
            net = "" if player.net is None else f"{Decimal(player.net).scaleb(-2):+,f}"
            points = "" if player.points is None else f"points: {Decimal(player.points) / 100:f}"
            knockouts = f"knockouts: {player.knockouts}" if player.knockouts else ""
            name = _checking.printable(player.name)
            more = "  ".join(filter(None, (points, knockouts)))
            yield f"{player.place or '':>4}  {name:<24} {net:>10}  {more}".rstrip()
