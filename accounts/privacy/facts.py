"""What is logged of anonymizing."""

from accounts.facts.statements import Fact
from accounts.words.phrases import plural_wording, wording


class Anonymized(Fact, frozen=True, tag="member.anonymized"):
    logged = wording("Anonymized")


class MentionsChanged(Fact, frozen=True, tag="member.mentions_changed"):
    logged = plural_wording("Took the name out of {count} text", "Took the name out of {count} texts")
    count: int
