"""What happens to the ledger, apart from its entries."""

from accounts.facts.statements import Fact, Summary, Typed
from accounts.words.phrases import plural_wording, wording


class CurrencySet(Fact, frozen=True, kw_only=True, tag="club.currency"):
    logged = wording("Set the currency to {currency}")

    currency: str


class Imported(Fact, frozen=True, tag="ledger.imported"):
    logged = wording("Imported from Poker Now")


class ImportedAgain(Fact, frozen=True, tag="ledger.imported_again"):
    action = "ledger.imported"
    logged = wording("Imported a later export from Poker Now")


class ImportSummary(Summary, frozen=True, kw_only=True, tag="ledger.import_summary"):
    says = plural_wording("{count} player, imported", "{count} players, imported")

    count: int


class PastSummary(Summary, frozen=True, kw_only=True, tag="ledger.past_summary"):
    says = plural_wording("{count} played", "{count} played")

    count: int


class Voided(Fact, frozen=True, kw_only=True, tag="ledger.voided"):
    logged = wording("Voided the result: {reason}")

    reason: Typed


class Reinstated(Fact, frozen=True, kw_only=True, tag="ledger.reinstated"):
    logged = wording("Reinstated the result: {reason}")

    reason: Typed


class VoidSummary(Summary, frozen=True, tag="ledger.void_summary"):
    says = wording("Voided")


class ReinstatedSummary(Summary, frozen=True, kw_only=True, tag="ledger.reinstated_summary"):
    says = plural_wording("Cash game, {count} played", "Cash game, {count} played")

    count: int
