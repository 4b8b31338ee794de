"""What the club's log says of its chip set."""

from msgspec import Struct

from accounts.facts.statements import Detail, Fact
from accounts.words.phrases import phrase, wording
from tournaments.rules.chips import Chip


class Pile(Struct, frozen=True):
    value: int
    colour: str
    count: int


class ChipSet(Detail, frozen=True):
    piles: tuple[Pile, ...]

    def in_words(self) -> str:
        return ", ".join(
            phrase("pile", "{number} of {chip}", number=pile.count, chip=str(Chip(pile.value, pile.colour)))
            for pile in self.piles
        )


class ChipsSaved(Fact, frozen=True, tag="chips.saved"):
    logged = wording("Changed the chip set to {chips}.")

    chips: ChipSet


class ChipsCleared(Fact, frozen=True, tag="chips.cleared"):
    action = "chips.saved"
    logged = wording("Changed the chip set to none.")
