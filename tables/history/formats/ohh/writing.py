"""Writes a hand as OHH. The standard fields say all that they can, and those that start with `_` say the rest."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from itertools import count

import msgspec

from tables import engine
from tables.engine import UNKNOWN, PostKind
from tables.history.formats.exported import ExportedHand
from tables.history.formats.ohh import objects
from tables.history.formats.ohh.objects import Action, Round, Verb

SITE = "Burncard"

_JSON = msgspec.json.Encoder(decimal_format="number")
_BET_TYPES = {limit: code for code, limit in objects.BET_TYPES.items()}
_POSTS = {
    PostKind.ANTE: Verb.ANTE,
    PostKind.BIG_BLIND_ANTE: Verb.ANTE,
    PostKind.SMALL_BLIND: Verb.SMALL_BLIND,
    PostKind.BIG_BLIND: Verb.BIG_BLIND,
    PostKind.STRADDLE: Verb.STRADDLE,
    PostKind.LIVE_BIG_BLIND: Verb.EXTRA_BLIND,
    PostKind.DEAD_SMALL_BLIND: Verb.DEAD_BLIND,
}
_PLAYS = {
    engine.Action.FOLD: Verb.FOLD,
    engine.Action.CHECK: Verb.CHECK,
    engine.Action.CALL: Verb.CALL,
    engine.Action.RAISE: Verb.RAISE,
}


def write(hand: ExportedHand) -> str:
    """One line of JSON. A player's id is their seat."""
    text = _JSON.encode(objects.Document(_Writer(hand).hand_object())).decode()
    return text.replace("\xa0", "\\u00a0").replace("\ufeff", "\\ufeff") + "\n"  # Readers of text tidy these away.


class _Writer:
    def __init__(self, hand: ExportedHand) -> None:
        self.hand = hand
        self.setup = hand.events_of(engine.Started)[0].setup
        self.decimals = hand.decimals if hand.currency else 0

    def hand_object(self) -> objects.Hand:
        hand, setup, stakes = self.hand, self.setup, self.setup.stakes
        return objects.Hand(
            spec_version=objects.SPEC_VERSION,
            site_name=SITE,
            network_name=SITE,
            internal_version=objects.SPEC_VERSION,
            tournament=hand.tournament_id is not None,
            tournament_info=self._tournament(),
            game_number=str(hand.id),
            start_date_utc=f"{hand.started_at:%Y-%m-%dT%H:%M:%SZ}",
            table_name=hand.table_name,
            game_type=objects.game_type(setup.variant),
            bet_limit=objects.BetLimit(bet_type=_BET_TYPES[stakes.limit], bet_cap=Decimal(0)),
            table_size=hand.table_size,
            currency=hand.currency or hand.buy_in_currency or objects.NO_CURRENCY,
            dealer_seat=setup.positions.button,
            small_blind_amount=self._amount(stakes.small_blind),
            big_blind_amount=self._amount(stakes.big_blind),
            ante_amount=self._amount(setup.bomb_pot or stakes.ante),
            hero_player_id=hand.viewer_seat,
            flags=list(self._flags()),
            players=[self._player(entrant) for entrant in sorted(setup.entrants, key=lambda entrant: entrant.seat)],
            rounds=self._rounds(),
            pots=list(self._pots()),
            decimals=self.decimals,
            hole_cards=setup.variant.hole_cards,
            double_board=setup.double_board,
            answers=[objects.Answer(player_id=each.seat, agrees=each.on) for each in hand.events_of(engine.Answered)],
            rabbit=self._rabbit(),
            seven_deuce=self._seven_deuce(),
        )

    def _amount(self, chips: int) -> Decimal:
        return Decimal(chips).scaleb(-self.decimals)

    def _player(self, entrant: engine.Entrant) -> objects.Player:
        seat = entrant.seat
        return objects.Player(
            id=seat, seat=seat, name=self.hand.names[seat], starting_stack=self._amount(entrant.stack)
        )

    def _tournament(self) -> objects.Tournament | None:
        if (hand := self.hand).tournament_id is None:
            return None
        return objects.Tournament(
            tournament_number=str(hand.tournament_id),
            currency=hand.buy_in_currency or objects.NO_CURRENCY,
            buyin_amount=Decimal(hand.buy_in or 0).scaleb(-hand.decimals),
            fee_amount=Decimal(0),
        )

    def _flags(self) -> Iterator[str]:
        if self.hand.own_board_cards(run=1):
            yield "Run_It_Twice"
        if self.hand.viewer_seat is None:
            yield "Observed"
        if self.setup.bomb_pot:
            yield "Bomb_Pot"

    def _rounds(self) -> list[Round]:
        """A second board's streets are rounds again, under the same names."""
        streets: list[tuple[str, list[str], list[Action]]] = [("Preflop", [], [])]
        showdown: list[Action] = []
        known = self.hand.known_hole_cards()
        for event in self.hand.events:
            actions = streets[-1][2]
            match event:
                case engine.Posted():
                    actions.append(self._bet(event, _POSTS[event.kind]))
                case engine.Dealt() if event.seat in known:
                    actions.append(Action(player_id=event.seat, action=Verb.DEALT, cards=known[event.seat]))
                case engine.Acted():
                    actions.append(self._bet(event, Verb.BET if event.opening else _PLAYS[event.action]))
                case engine.Board():
                    streets.append((event.street.capitalize(), event.cards, []))
                case engine.Shown() if cards := [card for card in event.cards if card != UNKNOWN]:
                    showdown.append(Action(player_id=event.seat, action=Verb.SHOW, cards=cards))
                case engine.Mucked():
                    showdown.append(Action(player_id=event.seat, action=Verb.MUCK))
        if showdown:
            streets.append(("Showdown", [], showdown))
        numbers = count(1)
        for _, _, actions in streets:
            for action in actions:
                action.action_number = next(numbers)
        return [
            Round(id=number, street=street, cards=cards, actions=actions)
            for number, (street, cards, actions) in enumerate(streets)
        ]

    def _bet(self, event: engine.Posted | engine.Acted, verb: Verb) -> Action:
        return Action(player_id=event.seat, action=verb, amount=self._amount(event.amount), is_allin=event.all_in)

    def _pots(self) -> Iterator[objects.Pot]:
        """Each has one entry for a winner, whichever boards and halves they won."""
        pots: dict[int, Counter[int]] = {}
        for won in self.hand.events_of(engine.Won):
            pots.setdefault(won.pot, Counter()).update({share.seat: share.amount for share in won.shares})
        for number, shares in sorted(pots.items()):
            wins = [objects.Win(player_id=seat, win_amount=self._amount(won)) for seat, won in shares.items() if won]
            yield objects.Pot(number=number, amount=self._amount(shares.total()), rake=Decimal(0), player_wins=wins)

    def _rabbit(self) -> objects.Rabbit | None:
        if not (rabbits := self.hand.events_of(engine.Rabbit)):
            return None
        hunter = rabbits[0].seat
        return objects.Rabbit(
            player_id=None if hunter == engine.NOBODY else hunter, boards=[rabbit.cards for rabbit in rabbits]
        )

    def _seven_deuce(self) -> objects.SevenDeuce | None:
        if not (terms := self.setup.seven_deuce):
            return None
        nets = [objects.Net(player_id=seat, amount=self._amount(net)) for seat, net in self.hand.bounty_nets().items()]
        return objects.SevenDeuce(amount=self._amount(terms.amount), suited=terms.suited, nets=nets)
