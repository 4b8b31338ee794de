"""`burncard structure check`: how a blind structure is read. It needs no database, so it does not load Django."""

import json
from argparse import ArgumentParser, Namespace

from config.commands import _checking
from tables.engine import AnteKind
from tournaments.rules.structure_files import Reading, read_structure

_PAYERS = {AnteKind.BIG_BLIND: "the big blind, for the table", AnteKind.EACH: "every player"}


def add_arguments(parser: ArgumentParser) -> None:
    _checking.add_arguments(parser, "Print how a blind structure is read.", as_json="print the levels as a JSON list")


def run(args: Namespace) -> int:
    reading = _checking.read_file(args, read_structure)
    print(json.dumps([line.to_json() for line in reading.lines]) if args.json else _table(reading))
    _checking.print_notes(reading.notes)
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
