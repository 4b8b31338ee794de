"""A tournament as it stands: who is in, what may be bought and what there is to win. This only reads."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cached_property

from accounts.facts.statements import Who
from accounts.models import Game
from tables.models import Table
from tournaments.models import Deal, Entry, Extra, Receipt, Tournament
from tournaments.rules import payouts
from tournaments.rules.structures import level_at, number_at

BACK_IN = (Extra.Kind.REBUY, Extra.Kind.REENTRY)


class Field:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.structure = tournament.structure()
        self.extras = {extra.kind: extra for extra in tournament.extras.all()}
        self.entries = {entry.member_id: entry for entry in tournament.entries.select_related("member").order_by("pk")}
        self.bought: defaultdict[int, Counter[str]] = defaultdict(Counter)  # By entry.
        self.pool = self.bounty_pool = self.chips_in_play = 0
        receipts = Receipt.objects.filter(entry__tournament=tournament)
        for row in receipts.values_list("entry", "kind", "price", "bounty", "chips"):
            self.count(*row)
        if tournament.game.status == Game.Status.SCHEDULED:  # Nobody pays until the start.
            for entry in self.entries.values():
                self.count(
                    entry.pk, Receipt.Kind.ENTRY, tournament.buy_in, tournament.bounty, tournament.starting_stack
                )

    def count(self, entry_id: int, kind: str, price: int, bounty: int, chips: int, times: int = 1) -> None:
        """With `times` at -1, it takes a receipt back."""
        self.bought[entry_id][kind] += times
        self.pool += times * price
        self.bounty_pool += times * bounty
        self.chips_in_play += times * chips

    @property
    def winners(self) -> tuple[Who, ...]:
        return tuple(Who(member) for member, entry in self.entries.items() if entry.place == 1)

    @property
    def level_number(self) -> int:
        return number_at(self.structure, self.tournament.level_index)

    @property
    def on_break(self) -> bool:
        return level_at(self.structure, self.tournament.level_index).is_break

    @property
    def alive(self) -> list[Entry]:
        """Those with a seat and, when their last hand began, chips."""
        return [entry for entry in self.entries.values() if entry.bust_order is None and not self.has_left(entry)]

    def has_left(self, entry: Entry) -> bool:
        """A no-show who has been refunded."""
        bought = self.bought[entry.pk]
        return bought[Receipt.Kind.REFUND] == bought[Receipt.Kind.ENTRY]

    @property
    def offers(self) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.offer_open]

    @property
    def entry_count(self) -> int:
        """Re-entries count, and rebuys do not."""
        kinds = Receipt.Kind
        return sum(each[kinds.ENTRY] + each[kinds.REENTRY] - each[kinds.REFUND] for each in self.bought.values())

    @property
    def prizes(self) -> list[int]:
        """From first place down."""
        players = sum(not self.has_left(entry) for entry in self.entries.values())
        shares = self.tournament.payout_shares or payouts.suggested(max(self.entry_count, 2))
        return payouts.prizes(self.pool, shares, unit=self.tournament.payout_unit, players=max(players, 1))

    def prizes_for(self, places: Mapping[int, int]) -> dict[int, int]:
        """Both by entry id. Those in a deal keep what they agreed, and first place takes what was left to play for."""
        prizes = payouts.award(self.prizes, places)
        reserve = payouts.award([self.last_agreed.reserve if self.last_agreed else 0], places)
        dealt = {pk: amount for pk in places if (amount := self.by_id[pk].dealt) is not None}
        return prizes | {pk: amount + reserve[pk] for pk, amount in dealt.items()}

    @property
    def paid_places(self) -> int:
        """Rounding can leave the last places of the table with nothing."""
        return sum(prize > 0 for prize in self.prizes)

    @property
    def prizes_left(self) -> list[int]:
        """What those still in are playing for."""
        return [self.last_agreed.reserve] if self.last_agreed else self.prizes[: len(self.alive)]

    @property
    def entry_open(self) -> bool:
        """Whether anybody could still come in or back, which would change the places."""
        windows = [extra.last_level for kind, extra in self.extras.items() if kind in BACK_IN]
        in_time = self.level_number <= max([self.tournament.late_levels, *windows])
        return not self.tournament.entry_closed and (in_time or bool(self.offers))

    @property
    def pool_is_final(self) -> bool:
        add_on = self.extras.get(Extra.Kind.ADD_ON)
        selling = add_on is not None and self.level_number <= add_on.last_level and not self.last_agreed
        queued = any(entry.add_on_queued for entry in self.entries.values())
        return self.tournament.game.is_over or not (self.entry_open or selling or queued)

    @property
    def late_registration_open(self) -> bool:
        return self.entry_open and self.level_number <= self.tournament.late_levels and not self.deal

    def choices(self, entry: Entry) -> list[Extra]:
        """How someone who is out may come back. An offer stands even if its level ends meanwhile."""
        if entry.exit or entry.bust_order is None or self.tournament.entry_closed:
            return []
        if entry.offer_open:
            return [extra for kind in BACK_IN if (extra := self.for_sale(entry, kind, entry.offer_level))]
        reentry = None if self.deal else self.for_sale(entry, Extra.Kind.REENTRY, self.level_number)
        return [reentry] if reentry else []

    def add_on_for(self, entry: Entry) -> Extra | None:
        if entry.exit or entry.bust_order is not None or self.deal or self.last_agreed or self.tournament.game.is_over:
            return None
        return self.for_sale(entry, Extra.Kind.ADD_ON, self.level_number)

    def for_sale(self, entry: Entry, kind: str, level: int) -> Extra | None:
        extra = self.extras.get(kind)
        if extra is None or not extra.first_level <= level <= extra.last_level:
            return None
        return extra if extra.limit is None or self.bought[entry.pk][kind] < extra.limit else None

    def admit(self, entry: Entry) -> Entry:
        self.entries[entry.member_id] = self.by_id[entry.pk] = entry
        return entry

    @cached_property
    def by_id(self) -> dict[int, Entry]:
        return {entry.pk: entry for entry in self.entries.values()}

    @cached_property
    def deals(self) -> list[Deal]:
        return list(self.tournament.deals.order_by("-pk"))

    @property
    def deal(self) -> Deal | None:
        """The one being discussed."""
        return next((deal for deal in self.deals if deal.status == Deal.Status.OPEN), None)

    @property
    def last_agreed(self) -> Deal | None:
        return next((deal for deal in self.deals if deal.status == Deal.Status.AGREED), None)


def shown_stacks(game: Game) -> dict[int, int]:
    """Chip counts by member. While a table is still showing a hand's result, they are those from before it."""
    stacks = dict(game.seats.values_list("member", "stack"))
    for table in game.tables.filter(status=Table.Status.WAITING):
        if hand := table.read_hand():
            stacks |= {each.member: each.stack for each in hand.setup.entrants if each.member in stacks}
    return stacks
