"""What a player reads off the table before acting, taken from their own `state` message."""

from dataclasses import dataclass
from typing import Any, Self

from tables.engine import HOLDEM, VARIANTS, Variant


@dataclass(frozen=True, slots=True)
class Spot:
    name: str
    cards: tuple[str, ...]
    board: tuple[str, ...]
    small_blind: int
    big_blind: int
    bet: int
    all_in_to: int
    effective_stack: int  # The most that can still change hands with one opponent, this street's bet included.
    pot: int  # With the bets in front of the seats, as far as this player could win them.
    call_to: int
    min_raise_to: int | None
    max_raise_to: int | None
    facing_all_in: bool  # The bet to match is someone's whole stack.
    dealt_in: int
    opponents: int
    callers: int  # Opponents who have put in the current bet, the bettor included.
    behind: int  # Opponents with chips who act later after the flop.
    variant: Variant = HOLDEM
    other_boards: tuple[tuple[str, ...], ...] = ()

    @classmethod
    def from_view(cls, view: dict[str, Any]) -> Self:
        you, hand, table = view["you"], view["hand"], view["table"]
        options = you["options"]
        if options is None:
            raise ValueError("It is not this player's turn.")
        me = next(seat for seat in view["seats"] if seat["seat"] == you["seat"])
        rivals = [seat for seat in view["seats"] if seat is not me and seat["in_hand"] and not seat["folded"]]
        all_in_to = me["stack"] + me["bet"]

        def position(seat: dict[str, Any]) -> int:
            return int((seat["seat"] - hand["button"] - 1) % table["size"])

        return cls(
            name=me["name"],
            cards=tuple(you["cards"]),
            board=tuple(hand["board"]),
            small_blind=table["small_blind"],
            big_blind=table["big_blind"],
            bet=me["bet"],
            all_in_to=all_in_to,
            effective_stack=min(all_in_to, max(seat["stack"] + seat["bet"] for seat in rivals)),
            pot=hand["pot"] + sum(min(seat["bet"], all_in_to) for seat in view["seats"]),
            call_to=options["call_to"],
            min_raise_to=options.get("min_raise_to"),
            max_raise_to=options.get("max_raise_to"),
            facing_all_in=options["call_to"] == all_in_to
            or any(seat["all_in"] and seat["bet"] == options["call_to"] for seat in rivals),
            dealt_in=sum(seat["in_hand"] for seat in view["seats"]),
            opponents=len(rivals),
            callers=sum(seat["bet"] >= options["call_to"] for seat in rivals),
            behind=sum(not seat["all_in"] and position(seat) > position(me) for seat in rivals),
            variant=VARIANTS[table.get("variant", HOLDEM.name)],
            other_boards=tuple(map(tuple, hand.get("boards", ())[1:])),
        )

    @property
    def boards(self) -> tuple[tuple[str, ...], ...]:
        return self.board, *self.other_boards

    @property
    def to_call(self) -> int:
        return self.call_to - self.bet

    @property
    def pot_odds(self) -> float:
        """The chance of winning at which a call breaks even."""
        return self.to_call / (self.pot + self.to_call)
