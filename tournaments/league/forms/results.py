"""The forms that change a tournament's result."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.errors import Refused
from accounts.fields import AmountField
from accounts.ledger import forms as ledger_forms
from accounts.ledger.money import unit_of
from accounts.words.phrases import phrase
from tournaments.models import Entry
from tournaments.services.corrections import Line, Result, check_places


class ReasonForm(ledger_forms.ReasonForm):
    def __init__(self, *args: Any, result: Result) -> None:
        super().__init__(*args)
        self.initial = {"seen": result.version}
        self.result = result


class CorrectionForm(ReasonForm):
    """A line for each player. With no prize typed, the prizes follow the places."""

    def __init__(self, *args: Any, result: Result) -> None:
        super().__init__(*args, result=result)
        unit, lines = unit_of(result.tournament.game), result.lines
        by_places = result.prizes_for({pk: line.place or 0 for pk, line in lines.items()})
        typed_before = by_places != {pk: line.prize for pk, line in lines.items()}
        for pk, line in lines.items():
            most_knockouts = max(result.entry_count - 1, line.knockouts)
            fields: dict[str, forms.Field] = {
                "place": forms.IntegerField(
                    label=pgettext_lazy("in a result", "Place"), min_value=1, max_value=len(lines), initial=line.place
                ),
                "knockouts": forms.IntegerField(
                    label=_("Knockouts"), required=False, min_value=0, max_value=most_knockouts, initial=line.knockouts
                ),
            }
            if result.pool:
                prize = line.prize if typed_before else None
                fields["prize"] = AmountField(label=_("Prize"), required=False, unit=unit, initial=prize)
            if result.bounty_pool:
                fields["bounties"] = AmountField(
                    label=_("Bounties"), required=False, unit=unit, initial=line.bounties_won
                )
            self.fields |= {f"{name}-{pk}": field for name, field in fields.items()}

    def rows(self) -> list[tuple[Entry, list[forms.BoundField]]]:
        def fields_of(entry: Entry) -> list[forms.BoundField]:
            names = (f"{name}-{entry.pk}" for name in ("place", "knockouts", "prize", "bounties"))
            return [self[name] for name in names if name in self.fields]

        return [(entry, fields_of(entry)) for entry in self.result.placed]

    def lines(self) -> dict[int, Line]:
        def column(name: str) -> dict[int, int]:
            return {pk: self.cleaned_data.get(f"{name}-{pk}") or 0 for pk in self.result.lines}

        places, knockouts, prizes, bounties = map(column, ("place", "knockouts", "prize", "bounties"))
        check_places(places.values())
        if not any(prizes.values()):
            prizes = self.result.prizes_for(places)
            if sum(prizes.values()) != self.result.pool:
                raise Refused(
                    phrase(
                        "places_against_deal", "These places do not fit the deal that was made, so type each prize."
                    ),
                    code="deal",
                )
        return {pk: Line(places[pk], knockouts[pk], prizes[pk], bounties[pk]) for pk in places}
