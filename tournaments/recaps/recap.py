"""All that a game's recap tells. Where money is left out, it is not in here, so no page or picture can show it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.dates import format_moment
from accounts.ledger.money import Currency, format_amount, format_signed, unit_of
from accounts.ledger.past import has_result
from accounts.ledger.reports import sheet_of
from accounts.models import Game
from accounts.words.phrases import listed
from tournaments.league import gathering
from tournaments.league.busts import has_busts, knockouts_among
from tournaments.league.gathering import Placing
from tournaments.league.models import Season
from tournaments.models import Deal
from tournaments.recaps import beats
from tournaments.recaps.highlights import Beat, Pot, biggest_pot, worst_beat
from tournaments.recaps.moves import MOST_NAMED, Moves, moves_in

MOST_SEASONS = 5
FEWEST_KNOCKOUTS = 2  # To be worth a mention.


@dataclass(frozen=True, slots=True)
class Line:
    member_id: int
    name: str
    place: int = 0  # 0 if it is not known.
    knockouts: int = 0
    disqualified: bool = False
    net: int | None = None
    won: int | None = None  # A tournament's prizes and bounties, if they are known for all.
    is_winner: bool = False  # In a cash game, first place is not enough: they must be up.
    out_by: Sequence[str] = ()  # Who knocked them out for good.

    @property
    def hunters(self) -> str:
        return listed(self.out_by)


@dataclass(frozen=True, slots=True)
class Recap:
    game: Game
    lines: Sequence[Line]
    unit: Currency | None
    seasons: Sequence[Moves]
    hands: int
    pot: Pot | None
    beat: Beat | None
    beat_is_sought: bool
    had_a_deal: bool
    final_of: Season | None

    @property
    def highlights(self) -> list[Pot | Beat]:
        return [each for each in (self.pot, self.beat) if each]

    @property
    def beat_is_the_pot(self) -> bool:
        """Then the hand is shown once."""
        return bool(self.pot and self.beat and self.pot.hand_id == self.beat.hand_id)

    @property
    def winners(self) -> list[Line]:
        return [line for line in self.lines if line.is_winner]

    @property
    def headline(self) -> str:
        """Empty if nobody is known to have won."""
        names = [line.name for line in self.winners]
        if not names:
            return _("It ends all square") if len(self.lines) > 1 and all(x.place == 1 for x in self.lines) else ""
        if len(names) > MOST_NAMED:
            told = ngettext("{count} player shares first place", "{count} players share first place", len(names))
            return told.format(count=len(names))
        if len(names) > 1:
            return _("{names} share first place").format(names=listed(names))
        told = _("{name} wins") if self.game.kind == Game.Kind.TOURNAMENT else _("{name} is up the most")
        return told.format(name=names[0])

    @property
    def crown(self) -> str:
        """What a final means for its season."""
        names = [line.name for line in self.winners]
        return crown_of(names) if self.final_of and names else ""

    @property
    def title(self) -> str:
        return _("{topic}: {news}").format(topic=self.game, news=self.headline) if self.headline else self.game.name

    @property
    def prize(self) -> str:
        """A lone winner's."""
        return self.amount_of(self.winners[0]) if len(self.winners) == 1 else ""

    @property
    def about(self) -> str:
        """Its day in the club's zone, and its size."""
        with timezone.override(self.game.club.zone):
            day = format_moment(self.game.started_at or self.game.created_at, "date")
        players = ngettext("{count} player", "{count} players", len(self.lines)).format(count=len(self.lines))
        hands = ngettext("{count} hand", "{count} hands", self.hands).format(count=format_amount(self.hands, None))
        deal = _("Prizes by a deal") if self.had_a_deal else ""
        return " · ".join(filter(None, [day, players, hands if self.hands else "", deal]))

    @property
    def most_knockouts(self) -> str:
        """Who had them. Empty if nobody stands out."""
        most = max((line.knockouts for line in self.lines), default=0)
        names = [line.name for line in self.lines if line.knockouts == most]
        if most < FEWEST_KNOCKOUTS or len(names) > MOST_NAMED:
            return ""
        told = _("{names}, with {count} each.") if len(names) > 1 else _("{names}, with {count}.")
        return told.format(names=listed(names), count=most)

    def amount_of(self, line: Line) -> str:
        """Where there is room for one: what they won in a tournament, and otherwise their result."""
        if line.won is not None:
            return format_amount(line.won, self.unit) if line.won else ""
        return "" if line.net is None else format_signed(line.net, self.unit)


def recap_of(game: Game, *, money: bool = True, only: Season | None = None) -> Recap | None:
    """None unless it is finished, and counts. It lacks the worst beat until that is found.

    With `only`, it tells of no other season.
    """
    if game.status != Game.Status.FINISHED or game.with_bots:
        return None
    with_amounts, found = money or not game.money, beats.found(game)
    seasons = (
        moves_in(season, game, money=money)
        for season in ([only] if only else gathering.seasons_of(game)[:MOST_SEASONS])
    )
    ended = Season.objects.filter(final__game=game).first()
    return Recap(
        game,
        lines=_lines(game, with_amounts),
        unit=unit_of(game) if with_amounts else None,
        seasons=[moves for moves in seasons if moves],
        hands=game.hands.count(),
        pot=biggest_pot(game, money=money),
        beat=worst_beat(game, found, money=money) if found else None,
        beat_is_sought=found is None,
        had_a_deal=Deal.objects.filter(tournament=game.pk, status=Deal.Status.AGREED).exists(),
        final_of=ended if not only or ended == only else None,
    )


def crown_of(champions: Sequence[str]) -> str:
    told = _("{names} share the title.") if len(champions) > 1 else _("{names} is the champion.")
    return told.format(names=listed(champions))


def _lines(game: Game, with_amounts: bool) -> list[Line]:
    if not has_result(game):
        players = game.participants.order_by("member__folded_name").values_list("member", "member__name")
        return [Line(*player) for player in players]
    placings = {placing.member_id: placing for placing, _ in gathering.finishes(game.club, [game])}
    sheet = sheet_of(game)
    amounts = {line.member.pk: line for line in sheet.lines}
    is_tournament = game.kind == Game.Kind.TOURNAMENT
    has_prizes = is_tournament and not sheet.nets_only
    names = dict(game.club.members.filter(pk__in=list(placings)).order_by("folded_name").values_list("pk", "name"))
    hunters, lines = _hunters(game, placings), []
    for pk, name in names.items():
        placing, theirs = placings[pk], amounts.get(pk)
        net, won = (theirs.net, theirs.totals.won if has_prizes else None) if theirs else (None, None)
        is_winner = placing.place == 1 and (is_tournament or (net or 0) > 0)
        net, won = (net, won) if with_amounts else (None, None)
        out_by = [names[each] for each in hunters.get(pk, [])]
        lines.append(
            Line(pk, name, placing.place, placing.knockouts, placing.disqualified, net, won, is_winner, out_by)
        )
    return sorted(lines, key=lambda line: (not line.place, line.place))


def _hunters(game: Game, placings: Mapping[int, Placing]) -> dict[int, list[int]]:
    """By victim. A correction names none, so those that no longer fit the result are left out."""
    busts = knockouts_among([game], list(placings)) if has_busts(game) else []
    busts = [bust for bust in busts if bust.came_back_by or placings[bust.victim_id].place != 1]
    counts = Counter(hunter for bust in busts for hunter in bust.hunter_ids)
    return {
        bust.victim_id: [each for each in bust.hunter_ids if counts[each] <= placings[each].knockouts]
        for bust in busts
        if not bust.came_back_by
    }
