"""Our own lines, for the rituals that PokerStars has no words for.

They are shaped like its table news, which other readers pass over: no colon after the name, and nobody "collects".
"""

import re
from collections.abc import Sequence

from tables.history.formats.pokerstars.amounts import AMOUNT
from tables.history.formats.pokerstars.wording import CARDS, write_cards

ANSWER = re.compile(r"(.+) (agrees|declines) to run it twice")
RABBIT = re.compile(rf"(.+) hunts the rabbit {CARDS}(?: and {CARDS})?")
BOUNTY = re.compile(rf"(.+) (pays|is paid) ({AMOUNT}) for the 7-2 bounty")
DOUBLE_BOARD = "Hand had two boards"


def answer(name: str, *, on: bool) -> str:
    return f"{name} {'agrees' if on else 'declines'} to run it twice"


def rabbit(name: str, boards: Sequence[Sequence[str]]) -> str:
    return f"{name} hunts the rabbit {' and '.join(map(write_cards, boards))}"


def bounty(name: str, amount: str, *, won: bool) -> str:
    return f"{name} {'is paid' if won else 'pays'} {amount} for the 7-2 bounty"
