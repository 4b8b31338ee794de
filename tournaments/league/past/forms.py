"""Recording a past game, or correcting one: first its outline, and then a line for each player."""

from collections.abc import Sequence
from datetime import date, tzinfo
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.db.models import TextChoices
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts import clock
from accounts.checksums import checksum
from accounts.errors import Refused
from accounts.fields import AmountField
from accounts.forms import Form
from accounts.ledger.money import CURRENCIES, CURRENCY_CHOICES, Currency, format_signed
from accounts.ledger.plans import named
from accounts.ledger.services import why_currency_is_fixed
from accounts.models import Club, Game, Member
from accounts.names import clean_name, fold
from accounts.services.members import by_name
from tournaments.league.forms.seasons import DayField, PointsField, zone_names
from tournaments.league.models import Correction
from tournaments.league.past import correcting
from tournaments.league.past.lines import Known, PastLine, adds_up, has_money
from tournaments.league.past.names import PlayersField
from tournaments.league.past.writing import LARGEST_COUNT
from tournaments.models import MAX_ENTRIES

# With five fields each, about as many as one request may hold.
MOST_PLAYERS = MAX_ENTRIES - 10


class Money(TextChoices):
    NONE = "none", _("No money")
    ALL = "all", _("What each paid in and took home")
    NET = "net", _("Only how much each was up or down")


class OutlineForm(Form):
    day = DayField(label=_("Date"))
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)
    kind = forms.ChoiceField(label=_("Kind of game"), choices=Game.Kind, widget=forms.RadioSelect)
    players = PlayersField(
        label=_("Players"), help_text=_("One on each line. In a tournament, the winner comes first.")
    )
    money = forms.ChoiceField(label=_("Money"), choices=Money, widget=forms.RadioSelect)
    currency = forms.ChoiceField(label=_("Currency"), choices=CURRENCY_CHOICES, required=False)
    buy_in = AmountField(label=_("Buy-in"), required=False, help_text=_("It fills in what each paid."))
    name = forms.CharField(
        label=_("Name"), required=False, max_length=Game.NAME_LENGTH, help_text=_("Without one, it goes by its date.")
    )

    def __init__(self, data: QueryDict | None, *, club: Club, game: Game | None = None) -> None:
        super().__init__(data)
        self.club, self.game = club, game
        self.before = correcting.lines_of(game) if game else []
        self.known = {name: each for name, each in by_name(club).items() if not each.is_bot}
        self.known |= {fold(named(line.member)): line.member for line in self.before}
        self.initial = {"kind": Game.Kind.TOURNAMENT, "money": Money.NONE, "currency": club.currency}
        if game:
            self._start_from(game)
        if why_currency_is_fixed(club):
            del self.fields["currency"]
        players: Any = self.fields["players"]
        players.known = self.known
        if isinstance(buy_in := self.fields.get("buy_in"), AmountField):
            buy_in.unit = self.unit

    def _start_from(self, game: Game) -> None:
        known = {line.known for line in self.before}
        self.initial = {
            **self.initial,
            "day": correcting.day_of(game),
            "kind": game.kind,
            "players": "\n".join(named(line.member) for line in self.before),
            "money": Money.NET if Known.NET in known else Money.ALL if Known.ALL in known else Money.NONE,
            "name": game.name,
        }
        self.fields["kind"].disabled = True
        del self.fields["buy_in"]

    @property
    def unit(self) -> Currency:
        return CURRENCIES.get(self.data.get("currency", ""), self.club.unit)

    @property
    def zone(self) -> tzinfo:
        """The organizer's own, since a server often keeps UTC."""
        name = self.data.get("time_zone", "")
        return ZoneInfo(name) if name in zone_names() else timezone.get_current_timezone()

    def members(self) -> list[Member]:
        """To be tapped."""
        return list(self.club.members.current().filter(is_bot=False).order_by("folded_name"))

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if day > timezone.localdate(clock.now(), self.zone) and day != self.initial.get("day"):
            raise forms.ValidationError(_("That day is still to come. For a game to be played, choose “New game”."))
        return day

    def clean_players(self) -> list[str]:
        names: list[str] = self.cleaned_data["players"]
        if not min(2, len(self.before) or 2) <= len(names) <= MOST_PLAYERS:
            raise forms.ValidationError(gettext("Name from 2 to {most} players.").format(most=MOST_PLAYERS))
        return names

    def clean_money(self) -> str:
        money: str = self.cleaned_data["money"]
        if money == Money.NONE and self.cleaned_data.get("kind") == Game.Kind.CASH and not self.game:
            raise forms.ValidationError(_("A cash game's result is its money. Choose how you will give it."))
        return money

    def clean_name(self) -> str:
        try:
            return clean_name(name, Game.NAME_LENGTH) if (name := self.cleaned_data["name"]) else ""
        except Refused as refusal:
            raise forms.ValidationError(refusal.message) from None


