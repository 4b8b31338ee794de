"""What the tables keep about a member: for their download, and to erase when they are anonymized."""

from collections.abc import Collection, Iterator

from django.utils.translation import gettext as _

from accounts.access import Viewer
from accounts.models import Member
from accounts.privacy import registry
from accounts.privacy.masking import Mask
from accounts.privacy.registry import Text, texts_in
from tables.history import order, reading
from tables.history.flags.models import Flag
from tables.history.review_models import Review
from tables.history.sharing.models import SharedHand
from tables.models import ChatLine, FinalCount, Hand

HANDS_AT_A_TIME = 100
ERASED = "(erased)"


def register() -> None:
    registry.add_to_download(chat=_chat, flags=_flags, shared_hands=_shared_hands, hands=_hands)
    registry.add_to_download(final_counts=_final_counts)
    registry.on_anonymizing(_erase)
    registry.add_texts(_texts)


def _chat(member: Member, _viewer: Viewer) -> registry.Rows:
    return member.chat_lines.order_by("pk").values("at", "table", "text")


def _final_counts(member: Member, _viewer: Viewer) -> registry.Rows:
    return FinalCount.objects.filter(member=member).order_by("pk").values("game", "amount")


def _flags(member: Member, _viewer: Viewer) -> registry.Rows:
    return member.flags.order_by("pk").values("hand", "created_at", "note", "answer", "answered_at")


def _shared_hands(member: Member, _viewer: Viewer) -> registry.Rows:
    return SharedHand.objects.filter(member=member).order_by("pk").values("hand", "created_at", "with_cards")


def _hands(member: Member, viewer: Viewer) -> registry.Rows:
    for batch in order.in_batches(Hand.objects.filter(players__member=member), HANDS_AT_A_TIME):
        results = {each.hand_id: each for each in member.hands_played.filter(hand__in=batch)}
        for hand in (hand for hand in batch if hand.pk in results):
            yield {
                "id": hand.pk,
                "game": hand.game_id,
                "started_at": hand.started_at,
                "variant": hand.variant,
                "origin": hand.origin,
                "currency": hand.currency,
                "seat": results[hand.pk].seat,
                "net": results[hand.pk].net,
                "events": reading.events_seen_by(hand, viewer),
            }


def _erase(member: Member, _mask: Mask) -> None:
    member.chat_lines.all().delete()
    member.flags.update(note=ERASED)
    SharedHand.objects.filter(member=member).delete()


def _texts(member: Member, games: Collection[int]) -> Iterator[Text]:
    """Their own chat and notes are left out, as those are erased whole."""
    flags = Flag.objects.filter(hand__game__in=games)
    yield from texts_in(
        _("A line of chat"), ChatLine.objects.filter(table__game__in=games).exclude(member=member), "text"
    )
    yield from texts_in(_("A note on a flag"), flags.exclude(member=member).exclude(note=ERASED), "note")
    yield from texts_in(_("An answer to a flag"), flags, "answer", "answered_by")
    yield from texts_in(_("A reason for a review"), Review.objects.filter(game__in=games), "reason", "reviewer")
