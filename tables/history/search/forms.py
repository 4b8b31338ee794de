"""The filters of a search, as they stand in its address."""

from collections.abc import Mapping
from datetime import date
from typing import TYPE_CHECKING, Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.dates import format_moment
from accounts.models import Game, Member, Origin
from tables import engine
from tables.history import categories
from tables.history.listing import games_with_hands
from tables.history.models import Hand

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

GAMES_OFFERED = 30
LARGEST_ID = 2**63 - 1
CATEGORIES = {category.name.lower().replace("_", "-"): category for category in engine.Category}
PLAYED_HERE = "burncard"
# What `Hand.origin` holds, by its name in an address.
ORIGINS = {PLAYED_HERE: ""} | {
    origin.value: origin.value for origin in (Origin.POKER_NOW, Origin.OHH, Origin.POKERSTARS, Origin.PHH)
}


class DayField(forms.DateField):
    def __init__(self, label: "StrOrPromise") -> None:
        hint = _("Enter a date as year, month and day, such as 2025-03-14.")
        super().__init__(
            label=label,
            required=False,
            input_formats=["%Y-%m-%d"],
            widget=forms.DateInput(attrs={"type": "date"}),
            error_messages={"invalid": hint},
            validators=[MinValueValidator(date(1970, 1, 1), hint), MaxValueValidator(date(9000, 1, 1), hint)],
        )


class PotField(forms.FloatField):
    def __init__(self, label: "StrOrPromise") -> None:
        super().__init__(
            label=label,
            required=False,
            min_value=0,
            help_text=_("In big blinds"),
            error_messages={"invalid": _("Enter a number of big blinds, such as 40.")},
        )


class PickField(forms.ChoiceField):
    def __init__(self, label: "StrOrPromise", choices: Mapping[str, "StrOrPromise"] | None = None) -> None:
        super().__init__(
            label=label,
            required=False,
            choices={"": pgettext_lazy("search filter", "Any"), **(choices or {})},
            error_messages={"invalid_choice": _("The address names one that is not on this list. Choose again.")},
        )


class CursorField(forms.IntegerField):
    """A page's place in the list. A damaged one gives the first page."""

    def clean(self, value: Any) -> int | None:
        try:
            place: int | None = super().clean(value)
        except forms.ValidationError:
            return None
        return place


class SearchForm(forms.Form):
    game = PickField(_("Game"))
    player = PickField(_("Player"))
    since = DayField(pgettext_lazy("first day", "From"))
    until = DayField(pgettext_lazy("last day", "To"))
    min_pot = PotField(_("Pot at least"))
    max_pot = PotField(_("Pot at most"))
    showdown = PickField(_("Showdown"), {"yes": _("Yes"), "no": _("No")})
    all_in = PickField(_("All-in"), {"yes": _("Yes"), "no": _("No")})
    won_with = PickField(_("Winning hand"), {value: categories.NAMES[each] for value, each in CATEGORIES.items()})
    flag = PickField(
        pgettext_lazy("noun", "Flag"), {"any": _("Flagged"), "open": _("Awaiting an answer"), "answered": _("Answered")}
    )
    variant = PickField(_("Variant"))
    origin = PickField(pgettext_lazy("of a hand", "Source"))
    before = CursorField(required=False, min_value=1, max_value=LARGEST_ID, widget=forms.HiddenInput)
    after = CursorField(required=False, min_value=0, max_value=LARGEST_ID, widget=forms.HiddenInput)

    def __init__(self, query: QueryDict, member: Member, game: Game | None = None) -> None:
        """With `game`, the search stays within it."""
        super().__init__(query)
        people = Member.objects.on_record().filter(club_id=member.club_id).order_by("folded_name")
        if game:
            del self.fields["game"]
            people = people.filter(participations__game=game)
        else:
            self.fields["game"] = PickField(_("Game"), _games_offered(member, query.get("game"), self._last_day()))
            people = people if member.is_admin else people.filter(removed_at=None)
        self.fields["player"] = PickField(_("Player"), {str(pk): name for pk, name in people.values_list("pk", "name")})
        for name, offer in ("variant", _variants_offered), ("origin", _origins_offered):
            if offered := offer(member, query.get(name)):
                self.fields[name] = PickField(self.fields[name].label or "", offered)
            else:
                del self.fields[name]
        if not member.is_admin:
            self.fields["flag"].label = _("Your flag")

    @property
    def filters_used(self) -> int:
        return sum(bool(field.data) for field in self.visible_fields())

    def _last_day(self) -> date | None:
        try:
            day: date | None = self.fields["until"].clean(self.data.get("until"))
        except forms.ValidationError:
            return None
        return day

    def clean(self) -> None:
        since, until, least, most = map(self.cleaned_data.get, ("since", "until", "min_pot", "max_pot"))
        if since and until and since > until:
            self.add_error("until", _("This is before the first day."))
        if least is not None and most is not None and least > most:
            self.add_error("max_pot", _("This is less than the smallest pot."))


def _games_offered(member: Member, chosen: str | None, until: date | None) -> dict[str, str]:
    """The latest games up to that day, and the chosen one. Names repeat from week to week, so each has its day."""
    games = games_with_hands(member).only("name", "started_at")
    offered = list((games.filter(started_at__date__lte=until) if until else games)[:GAMES_OFFERED])
    if pk := CursorField(required=False, min_value=1, max_value=LARGEST_ID).clean(chosen):
        offered += games.filter(pk=pk)
    return {str(game.pk): _game_label(game) for game in offered}


def _variants_offered(member: Member, chosen: str | None) -> dict[str, str]:
    """Those that the club has played, and the chosen one. None while that is Hold'em alone and nothing is chosen."""
    hands = Hand.objects.filter(club_id=member.club_id)
    offered = [each for name, each in engine.VARIANTS.items() if name == chosen or hands.filter(variant=name).exists()]
    if not chosen and all(variant is engine.HOLDEM for variant in offered):
        return {}
    return {variant.name: variant.worded() for variant in offered}


def _origins_offered(member: Member, chosen: str | None) -> dict[str, str]:
    """The same for where hands came from. None while the club has imported none."""
    hands = Hand.objects.filter(club_id=member.club_id)
    offered = [name for name, stored in ORIGINS.items() if name == chosen or hands.filter(origin=stored).exists()]
    if not chosen and set(offered) <= {PLAYED_HERE}:
        return {}
    return {name: str(_("Played on Burncard") if name == PLAYED_HERE else Origin(name).label) for name in offered}


def _game_label(game: Game) -> str:
    if game.started_at is None:
        return game.name
    return _("{game}, {day}").format(game=game.name, day=format_moment(game.started_at, "date"))