class LinesForm(Form):
    """For a valid outline. It is bound only if what was sent was drawn for that outline, and otherwise keeps it."""

    drawn_for = forms.CharField(widget=forms.HiddenInput)
    order = forms.CharField(widget=forms.HiddenInput)
    unpaid = forms.BooleanField(
        label=_("Nobody has paid yet"), required=False, help_text=_("Burncard will then show who pays whom.")
    )
    reason = forms.CharField(label=_("Reason"), max_length=Correction.REASON_LENGTH)

    def __init__(self, data: QueryDict, *, outline: OutlineForm) -> None:
        self.outline, told = outline, outline.cleaned_data
        self.is_tournament, self.money = told["kind"] == Game.Kind.TOURNAMENT, told["money"]
        # A line's fields are named for its player, so that they follow a change of the list.
        self.names = {_key(outline.known.get(fold(name), name)): name for name in told["players"]}
        drawn_for = checksum([self.is_tournament, self.money, outline.unit.code, told.get("buy_in"), [*self.names]])
        super().__init__(data if data.get("drawn_for") == drawn_for and "next" not in data else None)
        if self.money == Money.NONE:
            del self.fields["unpaid"]
        if not outline.game:
            del self.fields["reason"]
        self.before = {_key(line.member): line for line in outline.before}
        for key in self.names:
            self.fields |= {f"{column}-{key}": field for column, field in self._columns().items()}
        typed = {name: data[name] for name in self.fields if name in data}
        self.initial = self._suggested() | {
            name: value for name, value in typed.items() if value or not name.startswith("paid-")
        }
        if "unpaid" in self.fields:
            was_unpaid = bool(outline.game and outline.game.money and not outline.game.settled)
            self.initial["unpaid"] = "unpaid" in data if "drawn_for" in data else was_unpaid
        self._number(data.get("order", "").split() if "order" in data else list(self.before))
        self.initial |= {"drawn_for": drawn_for, "order": " ".join(self.names)}

    def _columns(self) -> dict[str, forms.Field]:
        amount = partial(AmountField, required=False, unit=self.outline.unit)
        count = partial(forms.IntegerField, required=False, max_value=LARGEST_COUNT)
        columns: dict[str, forms.Field] = {}
        if self.is_tournament:
            columns["place"] = count(label=pgettext_lazy("in a result", "Place"), min_value=1)
            columns["knockouts"] = count(label=_("Knockouts"), min_value=0)
        if self.money == Money.ALL:
            columns |= {"paid": amount(label=_("Paid in")), "won": amount(label=_("Took home"))}
        elif self.money == Money.NET:  # A phone's number pad has no minus.
            columns["up"] = amount(label=pgettext_lazy("a result", "Up"))
            columns["down"] = amount(label=pgettext_lazy("a result", "Down"))
        if any(line.points is not None for line in self.before.values()):
            columns["points"] = KeptPointsField(label=_("Points"), required=False)
        return columns

    def _suggested(self) -> dict[str, Any]:
        values: dict[str, Any] = {f"paid-{key}": self.outline.cleaned_data.get("buy_in") for key in self.names}
        for key, line in self.before.items():
            told = {"place": line.place, "knockouts": line.knockouts or None, "points": line.points}
            if line.net is not None:
                told |= {"up": line.net} if line.net >= 0 else {"down": -line.net}
            if line.known == Known.ALL:
                told |= {"paid": line.stake.paid, "won": line.stake.won or None}
            values |= {f"{column}-{key}": value for column, value in told.items()}
        return values

    def _number(self, earlier: Sequence[str]) -> None:
        """Places follow the list, unless it has only grown at its end. Someone who had none still has none."""
        keys = list(self.names)
        placed = [key for key in keys if key not in earlier or self.initial.get(f"place-{key}", True)]
        is_grown = keys[: len(earlier)] == list(earlier)
        for place, key in enumerate(placed, start=1):
            if not is_grown or f"place-{key}" not in self.initial:
                self.initial[f"place-{key}"] = keys.index(key) + 1 if is_grown else place

    def rows(self) -> list[tuple[str, bool, list[forms.BoundField]]]:
        """Each has a name, whether that is new to the club, and its fields."""
        columns = self._columns()
        return [
            (name, fold(name) not in self.outline.known, [self[f"{column}-{key}"] for column in columns])
            for key, name in self.names.items()
        ]

    def lines(self) -> list[PastLine[str]]:
        """With names for members."""
        return [self._line(key, name) for key, name in self.names.items()]

    def _line(self, key: str, name: str) -> PastLine[str]:
        place, knockouts, paid, won, up, down, points = (
            self.cleaned_data.get(f"{column}-{key}")
            for column in ("place", "knockouts", "paid", "won", "up", "down", "points")
        )
        net = None if (paid, won, up, down) == (None,) * 4 else (won or up or 0) - (paid or down or 0)
        if self.money == Money.NET and (old := self.before.get(key)) and old.net == net:
            paid = old.paid
        return PastLine(name, place, net, paid, self.outline.cleaned_data.get("buy_in"), knockouts or 0, points)

    def clean(self) -> None:
        told = self.cleaned_data
        for key in self.names:
            if told.get(f"up-{key}") and told.get(f"down-{key}"):
                self.add_error(f"down-{key}", _("Fill in only one of the two."))
            if told.get(f"won-{key}") is not None and told.get(f"paid-{key}", 0) is None:
                self.add_error(f"paid-{key}", _("Say what they paid in, even if it is 0."))
        if self.errors:
            return
        lines = self.lines()
        if self.is_tournament and not any(line.place for line in lines):
            raise forms.ValidationError(_("Give at least one player a place."))
        if self.money != Money.NONE and not has_money(lines):
            raise forms.ValidationError(_("Fill in the amounts, or choose “No money”."))
        if told.get("unpaid") and not adds_up(lines):
            fault = gettext("The results come to {total}. To show who pays whom, they must come to nothing.")
            raise forms.ValidationError(fault.format(total=self.total()))

    def total(self) -> str:
        return format_signed(sum(line.net or 0 for line in self.lines()), self.outline.unit)


class KeptPointsField(PointsField):
    """Empty is not 0, but the season's own points. A file's may be below zero."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})

    def prepare_value(self, value: Any) -> Any:
        return "0" if value == 0 else super().prepare_value(value)

    def to_python(self, value: Any) -> int | None:  # type: ignore[override]
        typed = str(value or "").strip()
        return (-1 if typed.startswith("-") else 1) * super().to_python(typed.removeprefix("-")) if typed else None


def _key(person: Member | str) -> str:
    return checksum(fold(person if isinstance(person, str) else named(person)))[:10]
