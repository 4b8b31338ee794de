"""Reads what is fixed before an OHH hand is dealt: the game, the unit, who plays, where and when."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from decimal import Decimal

from tables.engine import DECK, MAX_PLAYERS, MIN_PLAYERS, UNKNOWN, VARIANTS, Limit, Variant
from tables.history.formats.locale_names import currency_code
from tables.history.formats.ohh.objects import BET_TYPES, Action, Cards, Hand, Player, Verb, game_type
from tables.history.formats.phh.amounts import checked_amount, is_whole, scale_of, to_chips
from tables.history.formats.pokerstars.heading import Game
from tables.history.formats.record import Person, Setting, UnreadableError, UnsupportedError, excerpt

AWAY_FROM_THE_HAND = (Verb.ADD_CHIPS, Verb.SIT_DOWN, Verb.STAND_UP)

_VERBS = {verb.lower(): verb for verb in Verb} | {"dealt card": Verb.DEALT}
_CARDS = frozenset(DECK)


def verb_of(action: Action) -> Verb:
    if verb := _VERBS.get(action.action.strip().lower()):
        return verb
    raise UnreadableError(f"{excerpt(action.action)} is not an action of Open Hand History")


def read_cards(cards: Cards) -> tuple[str, ...]:
    if not cards:
        return ()
    words = re.findall(r"10\S|[^\s,]{1,2}", cards) if isinstance(cards, str) else cards
    return tuple(word if word in _CARDS else _card(word) for word in words)


def _card(word: str) -> str:
    card = word.strip().replace("10", "T").capitalize()
    if card in _CARDS:
        return card
    if card in ("", "?", "??", "X", "Xx"):
        return UNKNOWN
    raise UnreadableError(f"{excerpt(word)} is not a card, which is a rank and a suit, such as Ah or Td")


def actions_of(hand: Hand) -> Iterator[Action]:
    return (action for street in hand.rounds for action in street.actions or ())


def chips(amount: Decimal | None, scale: int, where: str) -> int:
    return to_chips(checked_amount(amount, where), scale) if amount else 0


def read_scale(hand: Hand) -> int:
    """How many of the engine's chips make one of the file's."""
    if hand.decimals is not None:
        return scale_of(hand.decimals)
    if _currency(hand):
        return 100
    amounts = [hand.small_blind_amount, hand.big_blind_amount, *(player.starting_stack for player in hand.players)]
    amounts += [action.amount for action in actions_of(hand) if action.amount]
    amounts += [win.win_amount for pot in hand.pots for win in pot.player_wins]
    return 1 if all(is_whole(checked_amount(amount, "the hand")) for amount in amounts) else 100


def read_game(hand: Hand, scale: int) -> Game:
    variant = _variant(hand)
    limit = BET_TYPES.get(hand.bet_limit.bet_type.strip().upper())
    if limit is None:
        raise UnreadableError(f"bet_type must be NL, PL or FL, and not {excerpt(hand.bet_limit.bet_type)}")
    if "Cap" in (hand.flags or ()) or (hand.bet_limit.bet_cap and limit != Limit.FIXED_LIMIT):
        raise UnsupportedError("a capped game, where a hand's bets have a ceiling, is not supported")
    small = chips(hand.small_blind_amount, scale, "small_blind_amount")
    big = chips(hand.big_blind_amount, scale, "big_blind_amount")
    if small > big or not big:
        raise UnreadableError("big_blind_amount must be above zero, and no less than small_blind_amount")
    stakes = (big, 2 * big) if limit == Limit.FIXED_LIMIT else (small, big)
    return Game(limit, stakes, in_cents=scale > 1, is_tournament=_is_tournament(hand), variant=variant)


def _variant(hand: Hand) -> Variant:
    # An unsupported hand passes the check, so no hand must become one through a space or an apostrophe.
    name = re.sub(r"[\W_]", "", hand.game_type).lower()
    if not name:
        raise UnreadableError("game_type is empty")
    variants = [variant for variant in VARIANTS.values() if game_type(variant).lower() == name]
    if not variants:
        raise UnsupportedError(f"the game is {excerpt(hand.game_type)}, not Texas Hold'em or Omaha")
    if len(variants) == 1:
        return variants[0]
    size = hand.hole_cards or max((len(read_cards(action.cards)) for action in actions_of(hand)), default=0)
    if size > max(variant.hole_cards for variant in variants):
        raise UnsupportedError(f"a game with {size} hole cards is not supported")
    return max(variants, key=lambda variant: variant.hole_cards == size)


def dealt_in(hand: Hand) -> list[Player]:
    """In seat order. Not every file marks who sits out, but whoever is in a hand posts or acts."""
    for key in ("id", "seat"):
        if len({getattr(player, key) for player in hand.players}) < len(hand.players):
            raise UnreadableError(f"two players have the same {key}")
    active = {action.player_id for action in actions_of(hand) if verb_of(action) not in AWAY_FROM_THE_HAND}
    players = sorted((player for player in hand.players if player.id in active), key=lambda player: player.seat)
    if len(players) < MIN_PLAYERS:
        raise UnreadableError(f"a hand needs {MIN_PLAYERS} players or more who post or act")
    if len(players) > MAX_PLAYERS:
        raise UnsupportedError(f"the hand has {len(players)} players, and a table seats {MAX_PLAYERS} at most")
    return players


def read_setting(hand: Hand, players: list[Player], line: int) -> Setting:
    names = [player.name for player in players]
    number = hand.tournament_info and hand.tournament_info.tournament_number
    from_zero = any(player.seat == 0 for player in hand.players)
    return Setting(
        source="ohh",
        line=line,
        people=tuple(map(Person.named, names)) if all(map(str.strip, names)) and len({*names}) == len(names) else (),
        seats=tuple(player.seat + from_zero for player in players),
        started_at=_started_at(hand.start_date_utc or ""),
        table=str(hand.table_name or ""),
        tournament=str(number or "") if _is_tournament(hand) else None,
        currency=_currency(hand),
    )


def _is_tournament(hand: Hand) -> bool:
    return hand.tournament_info is not None if hand.tournament is None else hand.tournament


def _currency(hand: Hand) -> str | None:
    """A tournament's is that of its buy-in, and says nothing of its chips."""
    return None if _is_tournament(hand) else currency_code((hand.currency or "").strip().upper())


def _started_at(text: str) -> datetime | None:
    try:
        time = datetime.fromisoformat(text.strip())
    except ValueError:
        return None
    return time if time.tzinfo else time.replace(tzinfo=UTC)
