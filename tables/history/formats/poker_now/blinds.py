"""Works out a hand's stakes and positions from what was posted."""

from collections.abc import Sequence
from typing import NamedTuple

from tables.engine import AnteKind, Positions, PostKind


class Level(NamedTuple):
    """The blinds and the ante. Zero is also for a blind that is not known."""

    small_blind: int = 0
    big_blind: int = 0
    ante: int = 0


class Posting(NamedTuple):
    player: int
    kind: PostKind
    amount: int  # For a live bet, the player's total so far.
    all_in: bool


def level(postings: Sequence[Posting], last_known: Level, limp: int) -> Level:
    """Someone who is all-in may have posted short, and then `limp`, a call of the big blind, or `last_known` tells."""

    def size(kinds: tuple[PostKind, ...], otherwise: int) -> int:
        posts = [post for post in postings if post.kind in kinds]
        in_full = next((post.amount for post in posts if not post.all_in), None)
        return in_full or max([otherwise, *(post.amount for post in posts)])

    small = size((PostKind.SMALL_BLIND, PostKind.DEAD_SMALL_BLIND), last_known.small_blind)
    big = size((PostKind.BIG_BLIND, PostKind.LIVE_BIG_BLIND), limp or max(last_known.big_blind or 2 * small, small))
    has_antes = any(post.kind == PostKind.ANTE for post in postings)
    return Level(min(small or big // 2, big), big, size((PostKind.ANTE,), last_known.ante) if has_antes else 0)


def ante_kind(postings: Sequence[Posting], big_blind: int) -> AnteKind:
    paying = [post.player for post in postings if post.kind == PostKind.ANTE]
    return AnteKind.BIG_BLIND if paying == [big_blind] else AnteKind.EACH


def positions(postings: Sequence[Posting], players: int, dealer: int | None, first_on_flop: int | None) -> Positions:
    """`dealer` is None for a dead button. A player whose ante took their last chip has no line for their blind."""

    def poster(kind: PostKind) -> int | None:
        return next((post.player for post in postings if post.kind == kind), None)

    def left_of(player: int) -> int:
        return player % players + 1

    def right_of(player: int) -> int:
        return (player - 2) % players + 1

    spent = [post.player for post in postings if post.kind == PostKind.ANTE and post.all_in]
    small, big = poster(PostKind.SMALL_BLIND), poster(PostKind.BIG_BLIND)
    if big is None:
        if small is None and dealer is not None:
            small = dealer if players == 2 else left_of(dealer)
        big = left_of(small) if small else next(iter(spent), 1)
    elif small is None and right_of(big) in spent and (right_of(big) != dealer or players == 2):
        small = right_of(big)
    if dealer is None and players == 2:
        dealer = left_of(first_on_flop or big)
    return Positions(dealer or right_of(small or big), small or players + 1, big)
