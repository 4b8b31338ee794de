"""Random legal and illegal commands, with the engine's invariants checked after each."""

import random
from itertools import pairwise

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec import json
from msgspec.structs import replace

from tables.engine import (
    DECK,
    HOLDEM,
    VARIANTS,
    Act,
    Action,
    Answered,
    AnteKind,
    Board,
    Bounty,
    Cause,
    Entrant,
    Limit,
    Positions,
    PostKind,
    Rabbit,
    Refusal,
    Setup,
    SevenDeuce,
    Shown,
    Stakes,
    Step,
    Won,
    answer,
    bounty_winner,
    check_chips,
    collect_bounty,
    deal,
    decode,
    decode_events,
    default_action,
    encode,
    encode_events,
    hunt_rabbit,
    may_show,
    options,
    plan_to_show,
    private_view,
    replay,
    show,
    show_cards,
    stacked_deck,
    step,
    straddler,
    view,
    visible_events,
)

from .table import make_setup


@st.composite
def setups(draw):
    variant = draw(st.just(HOLDEM) | st.sampled_from(list(VARIANTS.values())))
    double_board = draw(st.sampled_from([False, False, True]))
    most = min(variant.seats(1 + double_board), 10)
    seats = sorted(draw(st.lists(st.integers(1, 10), min_size=2, max_size=most, unique=True)))
    turn = draw(st.integers(0, len(seats) - 1))
    big_blind, small_blind, button = (seats[(turn - back) % len(seats)] for back in range(3))
    others = [seat for seat in seats if seat not in (big_blind, small_blind)]
    posts = []
    if others:
        kinds = st.sampled_from([PostKind.LIVE_BIG_BLIND, PostKind.DEAD_SMALL_BLIND])
        posts = draw(st.lists(st.tuples(st.sampled_from(others), kinds), max_size=3, unique=True))
        if len(others) > 1 and draw(st.booleans()):
            seats.remove(small_blind)
    stakes = Stakes(
        5,
        10,
        ante=draw(st.sampled_from([0, 3, 10])),
        ante_kind=draw(st.sampled_from(AnteKind)),
        limit=draw(st.sampled_from(Limit)),
        cap=draw(st.sampled_from([5, 2, None])),
        muck_beaten=draw(st.booleans()),
        variant=variant.name,
    )
    stacks = st.integers(50, 400) | st.integers(1, 40)
    entrants = [Entrant(seat, 100 + seat, draw(stacks)) for seat in seats]
    positions = Positions(button if others else small_blind, small_blind, big_blind)
    setup = Setup(stakes, positions, entrants, posts, double_board=double_board)
    if not double_board:
        some = st.lists(st.sampled_from(seats), unique=True)
        setup = replace(setup, run_twice=draw(some), ask_twice=draw(st.just(seats) | some))
    if variant is HOLDEM:
        setup = replace(setup, seven_deuce=draw(st.sampled_from([SevenDeuce(30), SevenDeuce(5, suited=True), None])))
    if bomb_pot := draw(st.sampled_from([0, 0, 0, 25])):
        return replace(setup, posts=(), bomb_pot=bomb_pot)
    if straddler(setup) and draw(st.booleans()):
        return replace(setup, posts=(*posts, (straddler(setup), PostKind.STRADDLE)))
    return setup


def seen_by(state, member):
    return view(state, member), private_view(state, member), visible_events(state.events, member)


