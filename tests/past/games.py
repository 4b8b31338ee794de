"""Past games, written shortly."""

from datetime import date

from accounts.ledger import reports
from accounts.roster.typing import members_named
from config.commands.audit import findings
from tournaments.league.days import noon_of
from tournaments.league.past.services import PastLine, record_past_game

DAY = date(2019, 3, 14)


def record(by, day=DAY, *, options=None, **players):
    """Each player is given as the keywords of their line."""
    members = members_named(actor=by, names=players)
    lines = [PastLine(member, **line) for member, line in zip(members, players.values(), strict=True)]
    game = record_past_game(by=by, started_at=noon_of(day), lines=lines, **(options or {}))
    assert not list(findings())
    return game


def nets(club):
    """Each member's results for money, as their own page has them."""
    members = club.members.on_record()
    found = {each.name: [row.net for row in reports.results_of(each, money=True)] for each in members}
    return {name: results for name, results in found.items() if results}
