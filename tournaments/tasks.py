from celery import shared_task

from tables.services import timers
from tournaments.services import levels


@shared_task
def end_level(game_id: int, index: int) -> None:
    with timers.at_work():
        levels.end_level(game_id=game_id, index=index)
