"""The forms that change a tournament's result."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.amounts import apportion
from accounts.errors import Refused
from accounts.fields import AmountField
from accounts.ledger import forms as ledger_forms
from accounts.ledger.money import unit_of
from accounts.models import Member
from accounts.names import MEMBER_NAME_LENGTH, clean_name, fold
from accounts.services.members import by_name
from accounts.words.phrases import phrase
from tournaments.league.spoils import spoils_of
from tournaments.models import Entry
from tournaments.services.corrections import NEWCOMER, Change, Line, Result, check_places, too_few

MOST_REENTRIES = 99


class ReasonForm(ledger_forms.ReasonForm):
    def __init__(self, *args: Any, result: Result) -> None:
        super().__init__(*args)
        self.initial = {"seen": result.version}
        self.result = result


class CorrectionForm(ReasonForm):
    """A line for each player, and an empty one. The columns that are left alone follow the places."""

    newcomer = forms.CharField(
        label=_("Name"), required=False, max_length=MEMBER_NAME_LENGTH, widget=forms.TextInput({"list": "members"})
    )

    def __init__(self, *args: Any, result: Result) -> None:
        super().__init__(*args, result=result)
        tournament, lines = result.tournament, result.lines
        unit = unit_of(tournament.game)
        by_places = result.prizes_for({pk: line.place or 0 for pk, line in lines.items()})
        typed_before = by_places != {pk: line.prize for pk, line in lines.items()}
        self._usual = result.paid_in() | {NEWCOMER: tournament.buy_in + tournament.bounty}
        for pk, line in (lines | {NEWCOMER: Line()}).items():
            fields: dict[str, forms.Field] = {
                "place": forms.IntegerField(
                    label=pgettext_lazy("in a result", "Place"),
                    required=False,
                    min_value=1,
                    max_value=len(lines) + 1,
                    initial=line.place,
                ),
                "knockouts": forms.IntegerField(
                    label=_("Knockouts"),
                    required=False,
                    min_value=0,
                    max_value=max(result.entry_count + (MOST_REENTRIES if result.reentry else 0), line.knockouts),
                    initial=line.knockouts,
                ),
            }
            if result.reentry:
                fields["reentries"] = forms.IntegerField(
                    label=_("Re-entries"),
                    required=False,
                    min_value=0,
                    max_value=max(MOST_REENTRIES, result.reentries_of(pk)),
                    initial=result.reentries_of(pk),
                )
            amount = partial(AmountField, required=False, unit=unit)
            if result.pool:
                fields["prize"] = amount(label=_("Prize"), initial=line.prize if typed_before else None)
            if result.bounty_pool:
                fields["bounties"] = amount(label=_("Bounties"), initial=line.bounties_won)
            if unit or result.pool:
                fields["paid"] = amount(label=_("Paid in"), initial=self._usual[pk])
            self.fields |= {f"{name}-{pk}": field for name, field in fields.items()}

    def clean_newcomer(self) -> str:
        try:
            return clean_name(name) if (name := self.cleaned_data["newcomer"]) else ""
        except Refused as refusal:
            raise forms.ValidationError(refusal.message) from None

    def clean(self) -> None:
        if self.cleaned_data.get(f"place-{NEWCOMER}") and self.cleaned_data.get("newcomer") == "":
            self.add_error("newcomer", _("Type their name, or empty their place."))

    def rows(self) -> list[tuple[Entry, list[forms.BoundField]]]:
        return [(entry, self._fields_of(entry.pk)) for entry in self.result.placed]

    def newcomers_row(self) -> list[forms.BoundField]:
        return self._fields_of(NEWCOMER)

    def adds_someone(self) -> bool:
        return bool(self["newcomer"].value()) or any(
            field.errors for field in [self["newcomer"], *self.newcomers_row()]
        )

    def others(self) -> list[str]:
        """The names that could be added."""
        members = Member.objects.current().filter(club=self.result.tournament.game.club_id, is_bot=False)
        members = members.exclude(pk__in=[entry.member_id for entry in self.result.placed])
        return list(members.order_by("folded_name").values_list("name", flat=True))

    def paid(self) -> dict[int, int]:
        """A field that is empty or left alone follows the re-entries."""
        result, totals = self.result, self._column("paid")
        cost = result.reentry.price + result.tournament.bounty if result.reentry else 0
        due = {pk: self._usual[pk] + cost * (count - result.reentries_of(pk)) for pk, count in self.reentries().items()}
        return {pk: due[pk] if typed is None or typed == self._usual[pk] else typed for pk, typed in totals.items()}

    def reentries(self) -> dict[int, int]:
        typed = self._column("reentries")
        return {pk: self.result.reentries_of(pk) if count is None else count for pk, count in typed.items()}

    def outcome(self) -> tuple[dict[int, Line], list[Change]]:
        """The lines for `corrections.correct`, and what they would change."""
        typed = self._column("place")
        places = _in_order(typed, {pk: line.place or 0 for pk, line in self.result.lines.items()})
        draft = Result(self.result.tournament)
        draft.suppose(self.paid(), typed.keys() - places.keys(), self._newcomer(), self.reentries())
        prizes, knockouts, bounties = (
            {pk: self._column(name)[pk] or 0 for pk in places} for name in ("prize", "knockouts", "bounties")
        )
        if not any(prizes.values()):
            prizes = draft.prizes_for(places)
            if sum(prizes.values()) != draft.pool:
                raise Refused(
                    phrase(
                        "places_against_deal", "These places do not fit the deal that was made, so type each prize."
                    ),
                    code="deal",
                )
        before = [pk for pk, line in self.result.lines.items() if line.place == 1]
        after = [pk for pk, place in places.items() if place == 1]
        spoils = spoils_of(self.result)
        if self._is_untouched("knockouts") and len(before) == len(after) == 1:
            _hand_over(knockouts, spoils.knockouts, before, after)
        if self._is_untouched("bounties"):
            _hand_over(bounties, spoils.bounties, before, after)
            # As at the table, the winner takes a bounty that nobody else won.
            bounties[after[0]] = max(0, bounties[after[0]] + draft.bounty_pool - sum(bounties.values()))
        lines = dict.fromkeys(typed, Line())
        lines |= {pk: Line(places[pk], knockouts[pk], prizes[pk], bounties[pk]) for pk in places}
        return lines, draft.changes_to(lines)

    def _fields_of(self, pk: int) -> list[forms.BoundField]:
        names = (f"{name}-{pk}" for name in ("place", "knockouts", "reentries", "paid", "prize", "bounties"))
        return [self[name] for name in names if name in self.fields]

    def _column(self, name: str) -> dict[int, int | None]:
        rows = [*self.result.lines, *([NEWCOMER] if self.cleaned_data["newcomer"] else [])]
        return {pk: self.cleaned_data.get(f"{name}-{pk}") for pk in rows}

    def _is_untouched(self, name: str) -> bool:
        fields = ((self.fields.get(f"{name}-{pk}"), typed) for pk, typed in self._column(name).items())
        return all(field is None or (typed or 0) == field.initial for field, typed in fields)

    def _newcomer(self) -> Entry | None:
        """Unsaved, for the preview."""
        if not (name := self.cleaned_data["newcomer"]):
            return None
        member = by_name(self.result.tournament.game.club).get(fold(name)) or Member(pk=0, name=name)
        self.result.require_absent(member)
        return Entry(pk=NEWCOMER, member=member)


def _in_order(typed: Mapping[int, int | None], before: Mapping[int, int]) -> dict[int, int]:
    """The places of those who played. Unless the host has renumbered them, they make room or close up by themselves."""
    others = {pk: typed[pk] or place for pk, place in before.items()}
    playing = {pk: place or len(typed) for pk, place in typed.items() if place or pk == NEWCOMER}
    if not playing:
        raise Refused(too_few())
    try:
        check_places(others.values())
    except Refused:
        check_places(playing.values())
        return playing
    # A newcomer goes ahead of whoever had their place.
    order = {pk: (place, pk != NEWCOMER) for pk, place in playing.items()}
    return {pk: 1 + sum(other < mine for other in order.values()) for pk, mine in order.items()}


def _hand_over(column: dict[int, int], amount: int, losers: list[int], winners: list[int]) -> None:
    """Nobody gives up more than they have."""
    if set(losers) == set(winners):
        return
    shares = dict(zip(losers, apportion(amount, [1] * len(losers)), strict=True))
    taken = {pk: min(share, column[pk]) for pk, share in shares.items() if pk in column}
    for pk, share in taken.items():
        column[pk] -= share
    for pk, share in zip(winners, apportion(sum(taken.values()), [1] * len(winners)), strict=True):
        column[pk] += share
