"""The preview's questions. Each is asked only if the files leave it open."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.checksums import checksum
from accounts.errors import Refused
from accounts.ledger.importing.forms import AmountsForm, meaning
from accounts.ledger.importing.models import Reading
from accounts.ledger.importing.plan import fits, in_units
from accounts.ledger.money import CURRENCIES, CURRENCY_CHOICES, Currency
from accounts.ledger.services import why_currency_is_fixed
from accounts.models import Club
from accounts.names import clean_name, fold
from accounts.services.members import by_name
from accounts.words.phrases import phrase
from tournaments.importing.plan import Answers, Choices, Evening, Plan, Someone
from tournaments.importing.twins import find_twins

NOBODY = "nobody"


@dataclass(frozen=True, slots=True)
class Line:
    someone: Someone
    field: forms.BoundField
    is_member: bool


class PreviewForm(AmountsForm):
    currency = forms.ChoiceField(
        label=_("Currency"),
        choices=CURRENCY_CHOICES,
        help_text=_("A club has one currency. It is fixed once the ledger has money in it."),
    )
    keep_points = forms.BooleanField(label=_("Keep the file's points"), required=False)
    seasons = forms.BooleanField(required=False, initial=True)
    twins_too = forms.BooleanField(label=_("These are other games: import them too"), required=False)

    def __init__(self, club: Club, plan: Plan, answers: Answers, data: QueryDict | None) -> None:
        super().__init__(data, initial=answers.draft)
        self.club, self.plan = club, plan
        self.members = by_name(club)
        self._cash = [each for each in plan.evenings if each.sittings and each.game is None]
        self._ask_about_money()
        self._ask_about_league()
        typing = {"list": "member-names", "autocomplete": "off", "autocapitalize": "words", "spellcheck": "false"}
        for someone in plan.people:
            self.fields[_field_of(someone)] = forms.CharField(
                label=", ".join(someone.names[:4]),
                initial=someone.suggested,
                required=False,
                widget=forms.TextInput(typing),
            )
        self._downloads: dict[str, list[int]] = {}
        self._ask_who_downloaded()
        self._people: dict[str, int | str] = {}

    @property
    def unit(self) -> Currency:
        chosen = self["currency"].value() if "currency" in self.fields else None
        return CURRENCIES.get(chosen or "", self.club.unit)

    @property
    def other_signs(self) -> list[str]:
        return [sign for sign in self.plan.signs if sign not in self.unit.symbol]

    def lines(self) -> list[Line]:
        fields = ((someone, self[_field_of(someone)]) for someone in self.plan.people)
        return [
            Line(someone, field, self._member(someone, field.value() or "") is not None) for someone, field in fields
        ]

    def member_names(self) -> list[str]:
        return sorted({member.name for member in self.members.values() if not member.is_bot}, key=fold)

    def downloads(self) -> list[forms.BoundField]:
        return [self[name] for name in self._downloads]

    def draft(self) -> dict[str, str]:
        """What was changed. The rest takes the new suggestion, once the files have been read again."""
        changed = (field for field in self if field.field.has_changed(field.field.initial, field.data))
        return {field.name: str(field.data or "") for field in changed}

    def choices(self) -> Choices:
        typed, evenings = self.cleaned_data, self.plan.evenings
        who = {key: each if isinstance(each, int) else fold(each) for key, each in self._people.items()}
        twins = {} if typed.get("twins_too") else find_twins(self.club, self.plan, who)
        written = [each for place, each in enumerate(evenings) if each.new_hands or place not in twins]
        is_for_money = any(each.has_money or (each in self._cash and self._is_money(each)) for each in written)
        return Choices(
            people={key: self._people[key] for each in written for key in each.names},
            downloaders=dict(self._downloaders()),
            reading=typed.get("reading", ""),
            cents_are_chips=self._cents_are_chips,
            currency=self.unit.code if is_for_money else "",
            settled=not typed.get("unpaid"),
            keep_points=typed.get("keep_points", False),
            seasons=self.plan.years_without_season if typed.get("seasons") else [],
            twins=twins,
        )

    def clean(self) -> None:
        for someone in self.plan.people:
            try:
                self._people |= dict.fromkeys(someone.keys, self._person(someone))
            except Refused as refusal:
                self.add_error(_field_of(someone), refusal.message)
        for places in self.plan.rivals:
            one, other = (self.plan.people[place] for place in places)
            first, second = (self._people.get(each.keys[0]) for each in (one, other))
            if first and fold(repr(first)) == fold(repr(second)) and not self.has_error(_field_of(other)):
                doubt = gettext("{one} and {other} played against each other, so they cannot be one person.")
                self.add_error(_field_of(other), doubt.format(one=one.names[0], other=other.names[0]))
        if too_fine := next((each for each in self.plan.evenings if not self._fits(each)), None):
            fault = gettext("{file} has amounts that are finer than {currency} allows.")
            self.add_error(None, fault.format(file=self.plan.files[too_fine.files[0]].name, currency=self.unit.code))

    def _ask_about_money(self) -> None:
        if not self._cash and not any(each.has_money for each in self.plan.evenings):
            del self.fields["currency"], self.fields["unpaid"]
        elif why_currency_is_fixed(self.club):
            del self.fields["currency"]
        else:
            signed = [code for code, unit in CURRENCIES.items() if [unit.symbol] == self.plan.signs]
            self.fields["currency"].initial = signed[0] if len(signed) == 1 else self.club.currency
        # A log in cents says what its amounts are, though not whether they were real.
        unknown = [each for each in self._cash if not each.in_cents]
        if not (sittings := [sitting for each in unknown or self._cash for sitting in each.sittings]):
            del self.fields["reading"]
            return
        sample, field = max(sitting.bought for sitting in sittings), self.fields["reading"]
        possible = [each for each in Reading if fits(sittings, each, self.unit) and (unknown or each != Reading.WHOLE)]
        field.choices = [(each, meaning(sample, each, self.unit)) for each in possible]  # type: ignore[attr-defined]
        if not unknown:
            field.initial = possible[0]

    def _ask_about_league(self) -> None:
        years = self.plan.years_without_season
        label = ngettext("Make a season for {years}", "Make a season for each of {years}", len(years))
        self.fields["seasons"].label = label.format(years=", ".join(map(str, years)))
        has_points = any(line.points is not None for each in self.plan.evenings for line in each.lines.values())
        for name, is_open in ("seasons", years), ("keep_points", has_points), ("twins_too", self.plan.twins):
            if not is_open:
                del self.fields[name]

    def _ask_who_downloaded(self) -> None:
        """Files whose downloader is plain share a question. Any other has its own, since a slip would show cards."""
        people = {key: someone for someone in self.plan.people for key in someone.keys}
        for download in (
            each for evening in self.plan.evenings for n in evening.nights if n.new_hands for each in n.downloads
        ):
            known = people.get(download.known or "")
            name = f"downloader-{_field_of(known) if known else download.file}"
            self._downloads.setdefault(name, []).append(download.file)
            possible = [known] if known else [people[key] for key in download.possible if key in people]
            files = self._downloads[name]
            label = ngettext("Who downloaded {file}?", "Who downloaded {file} and {count} more?", min(len(files), 2))
            self.fields[name] = forms.ChoiceField(
                label=label.format(file=self.plan.files[files[0]].name, count=len(files) - 1),
                choices=[
                    *{_field_of(each): each.names[0] for each in possible}.items(),
                    (NOBODY, gettext("Not known: leave those cards out")),
                ],
                initial=_field_of(known) if known else NOBODY,
            )

    def _downloaders(self) -> Iterator[tuple[int, str | None]]:
        keys = {_field_of(someone): someone.keys for someone in self.plan.people}
        answers = {file: self.cleaned_data[name] for name, files in self._downloads.items() for file in files}
        for download in (
            each for evening in self.plan.evenings for night in evening.nights for each in night.downloads
        ):
            theirs = keys.get(answers.get(download.file, ""), ())
            yield download.file, next((key for key in (download.known, *download.possible) if key in theirs), None)

    @property
    def _cents_are_chips(self) -> bool:
        return self.cleaned_data.get("reading") == Reading.CHIPS and all(each.in_cents for each in self._cash)

    def _is_money(self, evening: Evening) -> bool:
        return not self._cents_are_chips if evening.in_cents else self.cleaned_data.get("reading") != Reading.CHIPS

    def _fits(self, evening: Evening) -> bool:
        if evening.in_cents and evening.game is None and self._is_money(evening):
            return fits(evening.sittings, Reading.HUNDREDTHS, self.unit)
        amounts = (each for line in evening.lines.values() for each in (line.net, line.paid, line.buy_in) if each)
        return all(in_units(Decimal(each), Reading.HUNDREDTHS, self.unit) is not None for each in amounts)

    def _member(self, someone: Someone, typed: str) -> int | None:
        """The one who was suggested may have left the club, and so have no name to type."""
        if someone.member and fold(typed) == fold(someone.suggested):
            return someone.member
        return member.pk if (member := self.members.get(fold(typed))) else None

    def _person(self, someone: Someone) -> int | str:
        typed = self.cleaned_data.get(_field_of(someone), "")
        if (member := self.members.get(fold(typed))) and member.is_bot:
            raise Refused(
                phrase("name_of_a_bot", "{name} is the name of one of the club's bots. Choose another.", name=typed)
            )
        return self._member(someone, typed) or clean_name(typed)


def _field_of(someone: Someone) -> str:
    return f"person-{checksum(someone.keys[0])}"
