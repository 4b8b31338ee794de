"""The import's two steps: the files, then their unit and who is who."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext

from accounts.errors import Refused
from accounts.ledger.importing.models import Reading
from accounts.ledger.importing.plan import Ledger, Plan, Player, fits, in_units, without_suffix
from accounts.ledger.importing.poker_now import read_ledger
from accounts.ledger.money import CURRENCIES, CURRENCY_CHOICES, Currency, format_amount
from accounts.ledger.services import why_currency_is_fixed
from accounts.models import Club, Member
from accounts.names import MEMBER_NAME_LENGTH, clean_name, fold
from accounts.services.members import by_name
from accounts.spreadsheets import Unreadable
from accounts.spreadsheets.forms import SpreadsheetForm
from accounts.spreadsheets.rows import in_file


class FilesForm(SpreadsheetForm):
    currency = forms.ChoiceField(
        label=_("Currency"),
        choices=CURRENCY_CHOICES,
        required=False,
        help_text=_("A club has one currency. It is fixed once the ledger has money in it."),
    )

    def __init__(self, club: Club, data: QueryDict | None, files: "MultiValueDict[str, Any] | None") -> None:
        super().__init__(data, files, several=True)
        self.initial["currency"] = self._present = club.currency
        if why_currency_is_fixed(club):
            del self.fields["currency"]
        self.ledgers: list[Ledger] = []

    @property
    def unit(self) -> Currency:
        return CURRENCIES[self.cleaned_data.get("currency") or self._present]

    def clean(self) -> None:
        super().clean()
        for source in self.sources:
            try:
                self.ledgers.append((source.title, read_ledger(source.rows())))
            except Unreadable as error:
                self.add_error(None, in_file(source.title, error.message))


@dataclass(frozen=True, slots=True)
class Line:
    player: Player
    member: forms.BoundField
    name: forms.BoundField


class AmountsForm(forms.Form):
    """What every preview asks about Poker Now's amounts."""

    reading = forms.ChoiceField(
        label=_("Poker Now's files state no unit. What do the amounts mean?"),
        widget=forms.RadioSelect,
        error_messages={"required": _("Choose what the amounts mean.")},
    )
    unpaid = forms.BooleanField(
        label=_("Nobody has paid yet"),
        required=False,
        help_text=_("Tick this to add the results to the club's balances. Otherwise they count as settled."),
    )


class ChoicesForm(AmountsForm):
    def __init__(self, club: Club, plan: Plan, currency: Currency, data: QueryDict | None) -> None:
        super().__init__(data)
        self.plan = plan
        if sittings := plan.new_sittings:
            sample = max(sittings, key=lambda sitting: sitting.bought).bought
            readings = [(each, meaning(sample, each, currency)) for each in Reading if fits(sittings, each, currency)]
            self.fields["reading"].choices = readings  # type: ignore[attr-defined]
        else:
            del self.fields["reading"], self.fields["unpaid"]
        matched = [player.member.pk for player in plan.players if player.member]
        members = Member.objects.filter(Q(removed_at=None, is_bot=False) | Q(pk__in=matched), club=club)
        self._members = {str(member.pk): member for member in members.order_by("folded_name")}
        self._taken = set(by_name(club))
        new = ("", pgettext("person", "New"))
        self.everyone = [new, *((key, member.name) for key, member in self._members.items())]
        for player in plan.players:
            member_field, name_field = _field_names(player)
            self.fields[member_field] = forms.ChoiceField(
                label=_("Member"), choices=self.everyone, required=False, initial=player.member and player.member.pk
            )
            # The page lists everyone once, and a script brings that list to the field in use.
            shown = {str(player.member and player.member.pk), self.data.get(member_field, "")} & self._members.keys()
            self.fields[member_field].widget.choices = [new, *((key, self._members[key].name) for key in sorted(shown))]
            suggested = without_suffix(next(iter(player.nicknames), ""))[:MEMBER_NAME_LENGTH]
            self.fields[name_field] = forms.CharField(label=_("Name, if new"), required=False, initial=suggested)
        # By player id: a member, or the name for a new one.
        self.people: dict[str, Member | str] = {}

    def keep_answers(self, earlier: QueryDict) -> None:
        """For files that are read again. What was left as suggested takes the new suggestion."""
        for name in self.fields:
            if (answer := earlier.get(name, "")) != earlier.get(f"suggested-{name}", ""):
                self.initial[name] = answer
                if name.startswith("member-") and answer in self._members:
                    self.fields[name].widget.choices = [self.everyone[0], (answer, self._members[answer].name)]

    def lines(self) -> list[Line]:
        return [Line(player, *(self[name] for name in _field_names(player))) for player in self.plan.players]

    def clean(self) -> None:
        for player in self.plan.players:
            member_field, name_field = _field_names(player)
            if chosen := self._members.get(self.cleaned_data.get(member_field, "")):
                typed = fold(self.cleaned_data.get(name_field, ""))
                if typed in ("", chosen.folded_name, fold(self.fields[name_field].initial)):
                    self.people[player.player_id] = chosen
                    continue
                # A name typed beside Burncard's own guess overrules it. Beside the host's choice, it is a doubt.
                if chosen != player.member:
                    doubt = _("You chose {member} and typed another name. Choose “New”, or empty this field.")
                    self.add_error(name_field, doubt.format(member=chosen))
                    continue
            try:
                self.people[player.player_id] = name = clean_name(self.cleaned_data.get(name_field, ""))
            except Refused as refusal:
                self.add_error(name_field, refusal.message)
            else:
                if fold(name) in self._taken:
                    self.add_error(name_field, _("The club already has someone called {name}.").format(name=name))


def _field_names(player: Player) -> tuple[str, str]:
    key = player.player_id.encode().hex()
    return f"member-{key}", f"name-{key}"


def meaning(sample: Decimal, reading: Reading, currency: Currency) -> str:
    amount = in_units(sample, reading, currency) or 0
    written = f"{sample.normalize():f}"  # As in the file.
    if reading == Reading.CHIPS:
        chips = ngettext(
            "A buy-in of {written} is {count} chip, and no money",
            "A buy-in of {written} is {count} chips, and no money",
            amount,
        )
        return chips.format(written=written, count=format_amount(amount, None))
    return _("A buy-in of {written} is {amount}").format(written=written, amount=format_amount(amount, currency))
