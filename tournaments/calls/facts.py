"""These reach shared screens as notices, so none holds the link."""

from accounts.facts.statements import Fact
from accounts.words.phrases import wording


class Pinned(Fact, frozen=True, tag="call.pinned"):
    says = wording("{by} pinned a link to the call.")
    logged = wording("Pinned a call link")


class Removed(Fact, frozen=True, tag="call.removed"):
    says = wording("{by} removed the link to the call.")
    logged = wording("Removed the call link")
