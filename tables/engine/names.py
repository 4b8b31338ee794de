"""The words for a made hand. Its code is its category, then the ranks that its name gives: "full_house K 4"."""

from functools import cache

from accounts.words.phrases import Phrase, phrase, wording
from accounts.words.reader import ENGLISH, reading

RUNS_APART = " / "

_HANDS = {
    "high_card": wording("High card, {rank}"),
    "pair": wording("Pair of {ranks}"),
    "two_pair": wording("Two pair, {ranks} and {others}"),
    "three_of_a_kind": wording("Three of a kind, {ranks}"),
    "straight": wording("Straight, {rank} high"),
    "flush": wording("Flush, {rank} high"),
    "full_house": wording("Full house, {ranks} over {others}"),
    "four_of_a_kind": wording("Four of a kind, {ranks}"),
    "straight_flush": wording("Straight flush, {rank} high"),
    "royal_flush": wording("Royal flush"),
}
_RANKS = {
    # Translators: this and the words up to "aces" are the ranks of cards, as in "Flush, two high" and "Pair of twos".
    "2": (wording("two"), wording("twos")),
    "3": (wording("three"), wording("threes")),
    "4": (wording("four"), wording("fours")),
    "5": (wording("five"), wording("fives")),
    "6": (wording("six"), wording("sixes")),
    "7": (wording("seven"), wording("sevens")),
    "8": (wording("eight"), wording("eights")),
    "9": (wording("nine"), wording("nines")),
    "T": (wording("ten"), wording("tens")),
    "J": (wording("jack"), wording("jacks")),
    "Q": (wording("queen"), wording("queens")),
    "K": (wording("king"), wording("kings")),
    "A": (wording("ace"), wording("aces")),
}


def hand_name(made: str) -> Phrase:
    """A code in the reader's words. It may be two runs' codes, as "pair Q / flush A"."""
    first_run, _, second_run = made.partition(RUNS_APART)
    if second_run:
        return phrase(
            "hands_of_two_runs", "{first} / {second}", first=hand_name(first_run), second=hand_name(second_run)
        )
    kind, *ranks = made.split()
    values = {}
    if ranks:
        values = {"rank": rank_name(ranks[0]), "ranks": _ranks_name(ranks[0]), "others": _ranks_name(ranks[-1])}
    return Phrase.of(f"hand_{kind}", _HANDS[kind], values)


def rank_name(rank: str) -> Phrase:
    """Such as "king" for K, in the reader's words."""
    return Phrase.of(f"rank_{rank}", _RANKS[rank][0], {})


def _ranks_name(rank: str) -> Phrase:
    return Phrase.of(f"ranks_{rank}", _RANKS[rank][1], {})


@cache
def english_name(made: str) -> str:
    """For the socket and for exports, whoever's request is running."""
    with reading(ENGLISH):
        return str(hand_name(made))
