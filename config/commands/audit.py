"""`burncard audit`: check that every stored hand and the ledger add up. It only reads, so a server may be running."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from config.backups.snapshot import snapshot
from config.commands._club_data import club_data
from config.keeping import club


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--data-dir", type=Path, metavar="DIR", help="the folder that holds the club's data")


def run(args: Namespace) -> int:
    with club_data(args.data_dir), snapshot():
        club.refuse_damaged()
        return _report()


def findings() -> Iterator[str]:
    """One line for each thing that does not add up. None holds a card, or any text that a person typed."""
    from accounts.ledger import audit as ledger
    from tables import audit as tables
    from tournaments import audit as tournaments

    yield from tables.findings()
    yield from tournaments.findings()
    yield from ledger.findings()


def _report() -> int:
    from accounts.ledger.models import Transfer
    from tables.history.models import Hand

    count = 0
    for finding in findings():
        print(finding)
        count += 1
    if not count:
        print(f"All adds up. Hands: {Hand.objects.count():,}. Ledger entries: {Transfer.objects.count():,}.")
    return 1 if count else 0
