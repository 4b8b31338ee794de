"""What the pages show: a game's sheet, and a member's results."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, Sum
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from accounts.attendance.terms import FundTerms
from accounts.ledger import past, plans, sheets
from accounts.ledger.models import PastPlayer, Transfer
from accounts.ledger.money import Currency, format_signed, unit_of
from accounts.models import Fund, Game, Member


@dataclass(frozen=True, slots=True)
class Line:
    member: Member
    totals: sheets.Totals
    in_play: int
    # They have real chips in front of them, so their result is not known yet.
    uncounted: bool = False
    # Of a past game: what they bought and took out is not known, but only the difference.
    is_net: bool = False

    @property
    def net(self) -> int:
        return self.totals.net + self.in_play


@dataclass(frozen=True, slots=True)
class FundLine:
    """What a finished game's fund put into its bank, and took out of it. It is nobody's result."""

    fund: Fund
    added: int
    cut: int
    # What each of a cash game's players owes it, on top of their result.
    fee: int

    @property
    def name(self) -> str:
        return _("{fund} (fund)").format(fund=self.fund)

    @property
    def net(self) -> int:
        return self.cut - self.added


@dataclass(frozen=True, slots=True)
class Sheet:
    game: Game
    unit: Currency | None
    lines: list[Line]
    # Those in a past game of whose money nothing is known.
    others: Sequence[Member] = ()
    fund: FundLine | None = None

    @property
    def nets_only(self) -> bool:
        return any(line.is_net for line in self.lines)

    @property
    def bought(self) -> int:
        return sum(line.totals.bought for line in self.lines) + (self.fund.added if self.fund else 0)

    @property
    def paid_out(self) -> int:
        return sum(line.totals.paid_out for line in self.lines) + (self.fund.cut if self.fund else 0)

    @property
    def in_play(self) -> int:
        return sum(line.in_play for line in self.lines)

    @property
    def corrected(self) -> int:
        """What corrections took from the bank, or below zero gave to it. Those between members cancel."""
        return sum(line.totals.corrected for line in self.lines)

    @property
    def discrepancy(self) -> int:
        """What is left in the bank of a game that is over, or below zero is missing from it."""
        taken = sum(line.net for line in self.lines) + (self.fund.net if self.fund else 0)
        return -taken if self.game.is_over and not self.game.settled else 0

    @property
    def paid_out_label(self) -> str:
        return _("Cashed out") if self.game.kind == Game.Kind.CASH else _("Paid out")

    def in_words(self) -> list[str]:
        nets = [(line.member.name, line.net) for line in self.lines]
        if self.fund and self.fund.net:
            nets.append((self.fund.name, self.fund.net))
        lines = [f"{name} {format_signed(net, self.unit)}" for name, net in nets]
        if self.fund and self.fund.fee:
            lines += FundTerms(self.fund.fund.pk, self.fund.fund.name, on_top=self.fund.fee).in_words(self.unit)
        return lines


@dataclass(frozen=True, slots=True)
class Settlement:
    """`everything` is the club's list. So is `plan`, until the game is settled, and then it is empty."""

    plan: plans.Plan
    everything: plans.Plan

    @property
    def settles_everything(self) -> bool:
        return self.plan.balances == self.everything.balances


@dataclass(frozen=True, slots=True)
class Result:
    game: Game
    at: datetime
    net: int
    running_total: int


def sheet_of(game: Game) -> Sheet:
    totals, in_play = sheets.totals(game), sheets.in_play(game)
    # Someone who only held the cash has payments, and no result.
    played = [pk for pk, line in totals.items() if line != sheets.Totals(paid=line.paid)]
    playing = game.participants.filter(playing=True).values_list("member", flat=True)
    uncounted = set(playing) if game.real_cards and game.kind == Game.Kind.CASH else set()
    known, lines, others = past.known_of(game), [], []
    for member in Member.objects.filter(pk__in=[*played, *in_play, *known]).order_by("folded_name"):
        pk = member.pk
        if known.get(pk) == PastPlayer.Known.NOTHING and pk not in played:
            others.append(member)
        else:
            is_net = known.get(pk) == PastPlayer.Known.NET
            lines.append(Line(member, totals.get(pk, sheets.Totals()), in_play.get(pk, 0), pk in uncounted, is_net))
    lines.sort(key=lambda line: (not line.uncounted, 0 if line.uncounted else -line.net, line.member.folded_name))
    return Sheet(game, unit_of(game), lines, others, _fund_line(game) if game.is_over else None)


def _fund_line(game: Game) -> FundLine | None:
    entries = list(game.transfers.standing().filter(kind__in=Transfer.OF_A_FUND).select_related("fund"))
    if not (entries and (fund := entries[0].fund)):
        return None
    added = sum(entry.amount for entry in entries if entry.target_id is None)
    cut = sum(entry.amount for entry in entries if entry.source_id is None)
    return FundLine(
        fund, added, cut, fee=next((each.amount for each in entries if each.source_id and each.target_id), 0)
    )


def settlement_of(sheet: Sheet) -> Settlement | None:
    """None while there is nothing to settle: the game is for chips, settled, still running, or does not add up."""
    game = sheet.game
    if not game.money or game.settled or not game.is_over or not sheet.lines or sheet.discrepancy:
        return None
    everything = plans.for_club(game.club)
    return Settlement(everything.on_sheet_of(game), everything)


def results_of(member: Member, *, money: bool) -> list[Result]:
    """Their finished games for money, or for chips alone, oldest first."""
    games = Game.objects.counted().filter(club=member.club_id, money=money, status=Game.Status.FINISHED)
    entries = Transfer.objects.filter(Q(source=member) | Q(target=member), game__in=games).results()
    gained, lost = (Sum("amount", filter=Q(**{side: member}), default=0) for side in ("target", "source"))
    nets = dict(entries.order_by().values_list("game").annotate(net=gained - lost))
    broke_even = member.past_games.exclude(known=PastPlayer.Known.NOTHING).values_list("game", flat=True)
    nets = dict.fromkeys(broke_even, 0) | nets
    played = games.filter(pk__in=list(nets)).annotate(at=Coalesce("started_at", "finished_at", "created_at"))
    results, total = [], 0
    for game in played.order_by("at", "pk"):
        total += nets[game.pk]
        results.append(Result(game, game.at, nets[game.pk], total))
    return results
