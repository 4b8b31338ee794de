"""Stating a past game's result afresh. Voiding one is no different from voiding any other."""

from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.utils import timezone

from accounts.checksums import checksum
from accounts.errors import Refused
from accounts.facts.statements import Typed, who
from accounts.facts.telling import tell
from accounts.ledger import past as ledger
from accounts.ledger import reasons, sheets
from accounts.ledger.money import unit_of
from accounts.models import Club, Game, Member, Transfer
from accounts.names import clean_name
from accounts.reasons import clean_reason
from accounts.rows import change, lock
from accounts.words.phrases import phrase
from tournaments.league.facts import PartCorrected, ResultCorrected
from tournaments.league.models import Correction
from tournaments.league.past import facts, writing
from tournaments.league.past.lines import Known, PastLine, adds_up, has_money, kind_of, places_of
from tournaments.league.past.services import default_name
from tournaments.models import Entry, Tournament
from tournaments.services.corrections import Change, Line, stale

Lines = Sequence[PastLine[Member]]


def can_be_corrected(game: Game) -> bool:
    return game.status == Game.Status.FINISHED and game.past_players.exists()


def day_of(game: Game) -> date:
    return timezone.localdate(game.started_at or game.created_at)


def lines_of(game: Game) -> list[PastLine[Member]]:
    """Its result as it stands, the best first."""
    totals, entries = sheets.totals(game), {each.member_id: each for each in Entry.objects.filter(tournament=game.pk)}
    lines = []
    for player in game.past_players.select_related("member").order_by("pk"):
        entry, money = entries.get(player.member_id, Entry()), totals.get(player.member_id, sheets.Totals())
        net = None if player.known == Known.NOTHING else money.net
        paid = money.bought if player.known == Known.ALL else None
        lines.append(PastLine(player.member, entry.place, net, paid, None, entry.knockouts, player.points))
    return sorted(lines, key=lambda line: (line.place is None, line.place, line.net is None, -(line.net or 0)))


def version(game: Game) -> str:
    """A form carries this, so that nobody changes a result other than the one they were looking at."""
    lines = [line.of(line.member.pk) for line in lines_of(game)]
    return checksum((str(game.status), game.name, game.started_at, game.settled, lines))


@transaction.atomic
def correct_past_game(
    *, game: Game, by: Member, seen: str, reason: str, day: date, name: str, lines: Lines, settled: bool
) -> None:
    """Payments that were really made stand. A name that only gave the date follows it."""
    by.require_organizer()
    game = lock(Game, game.pk)
    lock(Club, game.club_id)
    if not can_be_corrected(game) or seen != version(game):
        raise Refused(stale(), "stale")
    writing.check(game.club_id, lines)
    settled, before = settled or not adds_up(lines), lines_of(game)
    reason = clean_reason(reason, Correction.REASON_LENGTH)
    _check_change(game, lines, settled)

    _retitle(game, by, day, name)
    change(game, settled=settled, money=game.money or has_money(lines))
    if before != list(lines):
        _restate(game, before, lines)
    ledger.book(game, {line.member: line.stake for line in lines}, undoing=(by, reasons.CORRECTED))
    if seen == version(game):
        raise Refused(phrase("result_unchanged", "That is the result as it stands. Change something first."))
    tell(ResultCorrected(by=who(by), reason=Typed(reason)), game)
    if game.kind == Game.Kind.TOURNAMENT:
        _note(game, by, reason, before, lines)


def _check_change(game: Game, lines: Lines, settled: bool) -> None:
    if kind_of(lines) != game.kind:
        raise Refused(phrase("past_needs_place", "Give at least one player a place."), "places")
    if settled and game.transfers.standing().filter(kind=Transfer.Kind.PAYMENT).exists():
        why = phrase("past_has_payments", "Payments have been marked for this game. Undo them before you settle it.")
        raise Refused(why, "payments")


def _retitle(game: Game, by: Member, day: date, name: str) -> None:
    old_day, old_name = day_of(game), game.name
    if day != old_day and game.started_at and game.finished_at:
        change(game, started_at=game.started_at + (day - old_day), finished_at=game.finished_at + (day - old_day))
        tell(facts.Redated(by=who(by), before=str(old_day), after=str(day)), game)
    if name in ("", default_name(game.kind, old_day)):
        name = default_name(game.kind, day)
    change(game, name=clean_name(name, Game.NAME_LENGTH))
    if game.name != old_name:
        tell(facts.Renamed(by=who(by), before=Typed(old_name), after=Typed(game.name)), game)


def _restate(game: Game, before: Lines, lines: Lines) -> None:
    """Someone who is left out still belongs to the game if they are in its hands."""
    left_out = {line.member for line in before} - {line.member for line in lines}
    in_hands = game.hands.values("players__member")
    game.participants.filter(member__in=left_out).exclude(member__in=in_hands).delete()
    writing.store(game, lines)


def _note(game: Game, by: Member, reason: str, before: Lines, after: Lines) -> None:
    """As any tournament's correction is noted, with amounts only where all of them are known."""
    tournament = Tournament.objects.get(pk=game.pk)
    change(tournament, corrected=True)
    with_money = all(line.known != Known.NET for line in (*before, *after))
    old, new = (_parts(lines, with_money=with_money) for lines in (before, after))
    stored = []
    for entry in tournament.entries.select_related("member").order_by("place", "pk"):
        (was, paid_before), (now, paid) = (each.get(entry.member, (Line(), 0)) for each in (old, new))
        if (was, paid_before) != (now, paid):
            changed = Change(entry, was, now).with_purchases((paid_before, paid), (0, 0))
            stored.append({"entry": entry.pk, "before": was._asdict(), "after": now._asdict(), "paid": changed.paid})
            tell(
                PartCorrected(by=who(by), player=who(entry.member), difference=changed.difference(unit_of(game))), game
            )
    tournament.corrections.create(kind=Correction.Kind.CORRECTED, by=by, reason=reason, changes=stored)


def _parts(lines: Lines, *, with_money: bool) -> dict[Member, tuple[Line, int]]:
    return {
        line.member: (Line(place, line.knockouts, line.stake.won * with_money), line.stake.paid * with_money)
        for line, place in zip(lines, places_of(lines), strict=True)
    }