class RandomPlay(RuleBasedStateMachine):
    @initialize(setup=setups(), rng=st.randoms(use_true_random=True))
    def deal_a_hand(self, setup, rng):
        self.setup, self.rng, self.commands = setup, rng, []
        deck = rng.sample(DECK, len(DECK))
        if setup.seven_deuce:  # Left to chance, hardly anyone would hold them. The big blind wins if all fold.
            seat = rng.choice([setup.positions.big_blind, rng.choice(setup.entrants).seat])
            holes = {seat: ["7s", rng.choice(["2h", "2s"])]}
            rest = [card for card in deck if card not in holes[seat]]
            holes |= {each.seat: [rest.pop(), rest.pop()] for each in setup.entrants if each.seat != seat}
            deck = stacked_deck(setup, holes, rest)
        self.deck, self.state = deck, deal(setup, deck, at=0).state

    @precondition(lambda self: self.state.finished)
    @rule(setup=setups())
    def deal_another(self, setup):
        self.deal_a_hand(setup, self.rng)

    @precondition(lambda self: self.state.to_act)
    @rule(data=st.data(), cause=st.sampled_from(Cause))
    def take_an_offered_action(self, data, cause):
        allowed = options(self.state)
        moves = [(self.check_or_call(self.state), None)] * 4 + [(Action.FOLD, None)]
        if allowed.min_raise_to is not None:
            amounts = allowed.min_raise_to, allowed.max_raise_to, (allowed.min_raise_to + allowed.max_raise_to) // 2
            moves += [(Action.RAISE, to) for to in amounts]
        action, to = data.draw(st.sampled_from(moves))
        assert self.send(Act(self.state.to_act, action, to, cause, at=len(self.commands)))

    @rule(seat=st.none() | st.integers(0, 11), action=st.sampled_from(Action), to=st.none() | st.integers(-5, 450))
    def send_anything(self, seat, action, to):
        act = Act(self.state.to_act if seat is None else seat, action, to)
        offered = self.is_offered(act)
        assert self.send(act) == offered

    @precondition(lambda self: not self.state.finished)
    @rule()
    def call_down_to_the_end(self):
        for _ in range(4 * len(self.state.players)):
            if self.state.to_act:
                assert self.send(Act(self.state.to_act, self.check_or_call(self.state)))
        assert self.state.finished or self.state.asking

    @precondition(lambda self: self.state.to_act)
    @rule()
    def raise_to_the_end(self):
        while allowed := options(self.state):
            action = Action.RAISE if allowed.max_raise_to else self.check_or_call(self.state)
            assert self.send(Act(self.state.to_act, action, allowed.max_raise_to))

    @rule(seat=st.none() | st.integers(0, 11), on=st.sampled_from([True, True, False]))
    def answer_whether_to_run_it_twice(self, seat, on):
        for each in self.state.asking if seat is None else [seat]:
            asked = each in self.state.asking
            assert self.do(lambda state, each=each: answer(state, each, on=on, at=0)) == asked

    @precondition(lambda self: not self.state.finished)
    @rule()
    def fold_to_the_end(self):
        while self.state.to_act:
            assert self.send(Act(self.state.to_act, Action.FOLD))

    @rule(seat=st.none() | st.integers(0, 11))
    def show_an_uncalled_hand(self, seat):
        live = self.state.live()
        seat = live[0].seat if seat is None else seat
        won_unseen = [(player.seat, player.shown) for player in live] == [(seat, False)]
        assert (may_show(self.state) == seat) == won_unseen == self.do(lambda state: show(state, seat, at=0))

    @rule(stranger=st.sampled_from([0, 0, 0, 1]))
    def show_some_cards_or_choose_to(self, stranger):
        player = self.rng.choice(self.state.players)
        others = [card for card in DECK if card not in player.cards]
        cards = self.rng.sample(player.cards, self.rng.randint(0, len(player.cards))) + others[:stranger]
        if self.state.finished:
            new = set(cards) - set(self.public_cards())
            assert self.do(lambda state: show_cards(state, player.seat, cards, at=0)) == bool(new and not stranger)
        elif isinstance(planned := plan_to_show(self.state, player.seat, cards), Refusal):
            assert stranger
        else:
            assert not stranger
            assert seen_by(planned, None) == seen_by(self.state, None)
            self.state = planned

    @rule()
    def hunt_the_rabbit(self):
        seat = self.rng.choice(self.state.players).seat
        before, missing = self.state, 5 - len(self.state.board)
        possible = before.finished and missing > 0 and not self.events(Rabbit)
        assert self.do(lambda state: hunt_rabbit(state, seat, at=0)) == possible
        if possible:
            turned = [card for cards in self.state.rabbits for card in cards]
            assert sorted(turned) == sorted(before.deck[: missing * len(before.boards)])
            assert (self.state.players, self.state.boards) == (before.players, before.boards)

    @precondition(lambda self: bounty_winner(self.state))
    @rule()
    def show_for_the_bounty(self):
        winner = bounty_winner(self.state)
        assert self.do(lambda state: collect_bounty(state, at=0)) == winner.shown
        if not winner.shown:
            assert self.do(lambda state: show_cards(state, winner.seat, at=0))
            assert self.do(lambda state: collect_bounty(state, at=0))

    @staticmethod
    def check_or_call(state):
        return Action.CHECK if default_action(state) == Action.CHECK else Action.CALL

    def is_offered(self, act):
        allowed = options(self.state)
        if allowed is None or act.seat != self.state.to_act:
            return False
        if act.action == Action.RAISE:
            return None not in (act.to, allowed.min_raise_to) and allowed.min_raise_to <= act.to <= allowed.max_raise_to
        return act.action in (Action.FOLD, self.check_or_call(self.state))

    def send(self, act):
        return self.do(lambda state: step(state, act))

    def do(self, command):
        before = encode(self.state)
        result = command(self.state)
        assert encode(self.state) == before
        if isinstance(result, Refusal):
            return False
        assert result.state.events == self.state.events + result.events
        if self.state.will_show and result.state.finished:
            plans = self.state.will_show
            self.commands.append(lambda state: Step(replace(state, will_show=plans), []))
        self.state = result.state
        self.commands.append(command)
        return True

    def events(self, kind):
        return [event for event in self.state.events if isinstance(event, kind)]

    def public_cards(self):
        return [card for event in self.events(Shown) for card in event.cards]

    @invariant()
    def chips_add_up(self):
        check_chips(self.state)
        seen = view(self.state)
        assert sum(pot.amount for pot in seen.pots) == seen.pot
        assert seen.pot + sum(player.stack + player.bet for player in seen.players) == sum(
            entrant.stack for entrant in self.setup.entrants
        )

    @invariant()
    def a_live_player_with_chips_is_to_act_until_the_betting_ends(self):
        assert [self.state.finished, bool(self.state.to_act), bool(self.state.asking)].count(True) == 1
        if self.state.to_act:
            player = self.state.player(self.state.to_act)
            assert player.stack
            assert not player.folded

    @invariant()
    def only_live_hands_win(self):
        winners = {share.seat for won in self.state.events if isinstance(won, Won) for share in won.shares}
        assert not any(player.folded or player.mucked for player in map(self.state.player, winners))

    @invariant()
    def a_low_has_half_of_its_pot_and_each_winning_five_is_made_by_the_variants_rule(self):
        results = self.events(Won)
        for high, low in pairwise(results):
            if low.half == "low":
                assert high.amount - low.amount in (0, 1)
                assert (high.half, high.pot, high.run) == ("high", low.pot, low.run)
        for won in results:
            for share in (share for share in won.shares if share.best):
                own = set(share.best) & set(self.state.player(share.seat).cards)
                assert set(share.best) - own <= set(self.state.boards[won.run])
                assert self.setup.variant.from_hole in (None, len(own))

    @invariant()
    def a_bounty_goes_once_to_a_shown_seven_and_deuce(self):
        assert len(self.events(Bounty)) <= 1
        for bounty in self.events(Bounty):
            winner = self.state.player(bounty.seat)
            assert (winner.shown, sorted(card[0] for card in winner.cards)) == (True, ["2", "7"])
            assert all(0 < payment.amount <= self.setup.seven_deuce.amount for payment in bounty.payments)

    @invariant()
    def a_second_board_has_fresh_cards_and_half_the_pots_and_a_second_run_everyones_consent(self):
        if len(self.state.boards) == 1 or not self.state.finished or len(self.state.live()) == 1:
            return
        agreed = [*self.setup.run_twice, *(event.seat for event in self.events(Answered) if event.on)]
        assert self.setup.double_board or all(player.seat in agreed for player in self.state.live())
        assert [len(board) for board in self.state.boards] == [5, 5]
        assert len(set(self.board_cards())) == len(self.board_cards()) > 5
        results = view(self.state).results
        for number in {won.pot for won in results}:
            first, second = (
                sum(won.amount for won in results if (won.pot, won.run) == (number, run)) for run in (0, 1)
            )
            assert first - second in (0, 1)

    def board_cards(self):
        """Each board's own, the first board's first."""
        dealt = sorted(self.events(Board | Rabbit), key=lambda event: event.run)
        return [card for event in dealt for card in event.cards]

    @invariant()
    def state_survives_json(self):
        assert decode(encode(self.state)) == self.state
        assert decode_events(encode_events(self.state.events)) == self.state.events

    @invariant()
    def events_rebuild_the_hand(self):
        rebuilt = replay(self.state.events)
        assert (rebuilt.players, rebuilt.events) == (self.state.players, self.state.events)
        assert view(replay(visible_events(self.state.events, None))) == view(self.state)

    @invariant()
    def no_view_depends_on_a_hidden_card(self):
        for member in (None, self.rng.choice(self.state.players).member):
            known = [*self.public_cards(), *self.board_cards()]
            known += [card for player in self.state.players if player.member == member for card in player.cards]
            sent = json.encode(seen_by(self.state, member)).decode()
            assert not any(f'"{card}"' in sent for card in DECK if card not in known)
            assert seen_by(self.twin(known), member) == seen_by(self.state, member)

    def twin(self, known):
        """The same hand, with other cards in the place of all that are not known."""
        # Mucking says that a hand was beaten, so a mucked hand cannot be swapped for just any other.
        kept = {*known, *(card for player in self.state.players if player.mucked for card in player.cards)}
        spare = iter([card for card in DECK if card not in kept])
        swapped = {card: card if card in kept else next(spare) for card in self.deck}
        twin = deal(self.setup, list(swapped.values()), at=0).state
        for command in self.commands:
            twin = command(twin).state
        plans = {seat: [swapped[card] for card in cards] for seat, cards in self.state.will_show.items()}
        return replace(twin, will_show=plans)


