"""The question whether to run it twice, showing, the rabbit hunt and the 7-2 bounty. Blinds are 50 and 100."""

import pytest

from tables.engine import (
    Bounty,
    Cause,
    Payment,
    Refusal,
    SevenDeuce,
    Shown,
    answer,
    bounty_winner,
    call_to,
    collect_bounty,
    hunt_rabbit,
    plan_to_show,
    private_view,
    show_cards,
    view,
)

from .table import DRY_BOARD, Table

DEEP = 10_000
HOLES = ["As Ah", "Ks Kh", "Qs Qh"]
BOUNTY = SevenDeuce(200)


def reason(result):
    return result.reason if isinstance(result, Refusal) else None


class TestAskingToRunItTwice:
    def all_in(self, **setup):
        return Table([1000, 1000, 2000], holes=HOLES, **setup).play("3 raise 1000, 1 call, 2 call").state

    def test_it_is_asked_with_the_hands_face_up_and_nobody_to_act(self):
        hand = self.all_in(run_twice=[2], ask_twice=[1, 3])
        seen = view(hand)
        assert (seen.asking, seen.finished, seen.board) == ([1, 3], False, [])
        assert seen.to_act is call_to(hand, 3) is None
        assert all(player.cards for player in seen.players)

    def test_it_takes_every_yes_and_each_answers_once(self):
        hand = answer(self.all_in(run_twice=[2], ask_twice=[1, 3]), 3, on=True, at=0).state
        assert [reason(answer(hand, seat, on=False, at=0)) for seat in (2, 3)] == ["not_asked"] * 2
        assert [len(board) for board in answer(hand, 1, on=True, at=0).state.boards] == [5, 5]

    def test_one_no_is_enough(self):
        hand = answer(self.all_in(ask_twice=[1, 2, 3]), 2, on=False, cause=Cause.TIMEOUT, at=0).state
        assert (hand.finished, hand.asking, hand.boards) == (True, [], [DRY_BOARD.split()])

    def test_a_standing_never_answers_at_once(self):
        assert self.all_in(ask_twice=[1, 2]).finished

    def test_nobody_is_asked_when_the_board_is_complete(self):
        table = Table([1000, 1000], ask_twice=[1, 2], bomb_pot=100).play("2 check, 1 check, 2 check, 1 check")
        assert table.play("2 raise 900, 1 call").state.finished

    @pytest.mark.parametrize(("ante", "asked"), [(100, False), (50, True)])
    def test_it_is_offered_only_if_the_deck_holds_a_second_run(self, ante, asked):
        """Nine hands of five leave seven cards: enough from the flop on, but not before."""
        table = Table([100] * 9, variant="omaha-5", ask_twice=range(1, 10), bomb_pot=ante, blinds=(25, 50))
        if asked:
            table.play(", ".join(["1 raise 50", *(f"{seat} call" for seat in range(2, 10))]))
        assert (bool(table.state.asking), table.state.finished) == (asked, not asked)


class TestShowing:
    @pytest.fixture
    def folded(self):
        return Table([DEEP] * 3, holes=HOLES).play("3 fold, 1 fold").state

    def test_a_folded_hand_shows_one_card_and_then_the_other(self, folded):
        one = show_cards(folded, 3, ["Qh"], at=7)
        assert (one.events, view(one.state).players[2].cards) == ([Shown(3, ["Qh"], at=7)], ["Qh"])
        both = show_cards(one.state, 3, at=8)
        assert (both.events, view(both.state).players[2].cards) == ([Shown(3, ["Qs"], at=8)], ["Qh", "Qs"])
        assert reason(show_cards(both.state, 3, at=9)) == "already_shown"

    def test_a_hand_that_is_shown_in_part_is_not_named(self):
        hand = Table([DEEP] * 2, holes=HOLES[:2], bomb_pot=100).play("2 fold").state
        assert view(show_cards(hand, 2, ["Ks"], at=0).state).players[0].made is None

    @pytest.mark.parametrize(("seat", "cards"), [(3, ["As"]), (3, ["Qh", "2c"]), (3, ["nonsense"]), (4, None)])
    def test_only_ones_own_cards_are_shown_and_a_refusal_does_not_say_where_others_are(self, folded, seat, cards):
        assert reason(show_cards(folded, seat, cards, at=0)) == "not_your_cards"

    def test_a_choice_made_beforehand_is_secret_until_the_end_and_can_be_taken_back(self):
        table = Table([DEEP] * 3, holes=HOLES).play("3 fold")
        before = table.state
        assert reason(show_cards(before, 3, at=0)) == "hand_not_over"
        table.state = plan_to_show(plan_to_show(plan_to_show(before, 3, ["Qh"]), 2), 2, [])
        assert (view(table.state), table.state.events) == (view(before), before.events)
        assert private_view(table.state, 103).will_show == ["Qh"]

        assert [player.cards for player in view(table.play("1 fold").state).players] == [None, None, ["Qh"]]


