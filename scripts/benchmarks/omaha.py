"""Do Omaha showdowns go to the hands that phevaluator ranks highest and PokerKit ranks lowest?"""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Any

from phevaluator import evaluate_cards, evaluate_omaha_cards
from pokerkit import EightOrBetterLowHand, OmahaEightOrBetterLowHand

from tables import engine

SHOWDOWNS = 100_000
SEATS = (1, 2, 3)


def run() -> bool:
    found = compare(["omaha-hi-lo", "omaha-5-hi-lo"], SHOWDOWNS)
    print(f"  {SHOWDOWNS:,} three-handed showdowns:", ", ".join(f"{count:,} {what}" for what, count in found.items()))
    return not found["wrong"]


def compare(variants: Sequence[str], showdowns: int) -> Counter[str]:
    """Counts those that are wrong, and those that put the rarer rules to the test."""
    chance, found = random.Random(8), Counter({"wrong": 0})
    for number in range(showdowns):
        hand = _show_down(variants[number % len(variants)], chance.sample(engine.DECK, len(engine.DECK)))
        results = [event for event in hand.events if isinstance(event, engine.Won)]
        paid = [{share.seat: _value(share) for share in won.shares} for won in results]
        found["wrong"] += paid != _by_the_oracles(hand)
        found["with a low"] += len(results) == 2
        found["with a tie"] += any(len(won.shares) > 1 for won in results)
    return found


def _show_down(variant: str, deck: list[str]) -> engine.Hand:
    """A bomb pot that takes every chip plays itself out."""
    entrants = [engine.Entrant(seat, seat, 120) for seat in SEATS]
    setup = engine.Setup(engine.Stakes(5, 10, variant=variant), engine.Positions(3, 1, 2), entrants, bomb_pot=120)
    return engine.deal(setup, deck, at=0).state


def _value(share: engine.Share) -> Any:
    """What the oracles make of the five cards that were announced."""
    cards = share.best or []
    return EightOrBetterLowHand("".join(cards)) if share.low else -evaluate_cards(*cards)


def _by_the_oracles(hand: engine.Hand) -> list[dict[int, Any]]:
    highs: dict[int, Any] = {}
    lows: dict[int, Any] = {}
    for player in hand.players:
        # phevaluator takes four hole cards, and counts down from the worst hand.
        highs[player.seat] = -min(evaluate_omaha_cards(*hand.board, *four) for four in combinations(player.cards, 4))
        if hand.setup.variant.has_low:
            low = OmahaEightOrBetterLowHand.from_game_or_none("".join(player.cards), "".join(hand.board))
            lows |= {player.seat: EightOrBetterLowHand(low.cards)} if low else {}
    return [{seat: each for seat, each in side.items() if each == max(side.values())} for side in (highs, lows) if side]
