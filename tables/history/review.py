"""An admin's review: the one way to see cards that the table never saw."""

from django.db import transaction

from accounts import clock
from accounts.errors import Refused
from accounts.facts.statements import Typed, who
from accounts.facts.telling import tell
from accounts.models import Game, Member
from accounts.services import games
from accounts.words.phrases import phrase, plural_phrase
from tables.history import facts
from tables.history.models import Hand
from tables.history.review_models import MAX_REASON_LENGTH, Review


def reveal_hand(*, hand: Hand, admin: Member, reason: str) -> Review:
    """Log that `admin` sees this hand's hidden cards, and keep them out of its game. Asking again changes nothing."""
    return _reveal(hand, admin, reason, in_bulk=False)


def reveal_game(*, game: Game, admin: Member | None, reason: str) -> Review:
    """The same for every hand of the game so far. No `admin` stands for the command line, which waits for the end."""
    if admin is None and not game.is_over:
        raise Refused(phrase("review_game_running", "This game is still running."), "still_running")
    last = game.hands.order_by("pk").last()
    if last is None:
        raise Refused(phrase("review_no_hands", "This game has no hands."), "no_hands")
    return _reveal(last, admin, reason, in_bulk=True)


def clean_reason(reason: str) -> str:
    reason = " ".join(reason.split())
    # Zero-width characters alone would leave the players an entry with nothing to read.
    if not any(character.isalnum() for character in reason):
        raise Refused(phrase("review_needs_reason", "Give a reason. The game's players will see it."), "no_reason")
    if len(reason) > MAX_REASON_LENGTH:
        raise Refused(
            plural_phrase(
                "review_reason_too_long",
                "Keep the reason to {count} character.",
                "Keep the reason to {count} characters.",
                count=MAX_REASON_LENGTH,
            ),
            "reason_too_long",
        )
    return reason


@transaction.atomic
def _reveal(hand: Hand, admin: Member | None, reason: str, *, in_bulk: bool) -> Review:
    if admin and (not admin.is_admin or admin.club_id != hand.club_id):
        raise Refused(phrase("review_not_admin", "Only an admin of the club can review hidden cards."), "not_admin")
    reason = clean_reason(reason)
    what = {"game": hand.game, "hand": hand, "reviewer": admin, "in_bulk": in_bulk}
    if admin:
        games.bar_from_game(game=hand.game, member=admin)
        if earlier := Review.objects.filter(**what).first():
            return earlier
    by, typed = who(admin), Typed(reason)
    if not in_bulk:
        tell(facts.HandRevealed(by=by, hand=str(hand.number), table=hand.table.number, reason=typed), hand.game)
    elif admin:
        tell(facts.GameRevealed(by=by, reason=typed), hand.game)
    else:
        tell(facts.GameRevealedByCommand(reason=typed), hand.game)
    return Review.objects.create(**what, reason=reason, created_at=clock.now())
