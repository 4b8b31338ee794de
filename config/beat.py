"""Celery beat's scheduler, made to outlast a wall clock that steps back."""

from typing import Any

from celery.beat import Scheduler

LONGEST_SLEEP = 1.0


class SteadyScheduler(Scheduler):
    """The stock one would wait for the clock to come round again. Like it, this keeps no file."""

    def tick(self, *args: Any, **kwargs: Any) -> float:
        for entry in self.schedule.values():
            if entry.last_run_at and entry.last_run_at > (now := entry.default_now()):
                entry.last_run_at = now
                self.populate_heap()
        return min(super().tick(*args, **kwargs), LONGEST_SLEEP)
