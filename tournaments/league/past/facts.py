"""What the club's log and its lists say of past games."""

from accounts.facts.statements import Fact, Summary, Typed
from accounts.words.phrases import wording


class Recorded(Fact, frozen=True, tag="past.recorded"):
    logged = wording("Recorded a past game")


class Redated(Fact, frozen=True, kw_only=True, tag="past.redated"):
    action = "result.corrected"
    logged = wording("Changed the date from {before} to {after}")

    before: str
    after: str


class Renamed(Fact, frozen=True, kw_only=True, tag="past.renamed"):
    action = "result.corrected"
    logged = wording("Renamed {before} to {after}")

    before: Typed
    after: Typed


class OnlyHands(Summary, frozen=True, tag="past.only_hands"):
    says = wording("Hands, with no result")
