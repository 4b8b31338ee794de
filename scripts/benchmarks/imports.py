"""Imports a zip of Poker Now logs through the real page, beside a live table. docs/performance.md has the method.

BURNCARD_BENCH_IMPORT is the smaller number of hands. The larger is ten times as many.
"""

import asyncio
import os
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median, quantiles

from _load import Table, play
from _measure import BenchmarkError
from _pages import Page, Visitor
from _poker_now_logs import write_zip
from _serving import seat_players, serve

from config import data

SMALL = int(os.environ.get("BURNCARD_BENCH_IMPORT", "10000"))
MOST_TIME, MOST_MEMORY, MOST_TAP = 12, 1.5, 2
TAP_EVERY = 0.1
QUIET_SECONDS = 10


@dataclass
class Run:
    pid: int
    table: Table
    quiet: list[float] = field(default_factory=list)
    taps: dict[str, list[float]] = field(default_factory=dict)  # By stage.
    seconds: dict[str, float] = field(default_factory=dict)
    server_peak: float = 0
    child_peak: float = 0

    @property
    def import_seconds(self) -> float:
        return self.seconds["Reading"] + self.seconds["Writing"]

    @property
    def all_seconds(self) -> float:
        return self.import_seconds + self.seconds["Statistics"]

    @property
    def megabytes(self) -> float:
        return self.server_peak + self.child_peak

    @property
    def slowing(self) -> float:
        return max(map(median, self.taps.values())) / median(self.quiet)

    async def stage(self, name: str, work: Callable[[], Page]) -> Page:
        start, taps = time.perf_counter(), self.taps.setdefault(name, [])

        def timed() -> Page:
            page = work()
            self.seconds[name] = time.perf_counter() - start
            return page

        working = asyncio.create_task(asyncio.to_thread(timed))
        while not working.done():
            taps += (await play([self.table], seconds=5 * TAP_EVERY, every=TAP_EVERY)).taps
            self._note_memory()
        return working.result()

    def _note_memory(self) -> None:
        self.server_peak = _peak(self.pid)
        with suppress(OSError):  # A thread or the child has just ended.
            lists = Path(f"/proc/{self.pid}/task").glob("*/children")
            children = [int(pid) for each in lists for pid in each.read_text().split()]
            self.child_peak = max(self.child_peak, sum(map(_peak, children)))


def run() -> bool:
    if not Path("/proc/self/status").exists():
        raise BenchmarkError("it reads memory from /proc, and so needs Linux.")
    small, large = (_measure(hands) for hands in (SMALL, 10 * SMALL))
    ratios = [
        ("Ten times the hands take {:.1f} times the time", large.import_seconds / small.import_seconds, MOST_TIME),
        ("or {:.1f} times with their statistics", large.all_seconds / small.all_seconds, MOST_TIME),
        ("and {:.2f} times the memory", large.megabytes / small.megabytes, MOST_MEMORY),
        ("A tap's median, at its worst stage, is {:.2f} times as long", max(small.slowing, large.slowing), MOST_TAP),
    ]
    for text, ratio, most in ratios:
        print(f"  {'met   ' if ratio <= most else 'MISSED'} {text.format(ratio)} ({most:g})")
    return all(ratio <= most for _text, ratio, most in ratios)


def _measure(hands: int) -> Run:
    with tempfile.TemporaryDirectory(prefix="burncard-bench-") as name:
        logs, folder = Path(name, "logs.zip"), Path(name, "club")
        write_zip(logs, hands)
        environment = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
        environment["BURNCARD_DATA_DIR"] = str(folder)
        club = seat_players(environment, tournaments=1, players=9)
        with serve([sys.executable, "-m", "config", "serve", "--port"], environment) as (pid, port):
            measured = Run(pid, Table(*club["tables"].popitem()))
            asyncio.run(_import(measured, port, Visitor(port, club["admin"]), club["import_page"], logs, folder, hands))
    print(f"  {hands:,} hands: server {measured.server_peak:.0f} MB, its child {measured.child_peak:.0f} MB at most")
    for stage, taps in {"No import": measured.quiet, **measured.taps}.items():
        p99, seconds = quantiles(taps, n=100, method="inclusive")[-1], measured.seconds.get(stage, QUIET_SECONDS)
        print(f"    {stage:12}{seconds:6.1f} s. Taps: median {median(taps) * 1000:4.1f} ms, p99 {p99 * 1000:3.0f} ms")
    return measured


async def _import(run: Run, port: int, visitor: Visitor, start: str, logs: Path, folder: Path, hands: int) -> None:
    def send(page: Page, changes: dict[str, str | Path], to: str = "") -> Page:
        """And waits, as the page does."""
        page = visitor.send(page, changes, to)
        while "<progress" in page.text:
            time.sleep(1)
            if "<progress" not in visitor.get(page.url + "progress/").text:
                page = visitor.get(page.url)
        return page

    def after_the_errands(page: Page) -> Page:
        while _count(folder, "accounts_errand"):
            time.sleep(1)
        return page

    await run.table.connect(port)
    try:
        page = await asyncio.to_thread(visitor.get, start)
        await play([run.table], seconds=2, every=TAP_EVERY)
        run.quiet = (await play([run.table], seconds=QUIET_SECONDS, every=TAP_EVERY)).taps
        preview = await run.stage("Reading", lambda: send(page, {"upload": logs}))
        done = await run.stage("Writing", lambda: send(preview, {"reading": "hundredths"}))
        _require_imported(folder, hands)
        await run.stage("Statistics", lambda: after_the_errands(done))
        await run.stage("Taking back", lambda: send(done, {}, to="take-back/"))
        _require_imported(folder, 0)
    finally:
        run.table.drop()


def _count(folder: Path, rows: str) -> int:
    with closing(sqlite3.connect(folder / data.DATABASE)) as database:
        return int(database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0])


def _require_imported(folder: Path, hands: int) -> None:
    if (found := _count(folder, "tables_hand WHERE batch_id IS NOT NULL")) != hands:
        raise BenchmarkError(f"the club has {found:,} imported hands, and should have {hands:,}.")


def _peak(pid: int) -> float:
    """Its resident megabytes at their highest. A process that has ended has none."""
    figure = Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()
    return int(figure[0]) / 2**10 if figure else 0
