"""One row of the editor: a level or a break, as it was typed."""

from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.fields import ChipsField
from tournaments.rules.decimals import with_mark
from tournaments.rules.structures import MAX_BLIND, MAX_MINUTES, Level

Row = dict[str, str]

COLUMNS = ("small_blind", "big_blind", "ante", "minutes")
BREAK = "break"  # What a break's row posts as its small blind.
_LEAST_MINUTES = 0.01


def _too_short() -> str:
    least = with_mark(str(_LEAST_MINUTES))
    return gettext("Ensure this value is greater than or equal to {least}.").format(least=least)


class MinutesField(forms.FloatField):
    def __init__(self, label: str | None = None) -> None:
        super().__init__(
            label=label or _("Minutes"),
            min_value=_LEAST_MINUTES,
            max_value=MAX_MINUTES,
            widget=forms.TextInput({"inputmode": "decimal"}),
            error_messages={"min_value": lazy(_too_short, str)()},
        )

    def to_python(self, value: Any) -> Any:
        return super().to_python(value.replace(",", ".") if isinstance(value, str) else value)


class BreakForm(forms.Form):
    is_break = True
    minutes = MinutesField()

    def level(self) -> Level:
        return Level.a_break(round(self.cleaned_data["minutes"] * 60))


class LevelForm(forms.Form):
    is_break = False
    small_blind = ChipsField(label=_("Small blind"), min_value=1, max_value=MAX_BLIND)
    big_blind = ChipsField(label=_("Big blind"), min_value=1, max_value=MAX_BLIND)
    ante = ChipsField(label=_("Ante"), min_value=0, max_value=MAX_BLIND, required=False)
    minutes = MinutesField()

    def clean(self) -> None:
        small, big = self.cleaned_data.get("small_blind"), self.cleaned_data.get("big_blind")
        if small and big and small > big:
            self.add_error("small_blind", _("It cannot be above the big blind."))

    def level(self) -> Level:
        typed = self.cleaned_data
        return Level(typed["small_blind"], typed["big_blind"], typed["ante"] or 0, round(typed["minutes"] * 60))


def form_for(row: Row, *, checked: bool = True) -> LevelForm | BreakForm:
    kind = BreakForm if row["small_blind"].strip().lower() == BREAK else LevelForm
    return kind(row if checked else None, initial=row, auto_id=False, use_required_attribute=False)


def row_of(level: Level) -> Row:
    minutes = with_mark(f"{level.minutes:g}")
    if level.is_break:
        return dict(zip(COLUMNS, (BREAK, "", "", minutes), strict=True))
    cells = (str(level.small_blind), str(level.big_blind), str(level.ante or ""), minutes)
    return dict(zip(COLUMNS, cells, strict=True))
