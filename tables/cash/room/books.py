"""A game as its host sees it: who is in, for how much, and what has been counted."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from accounts.attendance.services import coming
from accounts.checksums import checksum
from accounts.facts import telling
from accounts.facts.statements import Statement
from accounts.ledger import voiding
from accounts.ledger.models import TransferQuerySet
from accounts.ledger.money import format_amount, unit_of
from accounts.ledger.sheets import credit_from
from accounts.models import Game, Member, Transfer
from accounts.words.phrases import Money, phrase
from tables.cash.room import facts

Kind = Transfer.Kind


@dataclass(frozen=True, slots=True)
class Player:
    member: Member
    entries: list[Transfer]  # Their buy-ins and cash-outs that stand, oldest first.
    has_left: bool
    count: int | None

    @property
    def buy_ins(self) -> list[Transfer]:
        return [entry for entry in self.entries if entry.kind == Kind.BUY_IN]

    @property
    def bought(self) -> int:
        return sum(entry.amount for entry in self.buy_ins)

    @property
    def cashed_out(self) -> int:
        return sum(entry.amount for entry in self.entries if entry.kind == Kind.CASH_OUT)

    @property
    def final_cash_out(self) -> Transfer | None:
        """What their count became, once the game is over. Merging members renews entries, so it is known by amount."""
        found = (entry for entry in self.entries[::-1] if (entry.kind, entry.amount) == (Kind.CASH_OUT, self.count))
        return next(found, None)

    @property
    def at_table(self) -> bool:
        return bool(self.buy_ins) and not self.has_left

    @property
    def version(self) -> str:
        """Changes with each step that is recorded for them. A form carries it, to act only on what it showed."""
        return checksum(([entry.pk for entry in self.entries], self.has_left))


class Books:
    def __init__(self, game: Game) -> None:
        self.game, self.unit = game, unit_of(game)
        entries: defaultdict[int | None, list[Transfer]] = defaultdict(list)
        for entry in with_bank(game).standing().filter(kind__in=[Kind.BUY_IN, Kind.CASH_OUT]).order_by("at", "pk"):
            entries[entry.source_id or entry.target_id].append(entry)
        counts = dict(game.final_counts.values_list("member", "amount"))
        self.players = [
            Player(each.member, entries[each.member_id], not each.playing, counts.get(each.member_id))
            for each in game.participants.select_related("member").order_by("member__folded_name", "pk")
        ]
        self.played = [player for player in self.players if player.entries]
        self.at_table = [player for player in self.players if player.at_table]
        self.uncounted = [player for player in self.at_table if player.count is None]
        self.in_play = sum(player.bought - player.cashed_out for player in self.players)
        self.counted = sum(player.count or 0 for player in self.at_table)

    @property
    def difference(self) -> int:
        """Above zero the count is short, and below zero it is over."""
        return self.in_play - self.counted

    @property
    def verdict(self) -> str:
        """Such as "$5.00 short"."""
        amount = self.money(abs(self.difference))
        if self.difference > 0:
            return phrase("count_short", "{amount} short", amount=amount)
        return phrase("count_over", "{amount} over", amount=amount)

    @property
    def fingerprint(self) -> str:
        """Changes with any figure that ending the game depends on."""
        figures = [
            (each.member.pk, [entry.pk for entry in each.entries], each.has_left, each.count) for each in self.played
        ]
        return checksum((figures, sorted(self.corrected.items())))

    @cached_property
    def corrected(self) -> dict[int, int]:
        """By member, what corrections between two people have made of their result."""
        between_people = self.game.transfers.standing().filter(source__isnull=False, target__isnull=False)
        return credit_from(between_people.filter(kind=Kind.CORRECTION))

    @cached_property
    def expected(self) -> list[Player]:
        """Those who are listed or said yes, and have not bought in."""
        listed = [player.member for player in self.players]
        players = self.players + [self.player(each) for each in coming(self.game) if each not in listed]
        return [player for player in players if not player.entries and player.member.removed_at is None]

    def player(self, member: Member) -> Player:
        return next((each for each in self.players if each.member == member), Player(member, [], False, None))

    def money(self, amount: int) -> Money:
        return Money(amount, self.unit)

    def words(self, amount: int) -> str:
        return format_amount(amount, self.unit)


def with_bank(game: Game) -> TransferQuerySet:
    return Transfer.objects.filter(Q(source=None) | Q(target=None), game=game)


def entries_made(game: Game, member: Member) -> int:
    """It only ever grows, so a form that carries it can be told from one sent twice, or by a second host."""
    return with_bank(game).filter(Q(source=member) | Q(target=member)).count()


def summarize(game: Game) -> None:
    """The game's line in the club's lists."""
    if voiding.is_void(game):
        return
    books = Books(game)
    lines: dict[str, Statement] = {
        Game.Status.SCHEDULED: facts.ToCome(books.money(game.real_cash.buy_in)),
        Game.Status.RUNNING: facts.AtTheTable(len(books.at_table)),
        Game.Status.FINISHED: facts.Played(len(books.played)),
        Game.Status.CANCELLED: facts.NeverPlayed(),
    }
    telling.summarize(game, lines[game.status])
