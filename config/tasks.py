from contextlib import suppress

from celery import shared_task
from django.db import Error

from config.backups import automatic
from tournaments.importing import services as imports


@shared_task
def ask_for_daily_backup() -> None:
    with suppress(Error):  # The timers report a database that is away.
        automatic.ask_for_todays()


@shared_task
def prune_imports() -> None:
    with suppress(Error):
        imports.prune()
