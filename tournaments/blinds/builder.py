"""The editor's builder: what it asks, and the chart and estimate that it shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from django import forms
from django.http import QueryDict
from django.utils.functional import lazy
from django.utils.translation import gettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.ledger.charts import Chart, Point, line_chart
from accounts.words.numbers import format_number
from tables.engine import AnteKind
from tables.models.table import ANTE_KINDS
from tournaments.rules.structure_builder import Wishes, build, estimate_finish
from tournaments.rules.structures import Level, level_at, number_at

USUAL_PLAYERS, MAX_PLAYERS = 9, 1_000


def length(seconds: int) -> str:
    hours, minutes = divmod(round(seconds / 60), 60)
    if not hours:
        return gettext("{minutes} min").format(minutes=minutes)
    pattern = gettext("{hours} h {minutes} min") if minutes else gettext("{hours} h")
    return pattern.format(hours=hours, minutes=minutes)


def _lengths(*minutes: int) -> list[tuple[int, str]]:
    return [(each, lazy(length, str)(each * 60)) for each in minutes]


class BuilderForm(forms.Form):
    prefix = "build"
    use_required_attribute = False

    players = forms.IntegerField(
        label=_("Players"),
        min_value=2,
        max_value=MAX_PLAYERS,
        initial=USUAL_PLAYERS,
        widget=forms.TextInput({"inputmode": "numeric"}),
    )
    minutes = forms.TypedChoiceField(
        label=_("Wanted length"),
        coerce=int,
        initial=180,
        choices=_lengths(30, 45, *range(60, 360, 30), 360, 420, 480, 600),
    )
    level_minutes = forms.TypedChoiceField(
        label=_("Each level"),
        coerce=int,
        initial=15,
        choices=_lengths(3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 45, 60),
    )
    antes = forms.TypedChoiceField(
        label=_("Antes"),
        coerce=AnteKind,
        empty_value=None,
        required=False,
        choices=[("", pgettext_lazy("antes", "None")), *ANTE_KINDS],
    )
    break_every = forms.TypedChoiceField(
        label=_("A break every"), coerce=int, initial=0, choices=[(0, _("No breaks")), *_lengths(45, 60, 90, 120)]
    )
    break_minutes = forms.TypedChoiceField(
        label=_("Each break"), coerce=int, initial=10, choices=_lengths(5, 10, 15, 20, 30)
    )

    @classmethod
    def from_post(cls, data: QueryDict) -> "BuilderForm":
        return cls(data if f"{cls.prefix}-players" in data else None)

    @property
    def field_size(self) -> int:
        """The players typed or, failing that, the usual number."""
        self.is_valid()
        return int(getattr(self, "cleaned_data", {}).get("players", USUAL_PLAYERS))

    def wishes(self, *, stack: int, chips: Sequence[int]) -> Wishes:
        return Wishes(stack=stack, smallest_chips=chips, **self.cleaned_data)


@dataclass(frozen=True)
class Forecast:
    players: int
    length: str
    number: int
    level: Level
    chart: Chart
    advice: str


def forecast(levels: Sequence[Level], wishes: Wishes) -> Forecast:
    finish = estimate_finish(levels, chips=wishes.players * wishes.stack)
    played = [level_at(levels, index) for index in range(finish.index + 1)]
    starts = accumulate((level.seconds for level in played), initial=0)
    points = [
        Point(start, level.big_blind, gettext("{time}: {blinds}").format(time=length(start), blinds=level))
        for start, level in zip(starts, played, strict=False)
        if not level.is_break
    ]
    last, total = played[-1], length(finish.seconds)
    chart = line_chart(
        {gettext("Big blind"): [*points, Point(finish.seconds, last.big_blind)]},
        description=gettext("The big blind rises from {first} to {last} in {time}.").format(
            first=format_number(points[0].y), last=format_number(last.big_blind), time=total
        ),
        label=lambda chips: format_number(chips) if chips else "",
        ends=(pgettext("the beginning of a chart", "Start"), total),
        steps=True,
    )
    advice = ""
    over = finish.seconds - wishes.minutes * 60
    if abs(over) > last.seconds and list(levels) == build(wishes):
        if over > 0:
            advice = gettext("For {time}, build with shorter levels.")
        else:
            advice = gettext("For {time}, build with longer levels.")
        advice = advice.format(time=length(wishes.minutes * 60))
    return Forecast(wishes.players, total, number_at(levels, finish.index), last, chart, advice)
