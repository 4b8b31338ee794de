"""The words of a log's entries, as Poker Now has written them since 2020."""

import re

from tables.history.formats.poker_now.limits import MAX_AMOUNT_DIGITS, MAX_NAME_CHARACTERS

# A name can hold " @ " or any word of the log's, so a player is known only by where the id ends.
_PLAYER = rf'"(?P<name>.{{0,{MAX_NAME_CHARACTERS}}}?) @ (?P<id>[\w-]{{1,40}})"'
_NUMBER = rf"[0-9]{{1,{MAX_AMOUNT_DIGITS}}}(?:\.[0-9][0-9]?)?"
_AMOUNT = rf"(?P<amount>{_NUMBER})"
_ALL_IN = r"(?: and (?:go )?all in)?"
_SECOND = r"(?: \(second (?P<second>run|board)\))?"

START = "-- starting hand #"
STACKS = ("Player stacks:", "Players stacks:")

HEADING = re.compile(
    rf"{START}(?P<number>[0-9]{{1,9}})(?: \(id: \w+\))?(?P<game>.{{0,80}}?)"
    rf"(?:\(dealer: {_PLAYER}\)|\(dead button\))? --"
)
END = re.compile(r"-- ending hand #(?P<number>[0-9]{1,9}) --")
SEAT = re.compile(rf" (?:#(?P<seat>[0-9]{{1,2}}) )?{_PLAYER} \({_AMOUNT}\)(?: \||$)")
OWN_CARDS = re.compile(r"Your hand is (?P<cards>.+)")
STREET = re.compile(rf"(?:flop|turn|river){_SECOND}:[^[]*\[(?P<cards>.+)\]", re.IGNORECASE)
RABBIT = re.compile(rf"Undealt cards{_SECOND}:[^[]*\[(?P<cards>.+)\]")
RETURNED = re.compile(rf"Uncalled bet of {_AMOUNT} returned to {_PLAYER}")
LOOKS_LIKE_PLAY = re.compile(r"(?:flop|turn|river|uncalled bet)\b", re.IGNORECASE)

# What a player does. The others match its `deed`.
DEED = re.compile(rf"{_PLAYER} (?P<deed>.+)")
BOMB = re.compile(rf"(?:posts a bet of|bets|calls) {_AMOUNT}{_ALL_IN} ?\(bomb pot bet\){_ALL_IN}")
POST = re.compile(rf"posts an? (?P<what>[a-z ]+) of {_AMOUNT}{_ALL_IN}")
BET = re.compile(rf"(?P<verb>bets|calls|raises){_ALL_IN}(?: to| with)? {_AMOUNT}{_ALL_IN}")
SHOW = re.compile(r"shows an? (?P<cards>.+?)\.?")
WIN = re.compile(
    rf"(?:collected|gained|wins) {_AMOUNT}(?: from (?:the )?pot)?(?: with .*?(?:\(hand: (?P<cards>[^()]+)\))?)?"
)
BOUNTY = re.compile(rf"paid {_AMOUNT} for the 7-2 bounty to {_PLAYER}")
# The vote shows in the second run's cards, and a bounty's sum in its payments.
ASIDE = re.compile(r"chooses to +(?:not )?run it twice\.?|collected \S+ from the 7-2 bounty|checks \(bomb pot bet\)")
MOVES_CHIPS = re.compile(r"(?:posts|bets|calls|raises|checks|folds|shows|collected|gained|wins|paid)\b")

# The table's news.
STAKE_CHANGE = re.compile(
    rf"The game's (?P<what>small blind|big blind|ante) was changed from (?P<old>{_NUMBER}) to {_AMOUNT}\."
)
ID_CHANGE = re.compile(rf"The player {_PLAYER} changed the ID from (?P<old>[\w-]+) to (?P<new>[\w-]+)(?: .*|\.)?")
STACK_NEWS = re.compile(
    rf"The player {_PLAYER} (?P<what>joined the game|created the game|quits the game|is in the tournament"
    rf"|will start to play in this table|rebought)(?: with a stack of|\. New stack) {_AMOUNT}\."
)
STACK_CHANGE = re.compile(rf"The admin updated the player {_PLAYER} stack from (?P<old>{_NUMBER}) to {_AMOUNT}\.")
MOVED = re.compile(rf"The player {_PLAYER} was moved to table #[0-9]+\.")
NEXT_TABLE = re.compile(rf"{_PLAYER} will be playing on table #[0-9]+ \(ID: (?P<table>[\w-]+)\)\.")

_CARD = re.compile(r"(10|[2-9TJQKA])([♠♥♦♣shdc])\ufe0f?")
_SUITS = str.maketrans("♠♥♦♣", "shdc")


def amount(text: str) -> int:
    """A game in cents writes every amount with a point. It counts in hundredths, as its JSON and its ledger do."""
    whole, point, cents = text.partition(".")
    return int(whole + cents.ljust(2, "0")) if point else int(whole)


def cards(text: str) -> tuple[str, ...] | None:
    found = [_CARD.fullmatch(card.strip()) for card in text.split(",")]
    read = tuple(card[1].replace("10", "T") + card[2].translate(_SUITS) for card in found if card)
    return read if len(read) == len(found) else None
