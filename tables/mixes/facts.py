"""A change of game."""

from accounts.facts.statements import Detail, Fact
from accounts.words.phrases import wording
from tables.engine import Discipline, Limit


class NamedGame(Detail, frozen=True):
    variant: str
    limit: Limit

    @classmethod
    def of(cls, game: Discipline) -> "NamedGame":
        return cls(game.variant, game.limit)

    def in_words(self) -> str:
        return Discipline(self.variant, self.limit).worded()


class GameChanged(Fact, frozen=True, tag="mix.changed"):
    says = wording("The game is now {game}.")
    game: NamedGame


class NextGame(Fact, frozen=True, tag="mix.next"):
    says = wording("From the next hand, the game is {game}.")
    game: NamedGame


class GameChosen(Fact, frozen=True, tag="mix.chosen"):
    says = wording("{player} chooses {game}.")
    game: NamedGame


class NoneChosen(Fact, frozen=True, tag="mix.none_chosen"):
    says = wording("{player} did not choose, so the game is {game}.")
    game: NamedGame
