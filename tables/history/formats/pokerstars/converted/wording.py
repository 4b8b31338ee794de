"""Rewrites a converter's lines as PokerStars would have written them. Each keeps its number in the file."""

import re
from decimal import Decimal

from tables.history.formats.pokerstars.amounts import AMOUNT
from tables.history.formats.pokerstars.sections import Line
from tables.history.formats.pokerstars.wording import CARDS, write_cards
from tables.history.formats.record import UnsupportedError

HOLE_CARDS, SHOWDOWN, SUMMARY = "*** HOLE CARDS ***", "*** SHOW DOWN ***", "*** SUMMARY ***"

_POST = re.compile(rf"(.+): posts (the ante|small blind|big blind|straddle) ({AMOUNT})(?: and is all-in)?")
_STAKES = re.compile(rf"\(({AMOUNT})/({AMOUNT})")
_FLOAT_NOISE = re.compile(r"(?<=\$)\d{1,15}\.\d\d(?:0{6}|9{6})\d*")
_SHOW = re.compile(rf"(.+): shows {CARDS}.*")
_SUMMARY_CARDS = re.compile(rf"Seat (\d+): .*? (?:showed {CARDS} and .*|(?<!mucked ){CARDS})")
_BOARD = re.compile(rf"Board:? {CARDS}")
_STREETS = {"FLOP": slice(0, 3), "TURN": slice(3, 4), "RIVER": slice(4, 5)}
_BLINDS = "(?:small blind|big blind|straddle)"
_RESPELLINGS = [
    (re.compile(pattern), words)
    for pattern, words in {
        r"^Total pot:? (\S+)$": r"Total pot \1 | Rake 0",
        r"^Total pot: ": "Total pot ",
        r"^(Seat .* in )Chips\)$": r"\1chips)",
        r"^(Table .* Seat )#? ?(\d\d?)( is the button)$": r"\1#\2\3",
        r"^(Table .* Seat )#? ?(is the button)$": r"\1#1 \2",  # The blinds place it.
        r"(?<= )and (?:go )?all in$": "and is all-in",
        rf": posts an ante of (?={AMOUNT}(?: and is all-in)?$)": ": posts the ante ",
        rf": (?:posts (?:an? |the )?)?({_BLINDS})(?: of)? (?={AMOUNT}(?: and is all-in)?$)": r": posts \1 ",
        rf": raises to (?={AMOUNT}(?: and is all-in)?$)": ": raises 0 to ",
        rf"( collected {AMOUNT} from pot) (?:with|on the second run).*": r"\1",
        r"^\*\*\* (FLOP|TURN|RIVER) \*\*\* \(second run\)": r"*** SECOND \1 ***",
        r"^(\*\*\* .* \*\*\*) [^\[]+(?=\[)": r"\1 ",
    }.items()
]
_GAMES = {
    "No Limit Texas Hold'em": "Hold'em No Limit",
    "Pot Limit Omaha Hi/Lo": "Omaha Hi/Lo Pot Limit",
    "Pot Limit Omaha Hi": "Omaha Pot Limit",
    "Pot Limit Omaha 5 Hi/Lo": "5 Card Omaha Hi/Lo Pot Limit",
    "Pot Limit Omaha 5 Hi": "5 Card Omaha Pot Limit",
}


def is_converted(lines: list[Line]) -> bool:
    """Each converter has a mark that PokerStars never makes."""
    dealt = posted = False
    for _, text in lines:
        if text.startswith("Total pot:") or (text.startswith("Seat ") and text.endswith(" in Chips)")):
            return True
        if ": posts " in text and not text.endswith('"'):  # Chat may say anything.
            if ": posts an ante of " in text or (dealt and not posted):
                return True
            posted = True
        dealt = dealt or text == HOLE_CARDS
    return False


def as_pokerstars(lines: list[Line]) -> list[Line]:
    adds_own_cards = any(line.text.endswith(" in Chips)") for line in lines)
    title, *lines = map(_respelled, lines)
    texts = [line.text for line in lines]
    if SUMMARY not in texts or HOLE_CARDS not in texts[: texts.index(SUMMARY)]:
        return [title, *lines]  # The reader says what is missing.
    deal, end = texts.index(HOLE_CARDS), texts.index(SUMMARY)
    top, play, summary = lines[:deal], lines[deal:end], lines[end:]
    top += [line for line in play if _POST.fullmatch(line.text)]
    top = [line for line in top if not (post := _POST.fullmatch(line.text)) or _value(post[3])]
    play = [line for line in play if not _POST.fullmatch(line.text)]
    if adds_own_cards:
        play = _with_own_cards_hidden(play)
    play += [*_missing_streets(play, summary), *_missing_shows(top, play, summary)]
    return [_title(title, top, play), *top, *play, *summary]


