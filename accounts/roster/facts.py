"""What happens to names that have no account."""

from accounts.facts.statements import Fact, FormerName, Names
from accounts.roster.holdings import in_words
from accounts.words.phrases import Money, Phrase, Wording, wording


class Added(Fact, frozen=True, tag="member.added"):
    logged = wording("Added, with no account")


class Retracted(Fact, frozen=True, tag="member.retracted"):
    logged = wording("Took back a name that had been added by mistake")


class NameCorrected(Fact, frozen=True, kw_only=True, tag="member.name_corrected"):
    logged = wording("Changed the name from {before}")

    before: FormerName


class ClaimMade(Fact, frozen=True, tag="claim.made"):
    logged = wording("Claimed this name")


class ClaimDeclined(Fact, frozen=True, tag="claim.declined"):
    logged = wording("Declined their claim")


class HandedOver(Fact, frozen=True, kw_only=True):
    """A name's games and balance, which are worded together as {holdings}, went to `player`."""

    games: int
    balance: Money

    def worded(self, names: Names, wording: Wording | None = None) -> Phrase:
        return Phrase.of(self.kind(), wording or Wording(""), {"holdings": in_words(self.games, self.balance)})


class ClaimApproved(HandedOver, frozen=True, kw_only=True, tag="claim.approved"):
    logged = wording("Approved their claim to a name. It had: {holdings}")

    before: FormerName | None = None  # If the claimant took the name.


class OwnClaimApproved(ClaimApproved, frozen=True, tag="claim.own_approved"):
    action = "claim.approved"
    logged = wording("Approved their own claim to a name. It had: {holdings}")


class Merged(HandedOver, frozen=True, tag="member.merged"):
    logged = wording("Merged a duplicate into them. It had: {holdings}")


class MergedIntoSelf(HandedOver, frozen=True, tag="member.merged_into_self"):
    action = "member.merged"
    logged = wording("Merged a duplicate into themselves. It had: {holdings}")
