"""A cash game's settings."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.attendance.forms import ScheduleForm
from accounts.fields import AmountField
from accounts.ledger import services as ledger
from accounts.ledger.funds.game_forms import FeeForm
from accounts.ledger.money import CURRENCIES, CURRENCY_CHOICES
from accounts.models import Club, Game, Member
from tables.cash.models import CashGame
from tables.fields import GameNameField, SeatsField, TurnField, UntimedField
from tables.mixes.forms import GameSettingsForm, game_choices

CHIPS = "chips"
LARGEST = 10**11


class UnitField(forms.ChoiceField):
    def __init__(self) -> None:
        super().__init__(label=_("Played for"), help_text=_("Burncard only keeps the score. It never holds money."))


def set_unit(form: forms.BaseForm, club: Club, *, fixed: bool) -> None:
    """Offer the units that the club may play for, and have the form's amounts read in the one chosen."""
    currencies = [(club.currency, str(club.unit))] if ledger.why_currency_is_fixed(club) else CURRENCY_CHOICES
    unit: Any = form.fields["unit"]
    for_money = [(code, _("Money: {currency}").format(currency=label)) for code, label in currencies]
    unit.choices = [(CHIPS, _("Chips alone")), *for_money]
    unit.disabled = fixed
    for field in form.fields.values():
        if isinstance(field, AmountField):
            field.unit = CURRENCIES.get(form["unit"].value())


def unit_choice(game: Game) -> str:
    return game.club.currency if game.money else CHIPS


def fee_form(form: forms.BaseForm, club: Club, like: Game | None) -> FeeForm:
    """To go with a game's own `form`, whose unit it reads amounts in."""
    data: Any = form.data if form.is_bound else None
    return FeeForm(data, club=club, unit=CURRENCIES.get(form["unit"].value()), like=like)


def choose_unit(by: Member, choice: str) -> bool:
    """Whether the game is for money, in which case this is now the club's currency."""
    if choice != CHIPS:
        ledger.set_currency(actor=by, club=by.club, code=choice)
    return choice != CHIPS


class NewScheduleForm(ScheduleForm):
    def __init__(self, data: QueryDict | None, like: Game | None = None) -> None:
        super().__init__(data, like=like)
        self.fields["starts_at"].help_text = _("Leave it empty to start at once.")


def _bomb_games() -> list[tuple[str, Any]]:
    return [("", _("The game being played")), *game_choices()]


class CashForm(GameSettingsForm):
    LATER = CashGame.HOUSE_GAMES
    SIZE = "size"

    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    name = GameNameField(initial=_("Cash game"))
    unit = UnitField()
    size = SeatsField(initial=9)
    turn_seconds = TurnField()
    untimed = UntimedField()
    small_blind = AmountField(label=_("Small blind"), min_value=1, max_value=LARGEST)
    big_blind = AmountField(label=_("Big blind"), min_value=1, max_value=LARGEST)
    ante = AmountField(label=_("Ante"), max_value=LARGEST, required=False)
    min_buy_in = AmountField(label=_("Least buy-in"), min_value=1, max_value=LARGEST)
    max_buy_in = AmountField(label=_("Most buy-in"), min_value=1, max_value=LARGEST)
    bomb_blinds = forms.IntegerField(label=_("Bomb pot ante, in big blinds"), min_value=1, max_value=50)
    bomb_every = forms.IntegerField(
        label=_("Hands between bomb pots"), min_value=0, max_value=500, help_text=_("With 0, only when you call one.")
    )
    bomb_game = forms.ChoiceField(label=_("A bomb pot's game"), choices=_bomb_games, required=False)
    mix_hands = forms.IntegerField(
        label=_("Hands of each game"),
        min_value=0,
        max_value=500,
        required=False,
        help_text=_("Leave it empty for one round of the table."),
    )
    seven_deuce = AmountField(
        label=_("7-2 bounty"),
        max_value=LARGEST,
        required=False,
        help_text=_("In Hold'em, each player pays this to whoever wins with a seven and a deuce, and shows them."),
    )

    class Meta:
        model = CashGame
        fields = CashGame.SETTINGS
        labels = {
            "limit": _("Betting"),
            "ante_kind": _("Who pays the ante"),
            "approval": _("I approve each buy-in"),
            "bring_back": _("Whoever returns within an hour brings back what they left with"),
            "straddle": _("Straddles"),
            "run_twice": _("Run it twice, asked at the all-in"),
            "show": _("Players may show any of their cards after a hand"),
            "rabbit": _("Rabbit hunt: players may see the cards that would have come"),
            "double_board": _("A double board in every hand"),
            "seven_deuce_suited": _("A suited 7-2 counts too"),
            "bomb_double_board": _("Bomb pots have a double board"),
            "bomb_pots": _("Bomb pots"),
        }
        help_texts = {"double_board": _("Each board decides half of every pot, and nothing is run twice.")}

    def __init__(
        self, data: Any, *, club: Club, instance: CashGame, initial: dict[str, Any], like: CashGame | None = None
    ) -> None:
        blank = {name: initial.get(name) or None for name in ("ante", "mix_hands", "seven_deuce")}
        super().__init__(data, instance=instance, like=like, initial={"unit": club.currency, **initial, **blank})
        set_unit(self, club, fixed=instance.pk is not None)
        self.fields["size"].disabled = instance.pk is not None

    def clean_untimed(self) -> bool:
        """It is the table's and not the game's, but as with those of `LATER`, a post need not know of it."""
        is_known = "untimed" in self.data or self._is_unticked("untimed")
        return bool(self.cleaned_data["untimed"] if is_known else self.instance.pk and self.initial["untimed"])

    def clean_ante(self) -> int:
        return self.cleaned_data["ante"] or 0

    def clean_mix_hands(self) -> int:
        return self.cleaned_data["mix_hands"] or 0

    def clean_seven_deuce(self) -> int:
        return self.cleaned_data["seven_deuce"] or 0

    def clean(self) -> None:
        super().clean()
        for low, high, field, message in (
            ("small_blind", "big_blind", "small_blind", _("It cannot be above the big blind.")),
            ("big_blind", "min_buy_in", "min_buy_in", _("It must be at least a big blind.")),
            ("ante", "min_buy_in", "ante", _("It cannot be above the least buy-in.")),
            ("seven_deuce", "max_buy_in", "seven_deuce", _("It cannot be above the most buy-in.")),
            ("min_buy_in", "max_buy_in", "max_buy_in", _("It cannot be below the least buy-in.")),
        ):
            typed = self.cleaned_data
            if low in typed and high in typed and typed[low] > typed[high]:
                self.add_error(field, message)

    def options(self) -> list[forms.BoundField]:
        return [self[name] for name in CashGame.OPTIONS]

    def has_house_games(self) -> bool:
        """Whether their folded section holds an error, or something that the host should see before saving."""
        folded = [self[name] for name in self.LATER if name != "mix_hands"]
        return any(field.errors or field.value() for field in folded)

    def settings(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.Meta.fields} | self.games
