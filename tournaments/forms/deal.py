"""A proposal to share out the prizes."""

from collections.abc import Sequence

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from accounts.fields import AmountField
from accounts.ledger.money import Currency
from tournaments.models import Entry


class DealForm(forms.Form):
    def __init__(self, data: QueryDict | None, *, players: Sequence[Entry], unit: Currency | None) -> None:
        super().__init__(data)
        self.players = players
        self.fields["reserve"] = AmountField(
            label=_("Left to play for"), unit=unit, required=False, help_text=_("It goes to whoever wins in the end.")
        )
        for entry in players:
            field = self.fields[f"amount-{entry.member_id}"] = AmountField(unit=unit, required=False)
            field.widget.attrs["aria-label"] = _("Amount for {name}").format(name=entry)

    def amount_field(self, entry: Entry) -> forms.BoundField:
        return self[f"amount-{entry.member_id}"]

    def reserve(self) -> int:
        return self.cleaned_data.get("reserve") or 0

    def typed(self) -> dict[int, int]:
        """By member id, for those whose amount is filled in."""
        amounts = {entry.member_id: self.cleaned_data.get(self.amount_field(entry).name) for entry in self.players}
        return {member: amount for member, amount in amounts.items() if amount is not None}
