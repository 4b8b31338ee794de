"""An import's long work runs in a process of its own. In the server's, it would slow every tap.

It keeps the server's priority: on a busy computer, a lower one would leave it waiting with the write lock in its hand.
"""

from datetime import timedelta

from config.backups import apart
from config.cli import IMPORT_FLAG
from config.commands._club_data import club_data

MOST_TRIES = 4  # Each goes on from where the last one stopped.


def register() -> None:
    from accounts.outbox import errands
    from tournaments.importing.services import ERRAND

    errands.register(ERRAND, errands.Kind(_run_apart, apart.LIMIT + timedelta(minutes=1), MOST_TRIES))


def _run_apart(batch: int) -> None:
    apart.run(IMPORT_FLAG, str(batch), environment=apart.of_this_club(), gives_way=False)


def work(batch: int) -> int:
    """The other end of `_run_apart`."""
    with club_data(None):
        from tournaments.importing.working import carry_on

        apart.end_with_the_server()
        carry_on(batch)
    return 0
