"""The club's one list of who pays whom."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

from django.db.models import Exists, Max, OuterRef, Q
from django.utils.translation import gettext as _

from accounts.ledger import sheets, timeline
from accounts.ledger.models import Transfer
from accounts.ledger.money import format_amount
from accounts.ledger.settling import Payment, still_to_pay
from accounts.models import Club, Game, Member

Kind = Transfer.Kind
# Looking further back than a night's payments would cost time, and keep no list steady that anyone still reads.
RECENT_PAYMENTS = 40


@dataclass(frozen=True, slots=True)
class Due:
    payer: Member
    payee: Member
    amount: int
    # For `services.mark_paid`.
    seen: int
    # So that a page which polls is drawn again when the payee's handles change.
    handles_changed_at: datetime | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Plan:
    """`game` is set on that game's sheet, if the list holds nothing else."""

    club: Club
    game: Game | None
    balances: dict[int, int]
    dues: list[Due]
    # A reopened game, until whose end nobody is asked to pay.
    waits_for: Game | None = None
    # By entry, how much of a payment is left out of the balances until a running game has its result.
    waiting: dict[int, int] = field(default_factory=dict)

    def is_only_for(self, game: Game) -> bool:
        return self.balances == sheets.credit_from(Transfer.objects.filter(game=game))

    def on_sheet_of(self, game: Game) -> "Plan":
        """A game that has been settled asks for nothing, whatever has come to be owed since."""
        if (self.dues or self.waits_for) and timeline.is_settled(game):
            return replace(self, game=game, balances={}, dues=[], waits_for=None)
        return replace(self, game=game) if not self.waits_for and self.is_only_for(game) else self

    def in_words(self) -> list[str]:
        if self.waits_for:
            return [_("Pay nothing until {game} is over again.").format(game=self.waits_for)]
        pays, unit = _("{payer} pays {payee} {amount}"), self.club.unit
        lines = [
            pays.format(payer=named(due.payer), payee=named(due.payee), amount=format_amount(due.amount, unit))
            for due in self.dues
        ]
        return lines or [_("Nothing is left to pay.")]


def named(member: Member) -> str:
    """Someone who was removed can still owe, and a present member may have the same name."""
    has_left = member.removed_at and not (member.anonymized_at or member.is_bot)
    return _("{name} (removed)").format(name=member) if has_left else member.name


def for_club(club: Club) -> Plan:
    # Read before the balances: a payment that lands between the two is then refused as marked, not marked again.
    seen = Counter(club.transfers.filter(kind=Kind.PAYMENT).values_list("target", "source"))
    balances, waiting = timeline.present(club)
    if game := _reopened(club):
        return Plan(club, None, {}, [], waits_for=game, waiting=waiting)
    members = club.members.in_bulk()
    dues = [
        Due(members[payer], members[payee], amount, seen[payer, payee], members[payee].handles_changed_at)
        for payer, payee, amount in still_to_pay(balances, _just_made(club, waiting))
    ]
    dues.sort(key=lambda due: (due.payer.folded_name, -due.amount))
    return Plan(club, None, balances, dues, waiting=waiting)


def for_game(game: Game) -> Plan:
    """For a game that is over and adds up."""
    return for_club(game.club).on_sheet_of(game)


def carried_over(game: Game) -> bool:
    """For other programs: whether whole balances have been paid or corrected since this game, or are square."""
    played = Transfer.objects.filter(Q(source=None) | Q(target=None), game=game)
    # A result that was corrected, or a game that was reopened, may have been paid as it first stood.
    if taken_back := played.filter(reverses__kind__in=Transfer.PAID_OUT).first():
        played = played.filter(id__lt=taken_back.id)
    # Merging a duplicate records old entries afresh, which does not make the game any newer.
    played = played.filter(reverses=None).exclude(key__startswith=Transfer.MERGE_KEY)
    since = played.aggregate(last=Max("id", default=0))["last"]
    later = Transfer.objects.filter(club=game.club, game=None, id__gt=since).standing()
    return later.exists() or not sheets.balances(game.club)


def _reopened(club: Club) -> Game | None:
    """Its result has left the balances, so they would ask for what it had cancelled, or for its payments back."""
    prize_undone = Transfer.objects.filter(game=OuterRef("pk"), reverses__kind=Kind.PRIZE)
    running = club.games.filter(money=True, status=Game.Status.RUNNING)
    return running.filter(Q(finished_at__isnull=False) | Exists(prize_undone)).first()


def _just_made(club: Club, waiting: Mapping[int, int]) -> list[Payment]:
    """The payments since the balances last changed in any other way, oldest first."""
    made: list[Payment] = []
    for entry in sheets.counted(club).standing().order_by("-id")[:RECENT_PAYMENTS]:
        if entry.source_id == entry.target_id:  # Between a fund and its own holder, so it changed no balance.
            continue
        if entry.kind != Kind.PAYMENT or entry.covers_id or not (entry.target_id and entry.source_id):
            break
        if amount := entry.amount - waiting.get(entry.pk, 0):
            made.insert(0, Payment(entry.target_id, entry.source_id, amount))
    return made
