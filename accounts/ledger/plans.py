"""The payments that would settle a game, or the whole club."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Exists, Max, OuterRef, Q
from django.utils.translation import gettext as _

from accounts.ledger import sheets
from accounts.ledger.models import Transfer, TransferQuerySet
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


@dataclass(frozen=True, slots=True)
class Plan:
    """What is owed for one game or, without a game, for everything."""

    club: Club
    game: Game | None
    balances: dict[int, int]
    dues: list[Due]
    # A reopened game, until whose end nobody is asked to pay.
    waits_for: Game | None = None

    def in_words(self) -> list[str]:
        if self.waits_for:
            return [_("Pay nothing until {game} is over again.").format(game=self.waits_for)]
        pays, unit = _("{payer} pays {payee} {amount}"), self.club.unit
        lines = [
            pays.format(payer=due.payer, payee=due.payee, amount=format_amount(due.amount, unit)) for due in self.dues
        ]
        return lines or [_("Nothing is left to pay.")]


def for_club(club: Club) -> Plan:
    if game := _reopened_after_payments(club):
        return Plan(club, None, {}, [], waits_for=game)
    return _plan(club, None, sheets.counted(club))


def for_game(game: Game) -> Plan:
    """For a game that is over and adds up."""
    return _plan(game.club, game, Transfer.objects.filter(game=game))


def carried_over(game: Game) -> bool:
    """Whether whole balances have been paid or corrected since this game, or have come out square.

    Nobody can say how much of that was for this game, so its own list would ask for the same money twice.
    """
    played = Transfer.objects.filter(Q(source=None) | Q(target=None), game=game)
    # A result that was corrected, or a game that was reopened, may have been paid as it first stood.
    if taken_back := played.filter(reverses__kind__in=Transfer.PAID_OUT).first():
        played = played.filter(id__lt=taken_back.id)
    # Merging a duplicate records old entries afresh, which does not make the game any newer.
    played = played.filter(reverses=None).exclude(key__startswith=Transfer.MERGE_KEY)
    since = played.aggregate(last=Max("id", default=0))["last"]
    later = Transfer.objects.filter(club=game.club, game=None, id__gt=since).standing()
    return later.exists() or not sheets.balances(game.club)


def _reopened_after_payments(club: Club) -> Game | None:
    """It has left the balances and what was paid for it has not, so they would ask its winners for the money back."""
    prize_undone = Transfer.objects.filter(game=OuterRef("pk"), reverses__kind=Kind.PRIZE)
    paid_since = Transfer.objects.filter(club=club, game=None, kind=Kind.PAYMENT, at__gte=OuterRef("started_at"))
    running = club.games.filter(money=True, status=Game.Status.RUNNING)
    return running.filter(Q(finished_at__isnull=False) | Exists(prize_undone), Exists(paid_since.standing())).first()


def _plan(club: Club, game: Game | None, transfers: TransferQuerySet) -> Plan:
    # Read before the balances: a payment that lands between the two is then refused as marked, not marked again.
    seen = Counter(club.transfers.filter(kind=Kind.PAYMENT).values_list("target", "source"))
    balances = sheets.credit_from(transfers)
    made: list[Payment] = []
    for entry in transfers.standing().order_by("-id")[:RECENT_PAYMENTS]:
        if entry.kind != Kind.PAYMENT or entry.covers_id or not (entry.target_id and entry.source_id):
            break
        made.insert(0, Payment(entry.target_id, entry.source_id, entry.amount))
    members = club.members.in_bulk()
    dues = [
        Due(members[payer], members[payee], amount, seen[payer, payee])
        for payer, payee, amount in still_to_pay(balances, made)
    ]
    return Plan(club, game, balances, sorted(dues, key=lambda due: (due.payer.folded_name, -due.amount)))
