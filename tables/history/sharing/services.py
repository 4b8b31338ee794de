"""Sharing a hand, and what its link then shows."""

from typing import Any

from accounts import clock, links
from accounts.access import Viewer
from accounts.errors import Refused
from accounts.words.phrases import phrase
from tables import engine
from tables.history import reading
from tables.history.models import Hand
from tables.history.sharing.models import SharedHand


def share_hand(*, hand: Hand, viewer: Viewer, with_cards: bool) -> SharedHand:
    """Asking again gives the same link. A link never changes what it shows, as people may already hold it."""
    if with_cards and not reading.own_cards(hand, viewer):
        raise Refused(
            phrase("share_no_cards", "You can share only cards of your own that you can see here."), "no_cards"
        )
    share, _ = SharedHand.objects.get_or_create(
        hand=hand, member_id=viewer.member_id, defaults={"with_cards": with_cards}
    )
    if share.with_cards != with_cards:
        raise Refused(
            phrase("hand_already_shared", "You already have a link to this hand. Withdraw it to make a different one."),
            "already_shared",
        )
    return share


def withdraw(*, hand: Hand, viewer: Viewer) -> None:
    SharedHand.objects.filter(hand=hand, member_id=viewer.member_id).delete()


def events_of(share: SharedHand) -> list[engine.Event]:
    """What the table saw, and the sharer's own cards if they chose. An admin's review plays no part."""
    cards_since = None if share.with_cards else clock.millis(share.hand.started_at)
    return reading.events_seen_by(share.hand, Viewer(share.member_id, cards_since))


def standing(hand: Hand, viewer: Viewer) -> dict[str, Any]:
    """What the hand's page offers. A sign-in that may not see its member's cards gets no link that shows them."""
    share = SharedHand.objects.filter(hand=hand, member_id=viewer.member_id).first()
    has_cards = bool(reading.own_cards(hand, viewer))
    link = links.absolute(share.get_absolute_url()) if share and (has_cards or not share.with_cards) else None
    return {"exists": bool(share), "with_cards": share and share.with_cards, "link": link, "has_cards": has_cards}
