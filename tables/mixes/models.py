"""The settings that say which games are played."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.errors import Refused
from accounts.words.phrases import phrase
from tables.engine import HOLDEM, VARIANTS, Discipline, Limit
from tables.mixes.games import GAMES, Spread, require_cards
from tables.models.table import LIMITS


class MixKind(models.TextChoices):
    ROTATION = "rotation", _("Rotation")
    CHOICE = "choice", _("Dealer's choice")


class GameSettings(models.Model):
    variant = models.CharField(max_length=20, default=HOLDEM.name)
    limit = models.CharField(max_length=12, choices=LIMITS, default=Limit.NO_LIMIT.value)
    mix = models.CharField(max_length=10, choices=MixKind, blank=True, default="")
    mix_games = models.JSONField(default=list, blank=True, help_text="In a mix, they replace `variant` and `limit`.")

    class Meta:
        abstract = True

    @property
    def games(self) -> list[Discipline]:
        return [GAMES[code] for code in (self.mix_games if self.mix else [f"{self.variant}/{self.limit}"])]

    @property
    def game_title(self) -> str:
        return self.get_mix_display() if self.mix else self.games[0].worded()

    def spreads(self) -> list[Spread]:
        return [Spread(VARIANTS[game.variant]) for game in self.games]

    def require_dealable(self, table_size: int) -> None:
        try:
            games, spreads = self.games, self.spreads()
        except KeyError:
            raise Refused(phrase("no_such_game", "Burncard does not deal that game.")) from None
        if self.mix and not 2 <= len(games) == len(set(games)):
            raise Refused(phrase("mix_too_short", "Choose at least two games, and each only once."), code="mix")
        require_cards(spreads, table_size)
