"""`burncard roster check`: how a list of names is read. It needs no database, so it does not load Django."""

import json
from argparse import ArgumentParser, Namespace

from accounts.errors import Refused
from accounts.names import clean_name, fold
from accounts.roster.reading import Roster, read_roster
from accounts.spreadsheets import read
from config.commands import CommandError, _checking


def add_arguments(parser: ArgumentParser) -> None:
    _checking.add_arguments(parser, "Print how a roster is read.", as_json="print the names as a JSON list")


def run(args: Namespace) -> int:
    roster = _checking.read_file(args, lambda content: read_roster(read(content)))
    names, left_out = _people(roster)
    _checking.print_notes([*roster.notes, *left_out])
    if not names:
        raise CommandError("None of its names can be used.")
    _checking.print_text(json.dumps(names) if args.json else "\n".join(names))
    return 0


def _people(roster: Roster) -> tuple[list[str], list[str]]:
    """Those whom an import would add to an empty club, and why it would leave out each other row."""
    names: dict[str, tuple[int, str]] = {}
    left_out = []
    for row, written in roster.names:
        try:
            name = clean_name(written)
        except Refused as refusal:
            left_out.append(f"Row {row} is left out. {refusal.message if written else 'It has no name.'}")
            continue
        if fold(name) in names:
            left_out.append(f"Row {row} is a duplicate: {name} is also in row {names[fold(name)][0]}.")
        names.setdefault(fold(name), (row, name))
    return [name for _, name in names.values()], left_out
