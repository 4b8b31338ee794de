"""An imported night's part in being voided. Nobody saw the payments that settled it, so nobody owes them back."""

from accounts.errors import Refused
from accounts.ledger import reasons
from accounts.ledger import services as ledger
from accounts.ledger.importing.models import ImportedNight
from accounts.ledger.importing.plan import as_stored, stored_nights
from accounts.models import Club, Game, Member, Transfer
from accounts.rows import lock
from accounts.words.phrases import phrase


def own_payments(game: Game, *, voided: bool = False) -> list[Transfer]:
    """Those that the import recorded and that stand or, if `voided`, that went with the night."""
    listed = ImportedNight.entries.through.objects.filter(importednight=game.pk).values("transfer")
    payments = Transfer.objects.filter(pk__in=listed, kind=Transfer.Kind.PAYMENT).select_related("source", "target")
    return list(payments.filter(reversal__reason=reasons.VOIDED) if voided else payments.standing())


def parties(payment: Transfer) -> list[Member]:
    """The payer and payee as they are now. A merge moves only the entries that stand."""
    return [as_now(side) for side in (payment.target, payment.source) if side]


def take_back(game: Game, by: Member) -> None:
    for payment in own_payments(game):
        ledger.reverse(transfer=payment, author=by, reason=reasons.VOIDED)


def put_back(game: Game, by: Member) -> None:
    if (night := ImportedNight.objects.filter(game=game).first()) is None:
        return
    club = lock(Club, game.club_id)
    if any(map(as_stored(night).is_same_as, stored_nights(club))):
        why = phrase("import_done_again", "This night has been imported again, and would count twice. Void that first.")
        raise Refused(why, "imported_again")
    for old in own_payments(game, voided=True):
        night.entries.remove(old)
        payer, payee = parties(old)
        if payer != payee:
            new = ledger.record_payment(
                club=club,
                game=game,
                payer=payer,
                payee=payee,
                amount=old.amount,
                author=by,
                reason=old.reason,
                at=old.at,
            )
            night.entries.add(new)


def as_now(member: Member) -> Member:
    return as_now(member.merged_into) if member.merged_into else member
