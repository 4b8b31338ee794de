"""Reads the top of a PokerStars hand: the game, the button and the seats."""

import re
from dataclasses import dataclass

from tables.engine import HOLDEM, MAX_PLAYERS, MIN_PLAYERS, VARIANTS, Limit, Variant
from tables.history.formats.pokerstars.amounts import AMOUNT, is_money, read_amount
from tables.history.formats.pokerstars.sections import Line
from tables.history.formats.pokerstars.wording import game_name
from tables.history.formats.record import UnsupportedError

LIMITS = {"No Limit": Limit.NO_LIMIT, "Pot Limit": Limit.POT_LIMIT, "Limit": Limit.FIXED_LIMIT}

_GAME = re.compile(r"(?:(\d)[ -]Card )?(Hold'? ?em|Omaha)( Hi[/-]Lo)? (No Limit|Pot Limit|Limit)", re.IGNORECASE)
_OTHER_GAME = re.compile(
    r"Stud|Razz|Draw|Badugi|Courchevel|Fusion|(?:6\+|Swap|Showtime|Split)(?= Hold| Omaha)", re.IGNORECASE
)
# A mixed game's title has them after a comma: HORSE (Omaha Hi/Lo Limit, $1/$2).
_STAKES = re.compile(rf"(?:\(|, )({AMOUNT})/({AMOUNT})([^)]*)\)")
_BUTTON = re.compile(r"Table .* Seat #(\d{1,2}) is the button", re.IGNORECASE)
_SEAT = re.compile(rf"Seat (\d{{1,2}}): (.+) \(({AMOUNT}) in chips(?:, [^()]*)?\)( is sitting out| out of hand.*)?")


@dataclass(frozen=True, slots=True)
class Game:
    limit: Limit
    stakes: tuple[int, int]  # The blinds or, in fixed-limit, the small and the big bet.
    in_cents: bool
    is_tournament: bool
    variant: Variant = HOLDEM


@dataclass(frozen=True, slots=True)
class Seat:
    number: int
    name: str
    stack: int
    sitting_out: bool


def read_game(title: Line) -> Game:
    text = re.sub(r"\{.*\}", "", title.text)  # A home game's title names its club.
    if other := _OTHER_GAME.search(text):
        raise UnsupportedError(f"line {title.number}: the game is {other[0]}, not Texas Hold'em or Omaha")
    game = _GAME.search(text)
    stakes = game and _STAKES.search(text, game.end())
    if not game or not stakes:
        raise title.unreadable("the title must name the game and its stakes in English, as in Hold'em No Limit (5/10)")
    variant = _variant(game, title)
    if "cap" in stakes[3].lower():
        raise UnsupportedError(
            f"line {title.number}: a capped game, where a hand's bets have a ceiling, is not supported"
        )
    in_cents = is_money(stakes[1]) or is_money(stakes[2])
    low, high = (read_amount(amount, title, in_cents=in_cents) for amount in stakes.group(1, 2))
    if low > high or not high:
        raise title.unreadable("the stakes must be above zero, with the smaller first")
    return Game(LIMITS[game[4].title()], (low, high), in_cents, is_tournament="Tournament #" in text, variant=variant)


def _variant(game: re.Match[str], title: Line) -> Variant:
    size, family, low = game.group(1, 2, 3)
    name = (f"{size} Card " if size else "") + ("Omaha" if family.lower() == "omaha" else "Hold'em")
    name += " Hi/Lo" if low else ""
    for variant in VARIANTS.values():
        if game_name(variant) == name:
            return variant
    raise UnsupportedError(f"line {title.number}: {name} is not a game that Burncard plays")


def read_button(line: Line) -> int:
    if button := _BUTTON.match(line.text):
        return int(button[1])
    raise line.unreadable("the second line must name the table and the button's seat")


def read_seats(lines: list[Line], game: Game) -> tuple[list[Seat], list[Line]]:
    """The seats that are not out of the hand, and the lines that follow them."""
    seats: list[Seat] = []
    for count, line in enumerate(lines):
        if not re.match(r"Seat \d+:", line.text):
            return seats, lines[count:]
        found = _SEAT.fullmatch(line.text)
        if found is None:
            raise line.unreadable("a seat must have a name and a stack, as in Seat 1: Ann (1500 in chips)")
        number, name, note = int(found[1]), found[2], found[4] or ""
        if seats and (number <= seats[-1].number or any(seat.name == name for seat in seats)):
            raise line.unreadable("seats must be in order, each with a name of its own")
        stack = read_amount(found[3], line, in_cents=game.in_cents)
        if stack and "out of hand" not in note:
            seats.append(Seat(number, name, stack, sitting_out=bool(note)))
    return seats, []


def dealt_in(seats: list[Seat], game: Game, body: list[Line]) -> list[Seat]:
    """A tournament deals to those who sit out. A cash game does not, unless the hand shows that it did."""

    def takes_part(seat: Seat) -> bool:
        starts = tuple(f"{seat.name}: {verb}" for verb in ("posts", "folds", "checks", "calls", "raises"))
        return any(line.text.startswith(starts) for line in body)

    players = [seat for seat in seats if game.is_tournament or not seat.sitting_out or takes_part(seat)]
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        raise body[0].unreadable(f"the seats above this line must hold {MIN_PLAYERS} to {MAX_PLAYERS} players")
    return players
