"""What happens to the ledger, apart from its entries."""

from accounts.facts.statements import Fact, Summary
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
