"""How far an import's present stage has come, for its progress bar."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from accounts.models import Batch

Item = TypeVar("Item")

STEP = 0.01  # A write for each hand would hold up the tables.


@dataclass(frozen=True, slots=True)
class Progress:
    """A stretch of the bar. Call it with how much of that stretch is done, from 0 to 1."""

    report: Callable[[float], object] = lambda _: None
    start: float = 0
    length: float = 1

    def __call__(self, done: float) -> None:
        self.report(self.start + self.length * min(done, 1))

    def between(self, start: float, end: float) -> "Progress":
        return Progress(self.report, self.start + self.length * start, self.length * (end - start))

    def through(self, items: Sequence[Item], weight: Callable[[Item], float]) -> Iterator[tuple[Item, "Progress"]]:
        """Each item with its own stretch."""
        weights = [weight(item) for item in items]
        total, done = sum(weights) or 1, 0.0
        for item, share in zip(items, weights, strict=True):
            yield item, self.between(done / total, (done + share) / total)
            done += share
            self(done / total)


def of_batch(batch: Batch) -> Progress:
    def report(done: float) -> None:
        if done >= batch.progress + STEP:
            batch.progress = done
            Batch.objects.filter(pk=batch.pk, stage=batch.stage).update(progress=done)

    return Progress(report)
