"""Sheets and their readings, written short."""

from decimal import Decimal

from accounts.spreadsheets import read_sheets
from tournaments.rules.result_files import Answers, read_results


def reading(text, sheet="", **answers):
    """In `text`, a bar ends a row and a semicolon ends a cell."""
    ((_name, rows),) = read_sheets("sep=;\n" + text.replace("|", "\n"))
    return read_results(rows, sheet=sheet, answers=Answers(**answers))


def told(games):
    """Such as `2019-03-14 Ada 1 +20, Ben 2 -20 | 2019-03-21 ...`."""
    return " | ".join(f"{game.day} {', '.join(map(_player, game.players))}" for game in games)


def _player(player):
    net = "" if player.net is None else f"{Decimal(player.net) / 100:+f}"
    return " ".join(filter(None, (player.name, str(player.place or ""), net)))
