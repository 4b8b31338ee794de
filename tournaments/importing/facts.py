"""What happens to an import."""

from accounts.facts.statements import Fact, Statement
from accounts.words.phrases import plural_wording, wording


class Imported(Fact, frozen=True, kw_only=True, tag="import.done"):
    logged = plural_wording("Imported {count} game", "Imported {count} games")

    count: int


class Stopped(Statement, frozen=True, kw_only=True, tag="import.stopped"):
    reaches_tables = False
    says = wording("The import stopped: {cause}")

    cause: str
