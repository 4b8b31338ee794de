"""The one way from a stored hand to its events, which passes them through the engine's projection."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef
from msgspec import DecodeError

from accounts import clock
from accounts.access import Viewer
from accounts.models import Member
from tables import engine
from tables.history.models import Hand
from tables.history.review_models import Review
from tables.history.unknown_cards import faces, known


def events_seen_by(hand: Hand, viewer: Viewer, *, reveal: bool = False) -> list[engine.Event]:
    """The hand as this sign-in may see it. `reveal` comes from `has_reviewed` and nowhere else."""
    owner = viewer.owner_of(clock.millis(hand.started_at), hand.game_id)
    return engine.visible_events(engine.decode_events(hand.events, hand.events_format), owner, reveal=reveal)


def own_cards(hand: Hand, viewer: Viewer) -> list[str | None] | None:
    """The hole cards that this sign-in was dealt, if it may see them and any is known."""
    dealt = (event for event in events_seen_by(hand, viewer) if isinstance(event, engine.Dealt))
    return next((faces(event.cards) for event in dealt if event.cards and known(event.cards)), None)


def holds_more_than(hand: Hand, seen: Sequence[engine.Event]) -> bool:
    """Whether a review would show a card that these events lack. An imported hand may have none to show."""
    return bool(_hole_cards(engine.decode_events(hand.events, hand.events_format)) - _hole_cards(seen))


def _hole_cards(events: Sequence[engine.Event]) -> set[str]:
    return {card for event in events if isinstance(event, engine.Dealt | engine.Shown) for card in known(event.cards)}


def second_board(hand: Hand) -> list[str]:
    """Of a double board. Empty for any other hand, and for one that cannot be read."""
    try:
        events = engine.visible_events(engine.decode_events(hand.events, hand.events_format), None)
    except (engine.BrokenInvariant, DecodeError):  # A list of hands still opens, and the audit says what is wrong.
        return []
    if not any(isinstance(event, engine.Started) and event.setup.double_board for event in events):
        return []
    return [card for event in events if isinstance(event, engine.Board) and event.run for card in event.cards]


def has_reviewed(hand: Hand, member: Member) -> bool:
    return hand.pk in reviewed_among([hand], member)


def reviewed_among(hands: list[Hand], member: Member) -> set[int]:
    """A review opens the cards to the admin who logged it, for as long as they are one."""
    if not member.is_admin:
        return set()
    reviews = Review.objects.covering(OuterRef("pk"), OuterRef("game")).filter(reviewer=member)
    return set(Hand.objects.filter(Exists(reviews), pk__in=[hand.pk for hand in hands]).values_list("pk", flat=True))
