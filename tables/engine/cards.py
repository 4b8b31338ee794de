"""The deck. A card is its rank and its suit, such as "As" or "Td"."""

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK: tuple[str, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)

UNKNOWN = "??"
"""Stands for a card that a hand history does not give."""

HOLE_CARDS = 2  # In Hold'em. Released: a variant gives its own.
BOARD_CARDS = 5
HAND_CARDS = 5
