from django.db import models
from django.urls import reverse

from accounts.links import token_to_type
from accounts.models import Game

FOLLOWS = 0


class Screen(models.Model):
    """A link to what is public of a game. It is made when an organizer first asks for it."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="screens")
    table_number = models.PositiveSmallIntegerField(default=FOLLOWS, help_text="0 follows the game to its final table.")
    token = models.CharField(max_length=32, unique=True, default=token_to_type)
    shows_code = models.BooleanField(default=False, help_text="The QR code of the game's latest invitation.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "table_number"], name="one_screen_a_table")]

    def __str__(self) -> str:
        return f"Screen of game {self.game_id}"

    def get_absolute_url(self) -> str:
        return reverse("screen:page", args=[self.token])
