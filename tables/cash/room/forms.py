"""The forms of a cash game with real cards."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.fields import AmountField
from accounts.forms import Form, NameField
from accounts.ledger import reasons
from accounts.ledger.money import Currency, format_number
from accounts.models import Club, Member, Transfer
from accounts.roster.typing import NamesField
from tables.cash.forms import LARGEST, UnitField, set_unit
from tables.cash.room.banking import MAX_PLAYERS
from tables.cash.room.books import Books
from tables.cash.room.closing import Sight
from tables.fields import GameNameField

SETTINGS = ("buy_in", "small_blind", "big_blind")


class SettingsForm(Form):
    name = GameNameField(initial=_("Cash game"))
    unit = UnitField()
    buy_in = AmountField(
        label=_("Usual buy-in"), min_value=1, max_value=LARGEST, help_text=_("You can record any other amount too.")
    )
    small_blind = AmountField(label=_("Small blind (optional)"), min_value=1, max_value=LARGEST, required=False)
    big_blind = AmountField(label=_("Big blind (optional)"), min_value=1, max_value=LARGEST, required=False)
    names = NamesField(
        label=_("Players"),
        required=False,
        help_text=_("One on each line, or with commas between them. They need no account, and you can add more later."),
    )

    def __init__(self, data: QueryDict | None, *, club: Club, initial: dict[str, Any], editing: bool = False) -> None:
        super().__init__(data, initial={"unit": club.currency, **initial})
        set_unit(self, club, fixed=editing)
        if editing:
            del self.fields["names"]

    def clean_names(self) -> list[str]:
        if len(names := list(self.cleaned_data["names"])) > MAX_PLAYERS:
            raise forms.ValidationError(_("A cash game takes up to {most} players.").format(most=MAX_PLAYERS))
        return names

    def clean(self) -> None:
        if self.has_error("small_blind") or self.has_error("big_blind"):
            return
        small, big = self.cleaned_data["small_blind"], self.cleaned_data["big_blind"]
        if (small is None) != (big is None):
            self.add_error("big_blind" if small else "small_blind", _("Enter both blinds, or neither."))
        elif small and small > big:
            self.add_error("small_blind", _("It cannot be above the big blind."))

    def settings(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in SETTINGS}


class AmountForm(Form):
    def __init__(
        self, data: QueryDict | None, *, unit: Currency | None, label: str, least: int, **options: Any
    ) -> None:
        super().__init__(data, **options)
        self.fields["amount"] = AmountField(label=label, unit=unit, min_value=least, max_value=LARGEST)


class LatecomerForm(AmountForm):
    name = NameField(_("Name"), help_text=_("Someone new needs no account."))

    def __init__(self, data: QueryDict | None, *, unit: Currency | None, usual: int) -> None:
        super().__init__(data, unit=unit, label=gettext("Buy-in"), least=1, initial={"amount": usual})
        self.fields["name"].widget.attrs |= {"autocomplete": "off", "autocapitalize": "words"}


class EveryoneForm(Form):
    amount = forms.IntegerField(min_value=1, max_value=LARGEST)
    if_expected = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict, *, club: Club) -> None:
        super().__init__(data)
        people = {str(member.pk): member for member in club.members.on_record().filter(is_bot=False)}
        self.fields["members"] = forms.TypedMultipleChoiceField(choices=people.items(), coerce=people.get)


class CountForm(Form):
    """Each field has a hidden twin with the text last saved, so that a host sends only what they have changed.

    Another has the player's version. The page's script adds a `sent_` for each text that it has had no answer to.
    """

    def __init__(self, data: QueryDict | None, *, books: Books) -> None:
        super().__init__(data)
        self._posted = data or QueryDict()
        self.players = {f"count_{player.member.pk}": player for player in books.at_table}
        self.versions = {name: player.version for name, player in self.players.items()}
        self.saved = {
            name: "" if player.count is None else format_number(player.count, books.unit)
            for name, player in self.players.items()
        }
        for name, player in self.players.items():
            self.fields[name] = AmountField(
                label=player.member.name, unit=books.unit, max_value=LARGEST, required=False
            )
            self.fields[name].widget.attrs["enterkeyhint"] = "next"
            for twin in f"was_{name}", f"saw_{name}":
                self.fields[twin] = forms.CharField(required=False, widget=forms.HiddenInput)
            self.initial.update(
                {name: self.saved[name], f"was_{name}": self.saved[name], f"saw_{name}": player.version}
            )

    def rows(self) -> list[tuple[forms.BoundField, ...]]:
        return [(self[name], self[f"was_{name}"], self[f"saw_{name}"]) for name in self.players]

    def sights(self) -> dict[Member, Sight]:
        found = {}
        for name, player in self.players.items():
            if version := self._posted.get(f"saw_{name}"):
                texts = [text for prefix in ("", "was_", "sent_") for text in self._posted.getlist(prefix + name)]
                found[player.member] = Sight(version, {self._read(name, text) for text in texts})
        return found

    def _read(self, name: str, text: str) -> int | None:
        try:
            amount: int | None = self.fields[name].clean(text)
        except forms.ValidationError:
            return None
        return amount

    def changes(self) -> dict[Member, int | None]:
        """What cannot be read takes the count back: the figure saved a keystroke earlier is not what was meant."""
        self.full_clean()
        return {
            player.member: self.cleaned_data.get(name)
            for name, player in self.players.items()
            if self.data.get(name, "") != self.data.get(f"was_{name}", "")
        }


class EndForm(Form):
    def __init__(self, data: QueryDict | None, *, books: Books) -> None:
        super().__init__(data)
        self._stock = reasons.SHORT if books.difference > 0 else reasons.OVER
        self.fields["reason"] = forms.CharField(
            label=_("Reason"),
            max_length=Transfer.REASON_LENGTH,
            required=bool(books.difference),
            initial=reasons.translated(self._stock),
            help_text=_("Everyone in the club sees this, with your name."),
        )

    def clean_reason(self) -> str:
        """Left as it was offered, it is stored so that each reader gets it in their own language."""
        reason: str = self.cleaned_data["reason"]
        return self._stock if reason == self.fields["reason"].initial else reason
