"""Correcting, voiding and reinstating a finished tournament's result, and striking one player's from the standings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

from accounts.checksums import checksum
from accounts.errors import Refused
from accounts.facts.statements import Typed, who
from accounts.facts.telling import summarize, tell
from accounts.ledger import reasons
from accounts.ledger import services as ledger
from accounts.ledger.models import Transfer
from accounts.ledger.money import Currency, unit_of
from accounts.models import Game, Member
from accounts.reasons import clean_reason
from accounts.rows import change
from accounts.words.phrases import Money, Place, english, phrase
from tables.services.floor import open_floor
from tournaments.league import facts
from tournaments.models import Correction, Entry, Receipt, Tournament
from tournaments.services import results
from tournaments.services.field import Field

Kind = Correction.Kind
_FACTS: dict[Kind, type[facts.Amended]] = {
    Kind.CORRECTED: facts.ResultCorrected,
    Kind.VOIDED: facts.ResultVoided,
    Kind.REINSTATED: facts.ResultReinstated,
    Kind.STRUCK: facts.ResultStruck,
    Kind.RESTORED: facts.ResultRestored,
}


def stale() -> str:
    return phrase("result_changed", "This result has changed since you opened the page. Look at it again.")


STALE = english(stale())


class Line(NamedTuple):
    """One player's part of a result. A voided one has no place."""

    place: int | None = None
    knockouts: int = 0
    prize: int = 0
    bounties_won: int = 0


class Change(NamedTuple):
    entry: Entry
    before: Line
    after: Line

    @property
    def gain(self) -> int:
        return self.after.prize + self.after.bounties_won - self.before.prize - self.before.bounties_won

    def difference(self, unit: Currency | None) -> facts.Difference:
        return facts.Difference(facts.Part(*self.before), facts.Part(*self.after), unit)

    def in_words(self, unit: Currency | None) -> str:
        return self.difference(unit).in_words()


class Result(Field):
    """How a tournament ended. Lines are by entry id. A voided one is cancelled, and its entries keep their lines."""

    @cached_property
    def lines(self) -> dict[int, Line]:
        placed = (entry for entry in self.entries.values() if entry.place)
        return {entry.pk: Line(entry.place, entry.knockouts, entry.prize or 0, entry.bounties_won) for entry in placed}

    @cached_property
    def corrections(self) -> list[Correction]:
        return list(Correction.objects.filter(tournament=self.tournament).select_related("by", "entry__member"))

    @property
    def placed(self) -> list[Entry]:
        return sorted((self.by_id[pk] for pk in self.lines), key=lambda entry: entry.place or 0)

    @property
    def stands(self) -> bool:
        return self.tournament.game.status == Game.Status.FINISHED

    @property
    def voided(self) -> bool:
        return self.tournament.game.status == Game.Status.CANCELLED and self.tournament.corrected

    @property
    def version(self) -> str:
        """A form carries this, so that nobody changes a result other than the one they were looking at."""
        game = self.tournament.game
        return checksum((str(game.status), game.finished_at, self.lines, len(self.corrections)))

    def changes_to(self, lines: Mapping[int, Line]) -> list[Change]:
        """What these lines would change, or a refusal if they are not a whole result."""
        if lines.keys() != self.lines.keys():
            raise Refused(stale(), code="stale")
        check_places(line.place or 0 for line in lines.values())
        if any(number < 0 for line in lines.values() for number in line[1:]):
            raise Refused(phrase("result_negative", "Knockouts and amounts cannot be negative."))
        self._check_sums(lines)
        changes = [Change(self.by_id[pk], self.lines[pk], line) for pk, line in lines.items() if line != self.lines[pk]]
        if not changes:
            raise Refused(
                phrase("result_unchanged", "That is the result as it stands. Change something first."), code="unchanged"
            )
        return sorted(changes, key=lambda each: each.after.place or 0)

    def changes_in(self, correction: Correction) -> list[Change]:
        stored = correction.changes
        return [Change(self.by_id[each["entry"]], Line(**each["before"]), Line(**each["after"])) for each in stored]

    def paid_in(self) -> dict[int, int]:
        """By entry id, less any refund."""
        paid = dict.fromkeys(self.by_id, 0)
        for receipt in Receipt.objects.filter(entry__tournament=self.tournament):
            paid[receipt.entry_id] += receipt.price + receipt.bounty
        return paid

    def _check_sums(self, lines: Mapping[int, Line]) -> None:
        unit = unit_of(self.tournament.game)
        found, due = Money(sum(line.prize for line in lines.values()), unit), Money(self.pool, unit)
        if found != due:
            fault = phrase("prizes_sum", "The prizes add up to {found}, but must come to {due}.", found=found, due=due)
            raise Refused(fault, code="prizes")
        found, due = (Money(sum(line.bounties_won for line in each.values()), unit) for each in (lines, self.lines))
        if found != due:
            fault = phrase(
                "bounties_sum", "The bounties add up to {found}, but must come to {due}.", found=found, due=due
            )
            raise Refused(fault, code="bounties")


