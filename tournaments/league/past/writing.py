"""The rows that hold a past game's result, when it is recorded and when it is corrected."""

from collections.abc import Sequence

from accounts.errors import Refused
from accounts.facts.statements import Statement, who
from accounts.facts.telling import summarize
from accounts.ledger.facts import PastSummary
from accounts.ledger.money import LARGEST_AMOUNT
from accounts.models import Game, Member, Participant, PastPlayer
from accounts.rows import change
from accounts.words.phrases import phrase
from tournaments.league.past.lines import PastLine, buy_in_of, places_of
from tournaments.models import MAX_ENTRIES, Entry, Receipt, Tournament
from tournaments.rules.points import MOST_POINTS, POINT
from tournaments.services import states

# Of a place, or of knockouts.
LARGEST_COUNT = 100_000


def check(club_id: int, lines: Sequence[PastLine[Member]]) -> None:
    """The caller holds the club's lock, which a merge also takes."""
    if not 0 < len(lines) <= MAX_ENTRIES:
        raise Refused(phrase("past_players", "A past game has from 1 to {most} players.", most=MAX_ENTRIES), "players")
    ids = [line.member.pk for line in lines]
    fit = set(Member.objects.filter(pk__in=ids, club=club_id, merged_into=None, retracted=False).values_list("pk"))
    seen = set()
    for line in lines:
        name = line.member.name
        if (line.member.pk,) not in fit:
            raise Refused(phrase("past_gone", "{name} has been merged or removed meanwhile.", name=name), "stale")
        if line.member in seen:
            raise Refused(phrase("past_twice", "{name} is in this game twice.", name=name), "twice")
        if not _is_in_range(line):
            raise Refused(phrase("past_out_of_range", "A figure of {name}'s is out of range.", name=name), "amount")
        seen.add(line.member)


def _is_in_range(line: PastLine[Member]) -> bool:
    return (
        all(
            0 <= amount <= LARGEST_AMOUNT
            for amount in (line.stake.paid, line.stake.won, line.paid or 0, line.buy_in or 0)
        )
        and all(0 <= count <= LARGEST_COUNT for count in (line.place or 0, line.knockouts))
        and abs(line.points or 0) <= MOST_POINTS * POINT
    )


def store(game: Game, lines: Sequence[PastLine[Member]]) -> None:
    """All but the ledger's part, over any result that the game has."""
    game.past_players.all().delete()
    PastPlayer.objects.bulk_create(
        PastPlayer(game=game, member=line.member, known=line.known, points=line.points) for line in lines
    )
    joined = (Participant(game=game, member=line.member, playing=False) for line in lines)
    Participant.objects.bulk_create(joined, ignore_conflicts=True)
    if game.kind == Game.Kind.TOURNAMENT:
        _store_entries(game, lines)
    summarize(game, _summary_of(game))


def _summary_of(game: Game) -> Statement:
    if winners := Entry.objects.filter(tournament=game.pk, place=1).select_related("member").order_by("pk"):
        return states.WonBy(tuple(who(entry.member) for entry in winners))
    return PastSummary(count=game.past_players.count())


def _store_entries(game: Game, lines: Sequence[PastLine[Member]]) -> None:
    """An entry keeps its id, by which corrections know it. That of someone who is left out stays as a no-show's."""
    tournament, _ = Tournament.objects.get_or_create(game=game, defaults={"entry_closed": True})
    change(tournament, buy_in=buy_in_of(lines) or tournament.buy_in)
    Receipt.objects.filter(entry__tournament=tournament).delete()
    tournament.entries.update(exit=Entry.Exit.NO_SHOW, place=None, knockouts=0, prize=None)
    entries = [
        Entry(tournament=tournament, member=line.member, place=place, knockouts=line.knockouts, prize=line.stake.won)
        for line, place in zip(lines, places_of(lines), strict=True)
    ]
    Entry.objects.bulk_create(
        entries,
        update_conflicts=True,
        unique_fields=["tournament", "member"],
        update_fields=["exit", "place", "knockouts", "prize"],
    )
    Receipt.objects.bulk_create(
        Receipt(entry=entry, kind=Receipt.Kind.ENTRY, price=line.stake.paid, chips=0)
        for entry, line in zip(entries, lines, strict=True)
    )
