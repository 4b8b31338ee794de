from celery import shared_task

from tables.services import pruning, timers


@shared_task
def sweep() -> None:
    timers.sweep()


@shared_task
def end_turn_or_pause(table_id: int, hand_number: int, turn: int) -> None:
    timers.sweep_if_late()
    with timers.at_work():
        timers.end_turn_or_pause(table_id=table_id, hand_number=hand_number, turn=turn)


@shared_task
def prune() -> None:
    with timers.at_work():
        pruning.prune()
