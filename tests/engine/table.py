"""A hand under test, played from a short script."""

from tables.engine import (
    Act,
    Action,
    Entrant,
    Positions,
    Refusal,
    Setup,
    Stakes,
    check_chips,
    deal,
    options,
    stacked_deck,
    step,
)

DRY_BOARD = "2c 7d Jh 9s 3c"


def make_setup(stacks, *, positions=None, blinds=(50, 100), **options):
    """Seat 1 has the small blind, seat 2 the big blind and the last seat the button; heads-up, seat 1 has it."""
    positions = positions or Positions(len(stacks) if len(stacks) > 2 else 1, 1, 2)
    entrants = [Entrant(seat, 100 + seat, stack) for seat, stack in enumerate(stacks, start=1)]
    stakes = {name: options.pop(name) for name in Stakes.__struct_fields__ if name in options}
    return Setup(Stakes(*blinds, **stakes), positions, entrants, **options)


class Table:
    def __init__(self, stacks, *, holes=(), board=DRY_BOARD, **setup):
        self.setup = make_setup(stacks, **setup)
        by_seat = {seat: cards.split() for seat, cards in enumerate(holes, start=1)}
        self.state = deal(self.setup, stacked_deck(self.setup, by_seat, board.split()), at=0).state

    def attempt(self, move):
        seat, action, *to = move.split()
        return step(self.state, Act(int(seat), Action(action), *map(int, to)))

    def play(self, script):
        """Play moves such as "3 raise 300, 1 fold"."""
        for move in script.split(","):
            result = self.attempt(move)
            assert not isinstance(result, Refusal), f"{move}: {result}"
            self.state = result.state
            check_chips(self.state)
        return self

    def check_down(self):
        while not self.state.finished:
            self.play(f"{self.state.to_act} check")
        return self

    def events(self, *kinds):
        return [event for event in self.state.events if isinstance(event, kinds)]

    @property
    def turn(self):
        """The seat to act, the call, and the least and most that it can raise to."""
        allowed = options(self.state)
        return self.state.to_act, allowed.call_to, allowed.min_raise_to, allowed.max_raise_to

    @property
    def stacks(self):
        return [self.state.player(entrant.seat).stack for entrant in self.setup.entrants]