TestRandomPlay = RandomPlay.TestCase
TestRandomPlay.settings = settings(
    max_examples=60,
    stateful_step_count=30,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)


@pytest.mark.parametrize("double_board", [False, True])
@pytest.mark.parametrize("variant", VARIANTS)
def test_the_machine_walks_every_variant_through_each_ritual(variant, double_board):
    """Left to itself, it seldom takes the long way to them."""
    machine, rng, seen = RandomPlay(), random.Random(variant), set()
    house = {"ask_twice": () if double_board else (1, 2, 3), "double_board": double_board}
    house["seven_deuce"] = SevenDeuce(30, suited=True) if variant == HOLDEM.name else None
    setup = make_setup([40, 90, 200], blinds=(5, 10), variant=variant, limit=Limit.POT_LIMIT, **house)
    for play in [machine.fold_to_the_end, machine.raise_to_the_end] * 4:
        machine.deal_a_hand(setup, rng)
        for move in (
            lambda: machine.show_some_cards_or_choose_to(0),
            play,
            lambda: machine.answer_whether_to_run_it_twice(None, on=rng.random() < 0.7),
            lambda: machine.show_some_cards_or_choose_to(0),
            machine.hunt_the_rabbit,
            lambda: bounty_winner(machine.state) and machine.show_for_the_bounty(),
        ):
            move()
            for check in machine.invariants:
                check.function(machine)
        seen |= {type(event) for event in machine.state.events}
    assert seen >= {Shown, Rabbit, *[Answered] * (not double_board), *[Bounty] * (variant == HOLDEM.name)}
