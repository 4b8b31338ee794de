"""Reads one hand of a log: its entries from "starting hand" up to the next hand's."""

import re
from collections.abc import Sequence

from tables.engine import VARIANTS, Limit, PostKind, Variant
from tables.history.formats.poker_now import wording
from tables.history.formats.poker_now.blinds import Level
from tables.history.formats.poker_now.entries import Entry
from tables.history.formats.poker_now.hands import HandSoFar, Heading, Seated
from tables.history.formats.poker_now.people import People
from tables.history.formats.record import RecordedHand, UnsupportedError

_GAME = re.compile(
    r"(?:(?P<limit>No|Pot) Limit ?)?"
    r"(?:Texas Hold.?em|(?P<omaha>Omaha)(?P<five> 5)?(?: Hi(?P<low>/Lo)?)?(?: 8 or Better)?)?"
)
_POSTS = {
    "ante": PostKind.ANTE,
    "small blind": PostKind.SMALL_BLIND,
    "big blind": PostKind.BIG_BLIND,
    "straddle": PostKind.STRADDLE,
    "missing small blind": PostKind.DEAD_SMALL_BLIND,
    "missed big blind": PostKind.LIVE_BIG_BLIND,
}


def read_seats(entry: Entry, people: People) -> list[Seated]:
    seated, place = [], entry.text.index(":") + 1
    while place < len(entry.text):
        if (seat := wording.SEAT.match(entry.text, place)) is None:
            raise entry.unreadable('each player is listed as in #1 "Ann @ id" (100)')
        number = int(seat["seat"]) if seat["seat"] else None
        seated.append(Seated(people.person(seat["name"], seat["id"]), number, wording.amount(seat["amount"])))
        place = seat.end()
    return seated


def read_hand(entries: Sequence[Entry], people: People, level: Level) -> RecordedHand:
    """Raises UnreadableError or UnsupportedError."""
    reader = _Reader(_heading(entries, people, level), people)
    for entry in entries[1:]:
        reader.take(entry)
    return reader.hand.record()


def _heading(entries: Sequence[Entry], people: People, level: Level) -> Heading:
    start = entries[0]
    if (heading := wording.HEADING.fullmatch(start.text)) is None:
        raise start.unreadable('a hand begins with a line such as -- starting hand #1 (dealer: "Ann @ id") --')
    variant, limit = _game(heading["game"], start)
    if (stacks := next((entry for entry in entries if entry.text.startswith(wording.STACKS)), None)) is None:
        raise start.unreadable("this hand has no line of Player stacks")
    seated = read_seats(stacks, people)
    keys = [each.person.key for each in seated]
    # A dealer who is not dealt in is a dead button.
    dealer = keys.index(key) + 1 if heading["id"] and (key := people.key(heading["id"])) in keys else None
    in_cents = "." in stacks.text.rpartition("(")[2]
    return Heading(heading["number"], start.line, str(start), start.at, variant, limit, in_cents, seated, dealer, level)


def _game(words: str, start: Entry) -> tuple[Variant, Limit]:
    game = _GAME.fullmatch(" ".join(words.replace("(", " ").replace(")", " ").split()))
    if game is None:
        raise UnsupportedError(f"{start}: only no-limit and pot-limit Hold'em and Omaha are supported")
    name = "omaha" + "-5" * bool(game["five"]) + "-hi-lo" * bool(game["low"]) if game["omaha"] else "holdem"
    pot_limit = game["limit"] == "Pot" if game["limit"] else bool(game["omaha"])
    return VARIANTS[name], Limit.POT_LIMIT if pot_limit else Limit.NO_LIMIT


class _Reader:
    def __init__(self, heading: Heading, people: People) -> None:
        self.hand = HandSoFar(heading)
        self._people = people
        self._players = {each.person.key: player for player, each in enumerate(heading.seated, start=1)}

    def take(self, entry: Entry) -> None:
        """Whatever is not play is the table's news."""
        hand, text = self.hand, entry.text
        if deed := wording.DEED.fullmatch(text):
            if wording.MOVES_CHIPS.match(deed["deed"]) and not wording.ASIDE.fullmatch(deed["deed"]):
                self._take_deed(entry, self._player(deed, entry), deed["deed"])
        elif street := wording.STREET.fullmatch(text):
            hand.double_board |= street["second"] == "board"
            hand.deal(str(entry), _cards(street, entry), run=int(bool(street["second"])))
        elif returned := wording.RETURNED.fullmatch(text):
            hand.give_back(str(entry), self._player(returned, entry), wording.amount(returned["amount"]))
        elif own := wording.OWN_CARDS.fullmatch(text):
            hand.downloaders_cards = self._own_cards(own, entry)
        elif rabbit := wording.RABBIT.fullmatch(text):
            hand.double_board |= rabbit["second"] == "board"
            hand.hunt(str(entry), _cards(rabbit, entry), run=int(bool(rabbit["second"])))
        elif wording.END.fullmatch(text):
            hand.ended = True
        elif wording.LOOKS_LIKE_PLAY.match(text):
            raise entry.unreadable("this is not how a log gives a street or an uncalled bet")

    def _take_deed(self, entry: Entry, player: int, words: str) -> None:
        hand, text = self.hand, str(entry)
        if words == "folds":
            hand.fold(text, player)
        elif words == "checks":
            hand.check(text, player)
        elif bet := wording.BET.fullmatch(words):
            (hand.call if bet["verb"] == "calls" else hand.raise_to)(text, player, wording.amount(bet["amount"]))
        elif (post := wording.POST.fullmatch(words)) and post["what"] in _POSTS:
            hand.post(text, player, _POSTS[post["what"]], wording.amount(post["amount"]))
        elif win := wording.WIN.fullmatch(words):
            if win["cards"]:
                hand.show(text, player, _cards(win, entry))
            hand.collect(text, player, wording.amount(win["amount"]))
        elif show := wording.SHOW.fullmatch(words):
            hand.show(text, player, _cards(show, entry))
        elif bomb := wording.BOMB.fullmatch(words):
            hand.post_for_bomb_pot(text, player, wording.amount(bomb["amount"]))
        elif bounty := wording.BOUNTY.fullmatch(words):
            hand.bounty(text, player, -wording.amount(bounty["amount"]))
            hand.bounty(text, self._player(bounty, entry), wording.amount(bounty["amount"]))
        else:
            raise entry.unreadable("this is not an action that a player can take")

    def _player(self, named: re.Match[str], entry: Entry) -> int:
        if (player := self._players.get(self._people.key(named["id"]))) is None:
            raise entry.unreadable("this player was not dealt in")
        return player

    def _own_cards(self, own: re.Match[str], entry: Entry) -> tuple[str, ...]:
        unquoted = entry._replace(text="Your hand is")  # Others may read the message.
        cards = _cards(own, unquoted)
        if not len(cards) == len(set(cards)) == (dealt := self.hand.heading.variant.hole_cards):
            raise unquoted.unreadable(f"a player is dealt {dealt} different cards in this game")
        return cards


def _cards(found: re.Match[str], entry: Entry) -> tuple[str, ...]:
    if cards := wording.cards(found["cards"]):
        return cards
    if "?" in found["cards"]:
        raise entry.unreadable("the suits were lost when the file was saved; bring the log as it was downloaded")
    raise entry.unreadable("a card is a rank and a suit, such as A♠ or 10♦")
