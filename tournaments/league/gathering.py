"""Which games a season holds, and how each player finished in them. The queries are as few for any size."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from statistics import median_low
from typing import NamedTuple

from django.db.models import Q, Sum

from accounts.csv_export import amount_cell
from accounts.ledger.models import PastPlayer, Transfer
from accounts.ledger.money import Currency
from accounts.ledger.past import HAS_RESULT, has_result
from accounts.models import Club, Game
from tournaments.league.models import Pick, Season
from tournaments.models import Entry
from tournaments.rules import places
from tournaments.rules.points import Finish, Score, Scoring

Known = PastPlayer.Known
_PAST = "game", "member", "known", "points"


class Placing(NamedTuple):
    game_id: int
    member_id: int
    place: int  # 0 if it is not known.
    knockouts: int
    buy_in: int
    spent: int
    entry_id: int | None = None
    disqualified: bool = False
    points: int | None = None  # Those that they keep from a past game's own record.


def played(club: Club) -> list[Game]:
    """The club's finished games and its voided ones, oldest first."""
    voided = Q(status=Game.Status.CANCELLED, tournament__corrected=True)
    games = club.games.counted().filter(Q(status=Game.Status.FINISHED) | voided, HAS_RESULT).exclude(started_at=None)
    return list(games.select_related("final").order_by("started_at", "pk"))


def games_in(season: Season) -> list[Game]:
    """With those that were voided."""
    picks = dict(season.picks.values_list("game", "counts"))
    return [game for game in played(season.club) if picks.get(game.pk, season.gathers(game))]


def seasons_of(game: Game) -> list[Season]:
    if game.status != Game.Status.FINISHED or game.with_bots or not has_result(game):
        return []
    picks = dict(Pick.objects.filter(game=game).values_list("season", "counts"))
    seasons = Season.objects.filter(club=game.club_id)
    return [season for season in seasons if picks.get(season.pk, season.gathers(game))]


def seasons_for(game: Game) -> list[Season]:
    """Those that it counts in or, if it is not over, that it is set to count in."""
    if game.is_over:
        return seasons_of(game)
    return [season for season in Season.objects.filter(club=game.club_id) if season.expects(game)]


def doubled_in(game: Game) -> list[Season]:
    doubling = set(game.doubles.values_list("season", flat=True))
    return [season for season in seasons_for(game) if season.pk in doubling] if doubling else []


def final_of(season: Season) -> Game | None:
    """Unless it was cancelled or voided. Once it is finished, its winner has won the season."""
    return Game.objects.filter(final__season=season).exclude(status=Game.Status.CANCELLED).first()


def finishes(club: Club, games: Sequence[Game]) -> Iterator[tuple[Placing, Finish]]:
    past = list(PastPlayer.objects.filter(game__in=[game.pk for game in games if game.origin]).values_list(*_PAST))
    kept = {(game, member): points for game, member, _, points in past if points is not None}
    cash_games = [game for game in games if game.kind == Game.Kind.CASH]
    by_game: defaultdict[int, list[Placing]] = defaultdict(list)
    for each in chain(_in_tournaments(games), _in_cash_games(cash_games, past)):
        by_game[each.game_id].append(each._replace(points=kept.get(each[:2])) if kept else each)
    for game in games:
        yield from finishes_of(by_game[game.pk], club.unit if game.money else None)


def finishes_of(placings: Sequence[Placing], unit: Currency | None) -> Iterator[tuple[Placing, Finish]]:
    """Of one game. Those without a place share the places that are left, from the best one."""
    sharing = Counter(each.place for each in placings)
    taken = {at for place, count in sharing.items() if place for at in range(place, place + count)}
    players = max([len(placings), *taken])
    first_left = next(place for place in range(1, players + 2) if place not in taken)
    for each in placings:
        amounts = (each.buy_in, max(each.spent, each.buy_in)) if each.buy_in and unit else ()
        stake = (amount_cell(amount, unit) for amount in amounts)
        yield each, Finish(each.place or first_left, players, sharing[each.place], each.knockouts, *stake)


def score(scoring: Scoring, placing: Placing, finish: Finish) -> Score:
    return scoring.score(finish) if placing.points is None else Score(placing.points)


def by_net(game_id: int, nets: Mapping[int, int | None], bought: Mapping[int, int]) -> Iterator[Placing]:
    """A cash game's players, by member id. What the middle player bought stands for the buy-in."""
    usual = median_low(bought.values()) if bought else 0
    found = places.places({member: net for member, net in nets.items() if net is not None}, still_in=0)
    for member in nets:
        yield Placing(game_id, member, found.get(member, 0), 0, usual, bought.get(member, 0))


def _in_tournaments(games: Sequence[Game]) -> Iterator[Placing]:
    only_played = Q(tournament__in=[game.pk for game in games if game.origin], exit="")
    entries = Entry.objects.filter(Q(place__isnull=False) | only_played, tournament__in=[game.pk for game in games])
    rows = entries.annotate(spent=Sum("receipts__price", default=0) + Sum("receipts__bounty", default=0)).values_list(
        "pk", "tournament", "member", "place", "knockouts", "exit", "tournament__buy_in", "tournament__bounty", "spent"
    )
    for pk, game, member, place, knockouts, how, buy_in, bounty, spent in rows:
        yield Placing(game, member, place or 0, knockouts, buy_in + bounty, spent, pk, how == Entry.Exit.DISQUALIFIED)


def _in_cash_games(games: Sequence[Game], past: Iterable[tuple[int, int, str, int | None]]) -> Iterator[Placing]:
    """Those who bought in, or are said to have played."""
    nets: defaultdict[int | None, Counter[int | None]] = defaultdict(Counter)
    bought: defaultdict[int, Counter[int]] = defaultdict(Counter)
    transfers = Transfer.objects.filter(game__in=games).results()
    for game, kind, source, target, amount in transfers.values_list("game", "kind", "source", "target", "amount"):
        nets[game][source] -= amount
        nets[game][target] += amount
        if kind == Transfer.Kind.BUY_IN:
            bought[game][source] += amount
    known: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for game, member, how_much, _ in past:
        known[game][member] = how_much
    for game in (each.pk for each in games):
        players = dict.fromkeys(bought[game], Known.ALL) | known[game]
        results = {member: None if each == Known.NOTHING else nets[game][member] for member, each in players.items()}
        yield from by_net(game, results, {} if Known.NET in players.values() else bought[game])
