"""Who downloaded a log. It gives their hole cards, but not their name."""

from collections import Counter
from collections.abc import Iterable

from tables.history.formats.poker_now.summaries import Downloader
from tables.history.formats.record import RecordedHand, Show, SkippedHand


def downloader_of(hands: Iterable[RecordedHand | SkippedHand]) -> Downloader | None:
    """Showing one of those cards proves it. Showing another, or not being dealt in, rules a player out."""
    possible: set[str] | None = None
    proven: set[str] = set()
    dealt_in: Counter[str] = Counter()
    for hand in hands:
        if isinstance(hand, SkippedHand) or hand.setting is None:
            continue
        keys = [person.key for person in hand.setting.people]
        dealt_in.update(keys)
        if own := set(hand.setting.downloaders_cards):
            possible = set(keys) if possible is None else possible & set(keys)
            for show in (move for move in hand.moves if isinstance(move, Show)):
                (proven.add if own.issuperset(show.cards) else possible.discard)(keys[show.player - 1])
    if possible is None:
        return None
    # The downloader has cards in every hand that they played, so the fewer hands, the likelier.
    likeliest_first = sorted(proven & possible or possible, key=lambda key: (dealt_in[key], key))
    is_known = len(likeliest_first) == 1 and proven <= possible
    return Downloader(likeliest_first, likeliest_first[0] if is_known else None)
