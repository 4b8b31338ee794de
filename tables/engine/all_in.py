"""Once no more betting is possible: the hands go up, the players may agree to run it twice, and the cards come."""

from . import betting, boards
from .errors import Refusal
from .events import Answered, Asked, Cause
from .showdown import pay_out, show_hands
from .state import Hand, Step


def run_out(hand: Hand, at: int) -> None:
    show_hands(hand, at)  # WSOP 70: hands are shown before more cards come.
    undecided = [player.seat for player in hand.live() if player.seat not in hand.setup.run_twice]
    if not boards.holds_a_second_run(hand) or not set(undecided) <= set(hand.setup.ask_twice):
        _finish(hand, at, twice=False)
    elif not undecided:
        _finish(hand, at, twice=True)
    else:
        hand.asking = undecided
        hand.events.append(Asked(undecided, at=at))


def answer(state: Hand, seat: int, *, on: bool, cause: Cause = Cause.TAP, at: int) -> Step | Refusal:
    """Say whether to run it twice. One no is enough, and it takes every yes. `state` is left as it was."""
    if seat not in state.asking:
        return Refusal.because("not_asked")
    hand = state.copy()
    hand.events.append(Answered(seat, on, cause, at=at))
    hand.asking = [other for other in hand.asking if on and other != seat]
    if not hand.asking:
        _finish(hand, at, twice=on)
    return Step.since(state, hand)


def _finish(hand: Hand, at: int, *, twice: bool) -> None:
    (boards.run_twice if twice else boards.finish_board)(hand, at)
    betting.open_betting(hand)
    pay_out(hand, at)
