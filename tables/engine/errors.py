"""What can go wrong in a hand. No message names a card, since messages end up in logs."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec import Struct

from accounts.words.numbers import Currency
from accounts.words.phrases import Money, Phrase, Wording, wording

Code = Literal["hand_over", "out_of_turn", "illegal_action", "illegal_amount"]


class _Reason(NamedTuple):
    code: Code
    clause: str  # English, for logs and the command line.
    sentence: Wording  # For a player.


_REASONS = {
    "hand_is_over": _Reason("hand_over", "the hand is over", wording("The hand is over.")),
    "not_your_turn": _Reason("out_of_turn", "it is not your turn", wording("It is not your turn.")),
    "cannot_check": _Reason(
        "illegal_action",
        "you cannot check: it is {amount} to call",
        wording("You cannot check: it is {amount} to call."),
    ),
    "nothing_to_call": _Reason(
        "illegal_action", "there is nothing to call: you can check", wording("There is nothing to call: you can check.")
    ),
    "no_such_action": _Reason(
        "illegal_action", "you can fold, check, call or raise", wording("You can fold, check, call or raise.")
    ),
    "cannot_raise": _Reason("illegal_action", "you cannot raise now", wording("You cannot raise now.")),
    "cannot_show": _Reason(
        "illegal_action",
        "you can show your cards only once, after winning uncalled",
        wording("You can show your cards only once, after winning uncalled."),
    ),
    "not_asked": _Reason(
        "out_of_turn", "you are not being asked to run it twice", wording("You are not being asked to run it twice.")
    ),
    "hand_not_over": _Reason("illegal_action", "the hand is not over", wording("The hand is not over yet.")),
    "not_your_cards": _Reason(
        "illegal_action", "you can show only your own cards", wording("You can show only your own cards.")
    ),
    "already_shown": _Reason("illegal_action", "there is no more to show", wording("There is no more to show.")),
    "no_rabbit": _Reason(
        "illegal_action", "there are no more cards to turn over", wording("There are no more cards to turn over.")
    ),
    "no_bounty": _Reason("illegal_action", "no bounty is due", wording("No bounty is due.")),
    "bet_not_whole": _Reason(
        "illegal_amount",
        "a bet or raise needs a whole number of chips",
        wording("A bet or raise needs a whole number of chips."),
    ),
    "bet_too_small": _Reason("illegal_amount", "the minimum bet is {amount}", wording("The minimum bet is {amount}.")),
    "bet_too_large": _Reason("illegal_amount", "the maximum bet is {amount}", wording("The maximum bet is {amount}.")),
    "raise_too_small": _Reason(
        "illegal_amount", "the minimum raise is to {amount}", wording("The minimum raise is to {amount}.")
    ),
    "raise_too_large": _Reason(
        "illegal_amount", "the maximum raise is to {amount}", wording("The maximum raise is to {amount}.")
    ),
}


class Refusal(Struct, frozen=True):
    """Why an action was not taken: a broad code, an exact reason, and a message in English."""

    code: Code
    message: str
    amount: int | None = None  # The one number in the message, if it has one.
    reason: str = ""  # Such as "raise_too_small". The engine always gives one.

    @classmethod
    def because(cls, reason: str, amount: int | None = None) -> "Refusal":
        return cls(_REASONS[reason].code, _REASONS[reason].clause.format(amount=amount), amount, reason)

    @property
    def values(self) -> dict[str, int]:
        return {} if self.amount is None else {"amount": self.amount}

    def worded(self, write: Callable[[int], str]) -> str:
        """The message with its amount as `write` puts it, such as "$2.00" for 200."""
        if self.amount is None or not self.reason:
            return self.message
        return _REASONS[self.reason].clause.format(amount=write(self.amount))

    def phrase(self, unit: Currency | None) -> Phrase:
        """The whole sentence, for the player who was refused. A `unit` of None means chips."""
        if not self.reason:
            return Phrase.of("action_refused", Wording("{message}"), {"message": self.message})
        values = {name: Money(amount, unit) for name, amount in self.values.items()}
        return Phrase.of(self.reason, _REASONS[self.reason].sentence, values)


class BrokenInvariant(Exception):
    """A hand's state or history is one that the rules cannot produce."""


class UnknownCards(ValueError):
    """A showdown depends on cards that the hand's history does not give."""
