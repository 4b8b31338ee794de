"""A host who reports a real-cards tournament through the services."""

import itertools
from dataclasses import replace

from accounts.ledger import sheets
from accounts.ledger.audit import findings as ledger_findings
from tournaments import audit
from tournaments.models import Extra, Tournament
from tournaments.room import editing, steps, undoing
from tournaments.services.field import Field

_keys = itertools.count()


class Host:
    def __init__(self, tournament, member):
        self.game_id, self.member = tournament.pk, member

    @property
    def field(self):
        return Field(Tournament.objects.get(pk=self.game_id))

    def entry(self, name):
        return next(entry for entry in self.field.entries.values() if entry.member.name == name)

    def tap(self, key=None, seen=None):
        return steps.Tap(self.game_id, self.member, key or f"tap-{next(_keys)}", seen)

    def look(self, **more):
        """A tap from a page that was drawn just now."""
        tournament = self.field.tournament
        seen, amended = (getattr(rows.last(), "pk", 0) for rows in (tournament.steps, tournament.amendments))
        return replace(self.tap(seen=seen), amended=amended, level=tournament.level_index, **more)

    def edit(self, step, name, *by, tap=None, **more):
        hunters = [self.entry(each).pk for each in by]
        editing.edit(tap or self.tap(), step_id=step.pk, entry_id=self.entry(name).pk, by=hunters, **more)

    def bust(self, name, *by):
        return steps.bust(self.tap(), entry_id=self.entry(name).pk, by=[self.entry(each).pk for each in by])

    def buy(self, name, kind="rebuy", anyway=False, **tap):
        return steps.buy(self.tap(**tap), entry_id=self.entry(name).pk, kind=kind, anyway=anyway)

    def undo(self, step):
        undoing.undo(game_id=self.game_id, by=self.member, step_id=step.pk)

    def of_each(self, attribute):
        found = {str(entry): getattr(entry, attribute) for entry in self.field.entries.values()}
        return {name: value for name, value in found.items() if value}

    def nets(self):
        field = self.field
        return {str(field.entries[member]): line.net for member, line in sheets.totals(field.tournament.game).items()}

    def findings(self):
        return [*audit.findings(), *ledger_findings()]


def rebuys(**terms):
    return [Extra(kind="rebuy", last_level=1, price=1000, chips=10_000, **terms)]
