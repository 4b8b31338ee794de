"""The chip set as it is typed: a value and a count beside each colour."""

from dataclasses import dataclass

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from accounts.fields import ChipsField
from accounts.words.numbers import format_number
from tournaments.chips.models import COLOURS, MAX_COUNT, MAX_VALUE
from tournaments.rules.chips import Chip, Chips


class ColourForm(forms.Form):
    value = ChipsField(min_value=1, max_value=MAX_VALUE, required=False)
    count = ChipsField(min_value=0, max_value=MAX_COUNT, required=False)

    def __init__(self, data: QueryDict | None, *, chip: Chip, count: int | None) -> None:
        initial = {"value": chip.value or None, "count": count}
        super().__init__(data, prefix=chip.colour.replace(" ", "_"), initial=initial)
        self.chip = chip
        self.fields["value"].widget.attrs["aria-label"] = _("{colour}: value").format(colour=chip.name)
        self.fields["count"].widget.attrs["aria-label"] = _("{colour}: how many").format(colour=chip.name)

    def clean_value(self) -> int | None:
        value: int | None = self.cleaned_data["value"]
        # No real chip has such a value, and round ones keep `can_pay`'s table of remainders under a hundred rows.
        if value and len(str(value).rstrip("0")) > 2:
            advice = _("Enter a round value, such as 25, 500 or {example}.")
            raise forms.ValidationError(advice.format(example=format_number(2_500)))
        return value

    def clean(self) -> None:
        if self.errors:
            return
        value, count = self.cleaned_data["value"], self.cleaned_data["count"]
        if count and not value:
            self.add_error("value", _("Enter what one of these is worth."))
        if value and count is None:
            self.add_error("count", _("Enter how many you have."))

    @property
    def is_filled_in(self) -> bool:
        return bool(self["value"].value() or self["count"].value())


@dataclass(frozen=True)
class ChipSetForm:
    rows: list[ColourForm]

    @classmethod
    def of(cls, chips: Chips, data: QueryDict | None = None) -> "ChipSetForm":
        owned = {chip.colour for chip in chips}
        others = [Chip(0, colour) for colour in COLOURS if colour not in owned]
        return cls([ColourForm(data, chip=chip, count=chips.get(chip)) for chip in [*chips, *others]])

    def chips(self) -> Chips | None:
        """The set, or None with errors on its rows."""
        chips: Chips = {}
        for row in self.rows:
            if not row.is_valid() or not row.cleaned_data["count"]:
                continue
            value = row.cleaned_data["value"]
            if twin := next((chip for chip in chips if chip.value == value), None):
                fault = _("{colour} is worth this too. Add both counts up under one colour.")
                row.add_error("value", fault.format(colour=twin.name))
            else:
                chips[Chip(value, row.chip.colour)] = row.cleaned_data["count"]
        return None if any(row.errors for row in self.rows) else chips

    def shown(self) -> list[ColourForm]:
        """The colours in use or, to begin with, the usual five."""
        return [row for row in self.rows if row.is_filled_in] or self.rows[:5]

    def folded(self) -> list[ColourForm]:
        shown = self.shown()
        return [row for row in self.rows if row not in shown]
