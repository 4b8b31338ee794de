"""A tournament's settings, apart from its blinds."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.attendance.forms import ScheduleForm
from accounts.fields import AmountField, ChipsField
from accounts.ledger import services as ledger
from accounts.ledger.money import CURRENCIES, CURRENCY_CHOICES
from accounts.models import Club
from accounts.roster.typing import NamesField
from tables.fields import GameNameField, SeatsField, TurnField, UntimedField
from tables.mixes.forms import GameSettingsForm
from tables.mixes.models import MixKind
from tournaments.forms.extras import LARGEST_PRICE, ExtraForm, LevelNumberField
from tournaments.forms.fund import TournamentFundForm
from tournaments.models import MAX_ENTRIES, Extra, Tournament
from tournaments.rules import payouts
from tournaments.rules.structures import STACKS, Level
from tournaments.services import fund
from tournaments.services.editing import Draft

_USUAL_ENTRIES = 9
_ONLINE_ONLY = ("turn_seconds", "untimed", "raise_cap", "muck_beaten", "show", "rabbit")
_LATE_LEVELS_IN_A_ROOM = 4
_SECTIONS = {
    "start": ["late_levels"],
    "money": ["buy_in", "bounty", "progressive", "currency", "payout_shares", "payout_unit"],
    "house": ["table_size", "raise_cap", "muck_beaten"],
}


class SharesField(forms.CharField):
    # What the percentages may come to instead of 100, when a fund has the rest.
    total = payouts.WHOLE

    def prepare_value(self, value: Any) -> Any:
        return payouts.format_shares(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        try:
            return payouts.parse_shares(text, total=self.total) if (text := super().clean(value)) else []
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class SettingsForm(GameSettingsForm):
    SIZE = "table_size"
    MIXES = (MixKind.ROTATION,)
    LATER = ("show", "rabbit", "untimed")

    name = GameNameField(label=_("Name"), initial=_("Poker night"))
    starting_stack = ChipsField(label=_("Starting stack"), min_value=STACKS[0], max_value=STACKS[1], initial=10_000)
    turn_seconds = TurnField()
    untimed = UntimedField()
    table_size = SeatsField(initial=10, label=_("Seats at a table"))
    raise_cap = forms.IntegerField(label=_("Raises a street, in fixed-limit"), min_value=1, max_value=20, initial=4)

    names = NamesField(
        label=_("Players' names"),
        required=False,
        help_text=_("One on each line, or with commas. They need no account, and you can add more later."),
    )
    late_levels = LevelNumberField(
        label=_("Late registration through level"), min_value=0, help_text=_("Leave it empty to close at the start.")
    )

    currency = forms.ChoiceField(label=_("Currency"), choices=CURRENCY_CHOICES, required=False)
    buy_in = AmountField(
        label=_("Buy-in"), max_value=LARGEST_PRICE, required=False, help_text=_("Goes to the prize pool.")
    )
    bounty = AmountField(
        label=_("Bounty"), max_value=LARGEST_PRICE, required=False, help_text=_("Paid on top of the buy-in.")
    )
    payout_shares = SharesField(
        label=_("Payouts, in percent"),
        required=False,
        help_text=_("Such as 50, 30, 20. Leave it empty for the suggested table, which follows the number of entries."),
    )
    payout_unit = AmountField(label=_("Round prizes to"), min_value=1, max_value=LARGEST_PRICE, required=False)
    # Only for the preview, so it is read leniently and never stops a save.
    trial_entries = forms.CharField(
        label=_("Preview with this many entries"), required=False, widget=forms.TextInput({"inputmode": "numeric"})
    )

    class Meta:
        model = Tournament
        fields = ["limit", "starting_stack", "turn_seconds", "table_size", "raise_cap", "muck_beaten", "late_levels"]
        fields += ["buy_in", "bounty", "progressive", "payout_shares", "payout_unit", "show", "rabbit", "untimed"]
        labels = {
            "limit": _("Betting"),
            "muck_beaten": _("Beaten hands stay hidden at showdown"),
            "show": _("Players may show any of their cards after a hand"),
            "rabbit": _("Rabbit hunt: players may see the cards that would have come"),
            "progressive": _("Progressive: half of a bounty is paid, and half goes on the winner's head"),
        }

    def __init__(
        self, data: QueryDict | None, *, club: Club, instance: Tournament, like: Tournament | None, real_cards: bool
    ) -> None:
        """It starts from `like`, which is the instance itself when that is being edited."""
        super().__init__(data, instance=instance, like=like, initial=_initial(club, like, real_cards))
        self.real_cards = real_cards
        for name in _ONLINE_ONLY if real_cards else ():
            del self.fields[name]
        if instance.pk or not real_cards:
            del self.fields["names"]
        self.schedule = ScheduleForm(
            data, game=instance.game if instance.pk else None, like=like.game if like else None
        )
        self.fields["currency"].disabled = bool(ledger.why_currency_is_fixed(club))
        self.unit = CURRENCIES.get(self["currency"].value(), club.unit)
        for field in self.fields.values():
            if isinstance(field, AmountField):
                field.unit = self.unit
        stored = {extra.kind: extra for extra in like.extras.all()} if like else {}
        self.extra_forms = [ExtraForm(data, kind=kind, like=stored.get(kind), unit=self.unit) for kind in Extra.Kind]
        self.funding = TournamentFundForm(data, club=club, unit=self.unit, like=like, is_copy=like is not instance)
        shares: Any = self.fields["payout_shares"]
        shares.total = max(payouts.WHOLE - self.funding.amounts()["fund_share"], 1)

    def clean(self) -> None:
        super().clean()
        typed = self.cleaned_data
        for name, if_empty in {"late_levels": 0, "buy_in": 0, "bounty": 0, "payout_unit": 1}.items():
            if name in typed:
                typed[name] = typed[name] or if_empty
        if typed.get("progressive") and typed.get("bounty") == 0:
            self.add_error("bounty", _("Enter the bounty, or untick Progressive."))
        if self.funding.offer() and "payout_shares" in self.errors:
            self.add_error("payout_shares", _("If the rest is for the kitty or a season's pot, tick the box below."))
        cut = self.funding.amounts()
        if "buy_in" in typed:
            for name, fault in fund.faults(
                buy_in=typed["buy_in"], fee=cut["fund_fee"], share=cut["fund_share"]
            ).items():
                self.funding.add_error(name, fault)

    def is_valid(self) -> bool:
        parts = [self.schedule, self.funding, *self.extra_forms]
        return all([super().is_valid(), *(form.is_valid() for form in parts)])

    def extras(self) -> list[Extra]:
        return [form.extra(self.instance) for form in self.extra_forms if form.is_offered]

    def draft(self, structure: Sequence[Level]) -> Draft:
        when, funding = self.schedule.cleaned_data, self.funding.cleaned_data
        for name, value in {"fund": funding.get("fund"), **self.funding.amounts()}.items():
            setattr(self.instance, name, value)
        return Draft(
            name=self.cleaned_data["name"],
            settings=self.instance,
            structure=structure,
            currency=self.unit.code,
            extras=self.extras(),
            starts_at=when["starts_at"],
            place=when["place"],
            seat_limit=when["seat_limit"],
            new_fund=funding.get("fund_name") or "",
        )

    def players(self) -> int:
        """Those named or entered so far, or the seat limit if that is more."""
        named = len(getattr(self, "cleaned_data", {}).get("names") or ())
        limit = str(self.schedule["seat_limit"].value() or "").strip()
        seats = min(int(limit), MAX_ENTRIES) if limit.isdecimal() and len(limit) < 5 else 0
        return max(named, seats, self.instance.entries.count() if self.instance.pk else 0)

    def unfolded(self) -> dict[str, bool]:
        """The sections that hold an error, or something that an organizer should see before saving."""
        sections = {section: any(name in self.errors for name in names) for section, names in _SECTIONS.items()}
        sections["start"] |= bool(self.schedule.errors) or any(each.value() for each in self.schedule.visible_fields())
        sections["start"] |= bool(self["late_levels"].value()) and not self.real_cards
        sections["money"] |= self.real_cards
        sections["money"] |= any(self[name].value() for name in ("buy_in", "bounty", "payout_shares"))
        sections["money"] |= self.funding.is_unfolded
        return sections | {"extras": any(form.is_offered for form in self.extra_forms)}

    def trial_prizes(self) -> list[int]:
        """What the buy-ins alone would pay, after the fund's cut and with what it adds."""
        known, entries = getattr(self, "cleaned_data", self.initial), self._trial_entries()
        pool = entries * (known.get("buy_in") or 0) - self.trial_cut() + self.funding.amounts()["fund_added"]
        if pool <= 0 or not entries or self.errors.keys() & {"buy_in", "payout_shares"} or self.funding.errors:
            return []
        shares = known.get("payout_shares") or payouts.suggested(entries)
        return payouts.prizes(pool, shares, unit=known.get("payout_unit") or 1, players=entries)

    def trial_cut(self) -> int:
        buy_in, cut = getattr(self, "cleaned_data", self.initial).get("buy_in") or 0, self.funding.amounts()
        entries = self._trial_entries()
        return entries * cut["fund_fee"] + payouts.share_of(entries * buy_in, cut["fund_share"])

    def _trial_entries(self) -> int:
        typed = str(self["trial_entries"].value() or "").strip()
        entries = int(typed) if typed.isdecimal() and len(typed) < 5 else 0
        return entries if 2 <= entries <= MAX_ENTRIES else 0


def _initial(club: Club, like: Tournament | None, real_cards: bool) -> dict[str, Any]:
    initial: dict[str, Any] = {"currency": club.currency, "payout_unit": 10**club.unit.decimals}
    initial["trial_entries"] = max(like.entries.count(), _USUAL_ENTRIES) if like else _USUAL_ENTRIES
    if like:
        initial |= {name: getattr(like, name) for name in SettingsForm.Meta.fields} | {"name": like.game.name}
    elif real_cards:
        initial["late_levels"] = _LATE_LEVELS_IN_A_ROOM
    else:  # The club's rituals outlast any one night's settings.
        online = Tournament.objects.filter(game__club=club, game__real_cards=False, game__origin="").order_by("pk")
        initial |= online.values("show", "rabbit").last() or {}
    return initial | {name: initial.get(name) or None for name in ("late_levels", "buy_in", "bounty")}
