"""What the club's log says of flags."""

from accounts.facts.statements import Fact
from accounts.words.phrases import wording


class FlagAnswered(Fact, frozen=True, tag="flag.answered"):
    logged = wording("Answered a flag on hand {hand}")

    hand: str  # Its number, which takes no thousands mark.
