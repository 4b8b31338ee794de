"""What the club's log and its lists say of an import that is taken back."""

from accounts.facts.statements import Fact, Summary
from accounts.words.phrases import plural_wording, wording


class TakenBack(Fact, frozen=True, kw_only=True, tag="import.taken_back"):
    logged = plural_wording("Took back an import of {count} game", "Took back an import of {count} games")

    count: int


class TakenBackSummary(Summary, frozen=True, tag="import.taken_back_summary"):
    says = wording("Taken back with its import")
