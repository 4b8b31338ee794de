"""One drill: start the games, cause each fault and see play go on, finish the games, and judge."""

import asyncio
import random
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import cycle, islice
from statistics import median

from . import verdict
from .faults import PATIENCE_SECONDS, Stuck, faults_for, in_rounds
from .games import ENTRIES, TABLE_SIZE
from .players import Player, Room
from .site import PULSE, Site


class Drill:
    def __init__(self, site: Site, *, faults: int, seed: int, minutes: float) -> None:
        self._site, self._faults, self._seed = site, faults, seed
        self._last_fault_by = time.monotonic() + minutes * 60
        self._room = Room()
        self._playing: list[asyncio.Task[None]] = []
        self._recoveries: dict[str, list[float]] = defaultdict(list)

    async def run(self) -> list[str]:
        """Returns what went wrong."""
        room = self._room
        seated = self._site.open(level_seconds=max(3, self._faults // 10))
        players = [
            Player(room, port, random.Random(f"{self._seed} {person['name']}"), **person)
            for person, port in zip(seated, cycle(self._site.webs))
        ]
        self._playing = [asyncio.create_task(player.play()) for player in players]
        try:
            await self._see_play_go_on()
            await self._cause_faults()
            room.closing, room.field_wanted = True, 1
            await self._until("both games to finish", lambda: room.finished == set(room.hands_played))
            await self._until("every answer", lambda: not any(player.unanswered for player in players))
        except Stuck as stuck:
            return [str(stuck), *room.problems]
        finally:
            for task in self._playing:
                task.cancel()
            await asyncio.wait(self._playing)
        self._report()
        return room.problems + verdict.findings(self._site, room.acknowledged.values(), room.voided)

    async def _cause_faults(self) -> None:
        rng, faults = random.Random(self._seed), faults_for(self._site, self._room)
        for number, name in enumerate(islice(in_rounds(list(faults), rng), self._faults), start=1):
            if time.monotonic() > self._last_fault_by:
                print(f"Time is up after {number - 1} of {self._faults} faults.")
                return
            # The field thins as the drill goes, so that busts, moves and broken tables meet faults too.
            self._room.field_wanted = ENTRIES - (ENTRIES - TABLE_SIZE) * number // self._faults
            await asyncio.sleep(rng.uniform(0, 0.2))
            print(f"{number:4} {name}", end="", flush=True)
            began = time.monotonic()
            await asyncio.to_thread(faults[name], rng)
            await self._see_play_go_on()
            self._recoveries[name].append(time.monotonic() - began)
            print(f": play went on after {self._recoveries[name][-1]:.1f} s", flush=True)

    async def _see_play_go_on(self) -> None:
        room, pulse = self._room, self._site.query(PULSE)
        await self._until("a player's turn", lambda: room.mischief is None)
        played = {kind: len(hands) for kind, hands in room.hands_played.items()}
        await self._until(
            "an action in a new hand of each game",
            lambda: all(
                len(hands) > played[kind] or kind in room.finished for kind, hands in room.hands_played.items()
            ),
        )
        await self._until("the timers' sweep", lambda: self._site.query(PULSE) != pulse)

    async def _until(self, what: str, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            for process in self._site.processes:
                process.require_alive()
            for task in self._playing:
                if task.done():
                    task.result()
            if time.monotonic() > deadline:
                gave_up = f"Waited {PATIENCE_SECONDS} s for {what}."
                raise Stuck("\n".join([gave_up, *verdict.stopped_tables(self._site)]))
            await asyncio.sleep(0.1)

    def _report(self) -> None:
        print(f"\n{'Fault':22}{'Times':>6}{'Median s':>10}{'Longest s':>11}")
        for name, seconds in sorted(self._recoveries.items()):
            print(f"{name:22}{len(seconds):6}{median(seconds):10.1f}{max(seconds):11.1f}")
        [(hands,)] = self._site.query("SELECT COUNT(*) FROM tables_hand")
        refusals = ", ".join(f"{times} {code}" for code, times in sorted(self._room.refusals.items()))
        print(
            f"\n{hands:,} hands, {len(self._room.acknowledged):,} acknowledged actions. Refused: {refusals or 'none'}."
        )
