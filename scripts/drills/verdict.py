"""Compares what the players were told with what the database holds."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .site import Site

Voided = dict[tuple[int, int], int]  # By table and hand number, the last turn of the hand that was void.


class Tap(NamedTuple):
    table: int
    turn: int
    hand: int
    seat: int
    action: str
    to: int | None


def taps_in(hands: Iterable[tuple[int, int, str]], voided: Voided) -> Iterator[Tap]:
    """`hands` are (table, number, events), oldest first. Each turn ends in one action, so counting gives the turn."""
    turns: Counter[int] = Counter()
    for table, number, events in hands:
        turns[table] = voided.get((table, number), turns[table])
        for event in json.loads(events):
            if event["type"] == "acted":
                turns[table] += 1
                if event["cause"] == "tap":
                    to = event["to"] if event["action"] == "raise" else None
                    yield Tap(table, turns[table], number, event["seat"], event["action"], to)


def differences(acknowledged: Iterable[Tap], stored: Iterable[Tap]) -> list[str]:
    """Players resend until they have an answer, so the two must match both ways."""
    told, kept = Counter(acknowledged), Counter(stored)
    return [
        *(f"Acknowledged, and missing from the history: {tap}" for tap in told - kept),
        *(f"In the history, and never acknowledged: {tap}" for tap in kept - told),
    ]


def stopped_tables(site: Site) -> list[str]:
    rows = site.query("SELECT id, fault FROM tables_table WHERE status = 'faulted'")
    return [f"Table {table} stopped: {fault}" for table, fault in rows]


def findings(site: Site, acknowledged: Iterable[Tap], voided: Voided) -> list[str]:
    hands = site.query("SELECT table_id, number, events FROM tables_hand ORDER BY table_id, number")
    standing = [tap for tap in acknowledged if tap.turn > voided.get((tap.table, tap.hand), 0)]
    found = differences(standing, taps_in(hands, voided)) + stopped_tables(site)
    stops = site.query("SELECT text FROM accounts_auditentry WHERE action = 'game.faulted'")
    found += [text for (text,) in stops]
    unfinished = site.query("SELECT name, status FROM accounts_game WHERE status != 'finished'")
    found += [f"{name} is still {status}." for name, status in unfinished]
    audit = site.run("config", "audit")
    if audit.returncode:
        found.append(f"The audit failed:\n{audit.stdout}{audit.stderr}")
    return found
