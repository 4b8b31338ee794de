"""Antes, blinds, straddles and the posts of players who come in out of position."""

from .events import Posted
from .setup import AnteKind, Post, PostKind
from .state import Hand


def post_forced_bets(hand: Hand, at: int) -> None:
    stakes = hand.setup.stakes
    hand.blinds_short = stakes.small_blind + stakes.big_blind
    for seat, kind in _forced_bets(hand):
        player = hand.player(seat)
        match kind:
            case PostKind.SMALL_BLIND | PostKind.BIG_BLIND:
                paid = player.put_in(stakes.small_blind if kind == PostKind.SMALL_BLIND else stakes.big_blind)
                player.bet += paid
                hand.blinds_short -= paid
            case PostKind.LIVE_BIG_BLIND:
                paid = player.put_in(max(stakes.big_blind - player.bet, 0))
                player.bet += paid
            case PostKind.STRADDLE:
                paid = player.put_in(stakes.straddle - player.bet)
                player.bet += paid
            case PostKind.ANTE:
                paid = player.put_in(hand.setup.bomb_pot or stakes.ante)
                player.in_pot += paid
            case PostKind.BIG_BLIND_ANTE | PostKind.DEAD_SMALL_BLIND:
                paid = player.put_in(stakes.ante if kind == PostKind.BIG_BLIND_ANTE else stakes.small_blind)
                hand.dead_money += paid
        if paid:
            hand.events.append(Posted(seat, kind, paid, all_in=not player.stack, at=at))


def _forced_bets(hand: Hand) -> list[Post]:
    """Who owes what, in the order in which a short stack pays it (TDA RP-11)."""
    setup = hand.setup
    stakes, positions = setup.stakes, setup.positions
    seats = [player.seat for player in hand.players]
    if setup.bomb_pot:
        return [(seat, PostKind.ANTE) for seat in seats]
    bets: list[Post] = []
    if stakes.ante and stakes.ante_kind == AnteKind.EACH:
        bets += [(seat, PostKind.ANTE) for seat in seats]
    if positions.small_blind in seats:
        bets.append((positions.small_blind, PostKind.SMALL_BLIND))
    bets.append((positions.big_blind, PostKind.BIG_BLIND))
    if stakes.ante and stakes.ante_kind == AnteKind.BIG_BLIND:
        bets.append((positions.big_blind, PostKind.BIG_BLIND_ANTE))
    live_before_dead = sorted(setup.posts, key=lambda post: post[1] == PostKind.DEAD_SMALL_BLIND)
    return bets + live_before_dead
