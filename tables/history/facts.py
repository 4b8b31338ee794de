"""What the club's log says of reviews. A hand's number is text, since it takes no thousands mark."""

from accounts.facts.statements import Fact, Typed
from accounts.words.phrases import wording


class HandRevealed(Fact, frozen=True, tag="hand.revealed"):
    logged = wording("Revealed the hidden cards of hand {hand} at table {table}. Reason: {reason}")

    hand: str
    table: int
    reason: Typed


class GameRevealed(Fact, frozen=True, tag="hand.revealed_all"):
    action = "hand.revealed"
    logged = wording("Revealed the hidden cards of every hand so far. Reason: {reason}")

    reason: Typed


class GameRevealedByCommand(Fact, frozen=True, tag="hand.revealed_by_command"):
    action = "hand.revealed"
    logged = wording("Revealed the hidden cards of every hand so far, from the command line. Reason: {reason}")

    reason: Typed