def check_places(places: Iterable[int]) -> None:
    ordered = sorted(places)
    for due, place in enumerate(ordered, start=1):
        if place != due and (due == 1 or place != ordered[due - 2]):
            raise Refused(_misplaced(place, due), "places")


def _misplaced(place: int, due: int) -> str:
    if place > due:
        return phrase(
            "place_skipped",
            "Nobody is {place}. Places run from 1, and tied players share the better one: 1, 2, 2, 4.",
            place=Place(due),
        )
    return phrase(
        "place_after_tie",
        "After a tie, nobody can be {place}. Places run from 1, and tied players share the better one: 1, 2, 2, 4.",
        place=Place(place),
    )


def struck(corrections: Iterable[Correction]) -> set[int]:
    """The ids of the entries that score nothing, given corrections from the oldest on."""
    latest = {each.entry_id: each.kind for each in corrections if each.entry_id}
    return {entry_id for entry_id, kind in latest.items() if kind == Kind.STRUCK}


def correct(*, game_id: int, by: Member, seen: str, reason: str, lines: Mapping[int, Line]) -> None:
    with _amending(game_id, by, seen) as result:
        game, changes = result.tournament.game, result.changes_to(lines)
        _note(result, Kind.CORRECTED, by, reason, changes)
        for each in changes:
            change(each.entry, **each.after._asdict())
            difference = each.difference(unit_of(game))
            tell(facts.PartCorrected(by=who(by), player=who(each.entry.member), difference=difference), game)
        _book(result, by, reasons.CORRECTED)


def void(*, game_id: int, by: Member, seen: str, reason: str) -> None:
    """As if it had been cancelled. Payments stand, and so become debts the other way."""
    with _amending(game_id, by, seen) as result:
        _note(result, Kind.VOIDED, by, reason, [Change(each, result.lines[each.pk], Line()) for each in result.placed])
        change(result.tournament.game, status=Game.Status.CANCELLED)
        _book(result, by, reasons.VOIDED)


def reinstate(*, game_id: int, by: Member, seen: str, reason: str) -> None:
    with _amending(game_id, by, seen, voided=True) as result:
        changes = [Change(each, Line(), result.lines[each.pk]) for each in result.placed]
        _note(result, Kind.REINSTATED, by, reason, changes)
        change(result.tournament.game, status=Game.Status.FINISHED)
        _book(result, by, reasons.REINSTATED)


def strike(*, game_id: int, by: Member, seen: str, reason: str, entry_id: int, on: bool) -> None:
    """A struck player scores nothing in any season. Places and money stay as they are."""
    with _amending(game_id, by, seen) as result:
        if entry_id not in result.lines or (entry_id in struck(result.corrections)) == on:
            raise Refused(stale(), code="stale")
        _note(result, Kind.STRUCK if on else Kind.RESTORED, by, reason, [], result.by_id[entry_id])


@contextmanager
def _amending(game_id: int, by: Member, seen: str, *, voided: bool = False) -> Iterator[Result]:
    by.require_organizer()
    with open_floor(game_id) as floor:
        tournament = Tournament.objects.get(pk=game_id, game__club=by.club_id)
        tournament.game = floor.game
        result = Result(tournament)
        if seen != result.version or not (result.voided if voided else result.stands):
            raise Refused(stale(), code="stale")
        change(tournament, corrected=True)
        yield result


def _note(
    result: Result, kind: Kind, by: Member, reason: str, changes: list[Change], entry: Entry | None = None
) -> None:
    reason = clean_reason(reason, Correction.REASON_LENGTH)
    stored = [{"entry": each.pk, "before": old._asdict(), "after": new._asdict()} for each, old, new in changes]
    Correction.objects.create(
        tournament=result.tournament, kind=kind, by=by, reason=reason, entry=entry, changes=stored
    )
    fact = _FACTS[kind](by=who(by), player=who(entry.member if entry else None), reason=Typed(reason))
    tell(fact, result.tournament.game)


def _book(result: Result, by: Member, reason: str) -> None:
    """Voiding refunds buy-ins and does not undo them, so one paid at the door is still so after reinstating."""
    game, paid = result.tournament.game, result.paid_in()
    standing: defaultdict[tuple[str, int | None], list[int]] = defaultdict(list)
    for transfer in game.transfers.standing():
        standing[transfer.kind, transfer.source_id or transfer.target_id].append(transfer.amount)
    kinds = Transfer.Kind
    due: defaultdict[str, dict[Member, list[int]]] = defaultdict(dict)
    for entry in result.entries.values():
        prize, bounties, kept = (entry.prize or 0, entry.bounties_won, paid[entry.pk]) if result.stands else (0, 0, 0)
        refund = sum(standing[kinds.BUY_IN, entry.member_id]) - kept
        for kind, total in (kinds.PRIZE, prize), (kinds.BOUNTY, bounties), (kinds.REFUND, refund):
            booked = standing[kind, entry.member_id]
            due[kind][entry.member] = booked if sum(booked) == total else [total]
    for each, amounts in due.items():
        ledger.restate(game=game, kind=each, amounts=amounts, author=by, reason=reason)
    if result.stands:
        results.sum_up(result)
    else:
        summarize(game, facts.Voided())
