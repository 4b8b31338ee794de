"""What a host types: names, and chip counts."""

from collections.abc import Collection, Sequence

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.fields import ChipsField
from accounts.ledger.money import Currency
from accounts.roster.typing import NamesField
from accounts.words.numbers import format_number
from tournaments.forms.deal import DealForm
from tournaments.models import Entry

_LARGEST_COUNT = 10**12


class PlayersForm(forms.Form):
    names = NamesField(label=_("Players' names"))


class NewcomerForm(forms.Form):
    name = NamesField(label=_("Someone new"), help_text="", widget=forms.TextInput({"autocomplete": "off"}))

    def clean_name(self) -> str:
        names: list[str] = self.cleaned_data["name"]
        if len(names) != 1:
            raise forms.ValidationError(_("Enter one name at a time."))
        return names[0]


class CountedDealForm(DealForm):
    def __init__(
        self,
        data: QueryDict | None,
        *,
        players: Sequence[Entry],
        unit: Currency | None,
        recount: Collection[Entry] = (),
    ) -> None:
        """Those to `recount` have had their stacks change since the counts were typed, which are then left out."""
        if data:
            data = data.copy()
            for entry in recount:
                data.pop(f"chips-{entry.member_id}", None)
        super().__init__(data, players=sorted(players, key=lambda entry: entry.chair or (0, 0)), unit=unit)
        errors = {
            "min_value": _("Enter at least 1 chip. If they have none, record their bust first."),
            "max_value": _("A count can be at most {most}.").format(most=format_number(_LARGEST_COUNT)),
        }
        for entry in self.players:
            again = {"required": _("This stack has changed. Count it again.")} if entry in recount else {}
            self.fields[f"chips-{entry.member_id}"] = ChipsField(
                label=str(entry), min_value=1, max_value=_LARGEST_COUNT, error_messages=errors | again
            )

    def count_fields(self) -> list[forms.BoundField]:
        return [self[f"chips-{entry.member_id}"] for entry in self.players]

    def counts(self) -> dict[int, int]:
        """By member id. Empty until every one is filled in."""
        if not self.is_bound or any(field.errors for field in self.count_fields()):
            return {}
        return {entry.member_id: self.cleaned_data[f"chips-{entry.member_id}"] for entry in self.players}
