"""A variant with its betting, such as pot-limit Omaha. It is what a rotation or a dealer changes."""

from msgspec import Struct

from accounts.words.phrases import Phrase, wording

from .setup import Limit
from .variants import VARIANTS

_WORDINGS = {
    Limit.NO_LIMIT: wording("No-limit {variant}"),
    Limit.POT_LIMIT: wording("Pot-limit {variant}"),
    Limit.FIXED_LIMIT: wording("Fixed-limit {variant}"),
}


class Discipline(Struct, frozen=True):
    variant: str
    limit: Limit

    def worded(self) -> Phrase:
        variant = VARIANTS[self.variant].worded()
        return Phrase.of(f"discipline_{self.limit}", _WORDINGS[self.limit], {"variant": variant})
