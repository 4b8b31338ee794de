"""What becomes of the tables' rows when a duplicate member is merged into another."""

from accounts.errors import Refused
from accounts.models import Member
from accounts.roster import registry
from accounts.rows import change
from accounts.words.phrases import phrase
from tables import models
from tables.history.statistics.afresh import count_afresh, trace_afresh
from tables.models import CashPlayer, FinalCount, Flow, FlowTotal, HandPlayer, Seat, Tally


def register() -> None:
    registry.move_with(_move_counts, FinalCount, "member")
    for model in (
        models.ChatLine,
        models.Command,
        models.Mute,
        models.Presence,
        models.SharedHand,
    ):
        registry.never_move(model, "member")
    registry.never_move(models.Flag, "member", "answered_by")
    registry.never_move(models.Review, "reviewer")
    registry.move_with(_move_places, CashPlayer, "member")
    registry.move_with(_move_places, Seat, "member")
    registry.check_first(_refuse_opponents)
    registry.move_with(_move_hands, HandPlayer, "member")
    registry.move_with(_move_hands, Tally, "member")
    registry.move_with(_move_hands, Flow, "source", "target")
    registry.move_with(_move_hands, FlowTotal, "source", "target")


def _move_counts(duplicate: Member, survivor: Member) -> None:
    """Two counts in one game are added. One that is in the ledger already stays there, as an earlier cash-out."""
    for count in FinalCount.objects.filter(member=duplicate):
        if other := FinalCount.objects.filter(game=count.game_id, member=survivor).first():
            change(other, amount=other.amount + (0 if count.game.is_over else count.amount))
            count.delete()
        else:
            change(count, member=survivor)


def _refuse_opponents(duplicate: Member, survivor: Member) -> None:
    if shared := duplicate.hands_played.filter(hand__players__member=survivor).first():
        why = phrase(
            "both_dealt_in",
            "{one} and {other} played against each other in {game}, so they cannot be one person.",
            one=duplicate.name,
            other=survivor.name,
            game=shared.hand.game.name,
        )
        raise Refused(why, "rivals")


def _move_places(duplicate: Member, survivor: Member) -> None:
    """These are all in games that are over. Where both have one, the survivor's will do."""
    for model, game in (CashPlayer, "cash"), (Seat, "game"):
        theirs = model.objects.filter(member=duplicate)
        theirs.filter(**{f"{game}__in": model.objects.filter(member=survivor).values(game)}).delete()
        theirs.update(member=survivor)


def _move_hands(duplicate: Member, survivor: Member) -> None:
    """The statistics are counted afresh. A hand's events still name the duplicate, and so its cards go to nobody."""
    games = set(duplicate.hands_played.values_list("hand__game", flat=True))
    count_afresh([duplicate.pk, survivor.pk] if games else [duplicate.pk])
    duplicate.hands_played.update(member=survivor)
    trace_afresh(games)
