"""Takes an import's hands out of the club again."""

from accounts.models import Batch, Game, ImportedSitting
from tables.history.importing.nights import Progress
from tables.history.importing.pacing import HANDS_AT_A_TIME, Pace
from tables.history.importing.uncounting import uncount
from tables.history.models import Hand, HandPlayer
from tables.history.statistics.afresh import trace_afresh
from tables.history.statistics.models import Tally
from tables.models import Table


def remove_hands(*, batch: Batch, on_progress: Progress | None = None) -> None:
    """With all that hangs on them. Their players' statistics are left to be counted afresh. Safe to repeat."""
    total, done, pace = batch.hands.count(), 0, Pace()
    while ahead := list(batch.hands.order_by("pk").values_list("pk", "game")[: HANDS_AT_A_TIME + 1]):
        game = ahead[0][1]
        of_game = [pk for pk, its_game in ahead if its_game == game]
        hands = of_game[:HANDS_AT_A_TIME]
        players = HandPlayer.objects.filter(hand__in=hands)
        for member in set(Tally.objects.filter(member__in=players.values("member")).values_list("member", flat=True)):
            uncount(member, pace)
        with pace.transaction():
            counted = {
                member for member, tallied in players.select_for_update().values_list("member", "tallied") if tallied
            }
            if counted and Tally.objects.filter(member__in=counted).exists():
                continue  # A page has counted them again.
            Hand.objects.filter(pk__in=hands).only("pk").delete()
            if hands == of_game:
                _tidy(Game.objects.get(pk=game))
        done += len(hands)
        if on_progress:
            on_progress(min(1, done / total))
    # Storing may have stopped between making a table and its first hand.
    Table.objects.filter(game__import_parts__batch=batch, hands=None).exclude(game__origin="").delete()


def _tidy(game: Game) -> None:
    """A participant stays who has a hand left, or a result."""
    trace_afresh([game.pk])
    game.tables.filter(hands=None).delete()
    (
        game.participants.exclude(member__in=HandPlayer.objects.filter(hand__game=game).values("member"))
        .exclude(member__in=game.past_players.values("member"))
        .exclude(member__in=ImportedSitting.objects.filter(night=game.pk).values("member"))
        .delete()
    )
