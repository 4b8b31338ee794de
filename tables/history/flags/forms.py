from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.fields import AmountField
from accounts.forms import Form
from accounts.ledger.money import unit_of
from accounts.models import Game, Member
from tables.history.flags.models import MAX_LENGTH, Flag


class FlagForm(Form):
    note = forms.CharField(
        label=_("Note"),
        max_length=MAX_LENGTH,
        widget=forms.Textarea(attrs={"rows": 3}),
        help_text=_("Only the club's admins see it."),
    )


class AnswerForm(Form):
    answer = forms.CharField(
        label=pgettext_lazy("noun", "Answer"), max_length=MAX_LENGTH, widget=forms.Textarea(attrs={"rows": 3})
    )

    def __init__(self, data: Any, *, flag: Flag) -> None:
        super().__init__(data, auto_id=f"flag-{flag.pk}-%s")
        game = flag.hand.game
        if game.money or game.kind == Game.Kind.CASH:  # A free tournament has nothing in the ledger.
            unit = unit_of(game)
            players = Member.objects.filter(participations__game=game).order_by("folded_name")
            self.fields["source"] = forms.ModelChoiceField(players, label=_("Take from"), required=False)
            self.fields["target"] = forms.ModelChoiceField(players, label=_("Give to"), required=False)
            label = _("Amount in {currency}").format(currency=unit) if unit else _("Amount in chips")
            self.fields["amount"] = AmountField(label=label, unit=unit, required=False)

    def clean(self) -> None:
        typed = self.cleaned_data
        if (typed.get("source") or typed.get("target")) and not typed.get("amount") and "amount" not in self.errors:
            self.add_error("amount", _("Enter the correction's amount, or choose nobody."))