class TestRabbit:
    def test_it_shows_what_would_have_come_once_and_changes_nothing(self):
        table = Table([DEEP] * 2, bomb_pot=100)
        assert reason(hunt_rabbit(table.state, 1, at=0)) == "hand_not_over"
        over = table.play("2 fold").state
        hunted = hunt_rabbit(over, 2, at=0).state
        assert (hunted.rabbits, hunted.boards, hunted.players) == ([["9s", "3c"]], over.boards, over.players)
        assert reason(hunt_rabbit(hunted, 1, at=0)) == reason(hunt_rabbit(over, 3, at=0)) == "no_rabbit"

    def test_each_of_two_boards_has_its_own(self):
        hand = Table([DEEP] * 2, board=f"{DRY_BOARD} Ac Kc Qc Jc Tc", double_board=True, bomb_pot=100).play("2 fold")
        assert hunt_rabbit(hand.state, 1, at=0).state.rabbits == [["9s", "3c"], ["Jc", "Tc"]]

    def test_there_is_none_after_the_river(self):
        assert reason(hunt_rabbit(Table([DEEP] * 2, bomb_pot=100).check_down().state, 1, at=0)) == "no_rabbit"


class TestSevenDeuce:
    def bluff(self, cards="7s 2h", bounty=BOUNTY):
        table = Table([DEEP, 250, DEEP], holes=[*HOLES[:2], cards], seven_deuce=bounty)
        return table.play("3 raise 300, 1 fold, 2 fold").state

    def test_it_is_paid_once_both_cards_are_shown_and_a_short_stack_pays_what_is_left(self):
        one = show_cards(self.bluff(), 3, ["7s"], at=0).state
        assert reason(collect_bounty(self.bluff(), at=0)) == reason(collect_bounty(one, at=0)) == "no_bounty"
        paid = collect_bounty(show_cards(one, 3, at=0).state, at=5)
        assert paid.events == [Bounty(3, 350, [Payment(1, 200), Payment(2, 150)], at=5)]
        assert [player.stack for player in paid.state.players] == [DEEP - 250, 0, DEEP + 500]
        assert reason(collect_bounty(paid.state, at=6)) == "no_bounty"

    def test_suited_counts_only_if_the_host_says_so(self):
        assert bounty_winner(self.bluff("7s 2s")) is None
        assert bounty_winner(self.bluff("7s 2s", SevenDeuce(200, suited=True))).seat == 3

    @pytest.mark.parametrize(
        ("holes", "stacks"),
        [
            (["7s 2h", "As Ah", "Ks Kh"], [700, 1000, 400]),  # The main pot is enough.
            (["As Ah", "7s 2h", "Ks Kh"], [0, 1700, 400]),  # One player has nothing left to pay with.
            (["7s 2h", "7h 2s", "Ks Kh"], [150, 1350, 600]),  # A share of it is not.
        ],
    )
    def test_at_showdown_it_is_paid_at_once_for_the_whole_main_pot(self, holes, stacks):
        assert Table([100, 1000, 1000], holes=holes, seven_deuce=BOUNTY, bomb_pot=400).check_down().stacks == stacks

    def test_a_choice_to_show_collects_it_as_the_hand_ends(self):
        table = Table([DEEP] * 2, holes=["As Ah", "7s 2h"], seven_deuce=BOUNTY)
        table.state = plan_to_show(table.state, 2)
        assert table.play("1 fold").stacks == [DEEP - 250, DEEP + 250]

    def test_it_is_for_holdem_alone(self):
        with pytest.raises(ValueError, match="for Hold'em"):
            Table([DEEP] * 2, variant="omaha", seven_deuce=BOUNTY)