def _respelled(line: Line) -> Line:
    text = _FLOAT_NOISE.sub(lambda number: f"{Decimal(number[0]):.2f}", line.text)
    for pattern, words in _RESPELLINGS:
        text = pattern.sub(words, text)
    if text.endswith("]"):
        text = re.sub(CARDS + "$", lambda cards: cards[0].replace("10", "T").replace(",", ""), text)
    return Line(line.number, text)


def _value(amount: str) -> Decimal:
    digits = re.search(r"\d+(?:\.\d+)?", amount.replace(",", ""))
    return Decimal(digits[0] if digits else 0)


def _title(title: Line, top: list[Line], play: list[Line]) -> Line:
    text = title.text
    for theirs, ours in _GAMES.items():
        text = text.replace(theirs, ours)
    sizes = [len(cards[1].split()) for line in play if (cards := re.search(rf"(?:shows|^Dealt .*) {CARDS}", line.text))]
    if "Omaha" in text and "Card Omaha" not in text and max(sizes, default=0) > 4:
        text = text.replace("Omaha", f"{max(sizes)} Card Omaha")
    if stakes := _STAKES.search(text):
        if not _value(stakes[2]):
            raise UnsupportedError(
                f"line {title.number}: the converter gave this hand no blinds, as it does a bomb pot"
            )
        text = text[: stakes.start(2)] + _big_blind(stakes[1], stakes[2], top, play) + text[stakes.end(2) :]
    return Line(title.number, text)


def _big_blind(small: str, big: str, top: list[Line], play: list[Line]) -> str:
    """The title has what was posted. If that was a player's last chips, the first caller shows what was due."""
    posts = [post for line in top if (post := _POST.fullmatch(line.text))]
    poster = next((post[1] for post in posts if post[2] == "big blind"), None)
    stack = next((_value(line.text.rpartition("(")[2]) for line in top if f": {poster} (" in line.text), None)
    if stack != sum(_value(post[3]) for post in posts if post[1] == poster):
        return big
    bets = (re.fullmatch(rf"(.+): (calls|raises) .*?({AMOUNT})(?: and is all-in)?", line.text) for line in play)
    due = max(_value(small), _value(big))
    if (first := next(filter(None, bets), None)) and first[2] == "calls":
        live = [post for post in posts if post[2] != "the ante"]
        called = _value(first[3]) + sum(_value(post[3]) for post in live if post[1] == first[1])
        due = due if any(post[2] == "straddle" for post in live) else max(due, called)
    return re.sub(r"\d.*", str(due), big)


def _with_own_cards_hidden(play: list[Line]) -> list[Line]:
    """One converter ends the betting with its user's cards as if they were shown, whether or not they were."""
    texts = [line.text for line in play]
    last = texts.index(SHOWDOWN) - 1 if SHOWDOWN in texts else 0
    if show := _SHOW.fullmatch(texts[last]):
        return [*play[:last], Line(play[last].number, f"Dealt to {show[1]} [{show[2]}]"), *play[last + 1 :]]
    return play


def _missing_streets(play: list[Line], summary: list[Line]) -> list[Line]:
    """Those without betting may be in the summary alone."""
    return [
        Line(line.number, f"*** {street} *** {write_cards(cards)}")
        for line in summary[:4]
        if (board := _BOARD.fullmatch(line.text))
        for street, part in _STREETS.items()
        if (cards := board[1].split()[part]) and not any(f" {street} *** [" in other.text for other in play)
    ]


def _missing_shows(top: list[Line], play: list[Line], summary: list[Line]) -> list[Line]:
    """And so may the cards that were shown."""
    names = {seat[1]: seat[2] for line in top if (seat := re.fullmatch(r"Seat (\d+): (.+) \(.*", line.text))}
    shown = {show[1] for line in play if (show := _SHOW.fullmatch(line.text))}
    return [
        Line(line.number, f"{name}: shows [{seat[2] or seat[3]}]")
        for line in summary
        if (seat := _SUMMARY_CARDS.fullmatch(line.text)) and (name := names.get(seat[1])) and name not in shown
    ]
