"""Straddles, bomb pots, running it twice and showing after winning uncalled. Blinds are 50 and 100."""

import pytest

from tables.engine import (
    DECK,
    AnteKind,
    Board,
    BrokenInvariant,
    Limit,
    Positions,
    Posted,
    PostKind,
    Refusal,
    Shown,
    Street,
    Won,
    deal,
    may_show,
    replay,
    show,
    straddler,
    view,
    visible_events,
)

from .table import DRY_BOARD, Table, make_setup

DEEP = 10_000
STRADDLE = (3, PostKind.STRADDLE)
HOLES = ["As Ah", "Ks Kh", "Qs Qh"]


def straddled(**stakes):
    return Table([DEEP] * 4, posts=[STRADDLE], **stakes)


def payments(table):
    return [(won.run, won.pot, {share.seat: share.amount for share in won.shares}) for won in table.events(Won)]


class TestStraddle:
    @pytest.mark.parametrize(
        ("limit", "least", "most"),
        [(Limit.NO_LIMIT, 400, DEEP), (Limit.POT_LIMIT, 400, 750), (Limit.FIXED_LIMIT, 300, 300)],
    )
    def test_action_starts_left_of_the_straddle(self, limit, least, most):
        assert straddled(limit=limit).turn == (4, 200, least, most)

    def test_straddler_acts_last_and_may_raise(self):
        assert straddled().play("4 call, 1 call, 2 call").turn == (3, 200, 400, DEEP)

    def test_least_bet_after_the_flop_is_still_the_big_blind(self):
        assert straddled().play("4 call, 1 call, 2 call, 3 check").turn == (1, 0, 100, DEEP - 200)

    def test_straddler_wins_the_blinds_when_all_fold(self):
        assert straddled().play("4 fold, 1 fold, 2 fold").stacks == [DEEP - 50, DEEP - 100, DEEP + 150, DEEP]

    def test_straddle_counts_towards_the_limit_cap(self):
        table = straddled(limit=Limit.FIXED_LIMIT).play("4 raise 300, 1 raise 400, 2 raise 500")
        assert table.turn == (3, 500, None, None)

    @pytest.mark.parametrize(
        ("stacks", "setup", "seat"),
        [
            ([DEEP] * 3, {}, 3),
            ([DEEP] * 4, {"positions": Positions(2, 3, 4)}, 1),
            ([DEEP] * 2, {}, None),
            ([DEEP, DEEP, 201], {}, 3),
            ([DEEP, DEEP, 200, DEEP], {}, None),
            ([DEEP, DEEP, 210], {"ante": 10}, None),
            ([DEEP, DEEP, 210], {"ante": 10, "ante_kind": AnteKind.BIG_BLIND}, 3),
            ([DEEP] * 4, {"posts": [(3, PostKind.DEAD_SMALL_BLIND)]}, None),
            ([DEEP] * 4, {"posts": [(4, PostKind.LIVE_BIG_BLIND)]}, 3),
            ([DEEP] * 4, {"bomb_pot": 200}, None),
        ],
    )
    def test_only_the_player_under_the_gun_with_chips_to_spare_may_straddle(self, stacks, setup, seat):
        assert straddler(make_setup(stacks, **setup)) == seat

    @pytest.mark.parametrize("seats", [[4], [2], [3, 3], [3, 4]])
    def test_no_hand_is_dealt_with_any_other_straddle(self, seats):
        with pytest.raises(ValueError, match="under the gun"):
            Table([DEEP] * 4, posts=[(seat, PostKind.STRADDLE) for seat in seats])


class TestBombPot:
    def test_everyone_pays_the_bomb_alone_and_betting_starts_on_the_flop(self):
        table = Table([DEEP] * 3, bomb_pot=300, ante=10)
        assert [(post.kind, post.amount) for post in table.events(Posted)] == [(PostKind.ANTE, 300)] * 3
        assert (table.state.street, table.state.pot, table.turn) == (Street.FLOP, 900, (1, 0, 100, DEEP - 300))

    def test_pot_limit_counts_no_blinds(self):
        assert Table([DEEP] * 3, bomb_pot=300, limit=Limit.POT_LIMIT).turn == (1, 0, 100, 900)

    def test_short_player_wins_only_their_match(self):
        table = Table([120, DEEP, DEEP], holes=HOLES, bomb_pot=300).check_down()
        assert payments(table) == [(0, 0, {1: 360}), (0, 1, {2: 360})]

    def test_hand_plays_itself_out_when_one_player_has_chips_left(self):
        assert Table([120, 1000], holes=HOLES[:2], bomb_pot=300).stacks == [240, 880]

    def test_nobody_posts_in_a_bomb_pot(self):
        with pytest.raises(ValueError, match="bomb pot"):
            Table([DEEP] * 3, bomb_pot=300, posts=[(3, PostKind.LIVE_BIG_BLIND)])


class TestRunningItTwice:
    def table(self, stacks=(1000, 1000, 1000), *, second="Kd 4d 5h 8c Tc", agreed=(1, 2, 3)):
        return Table(stacks, holes=HOLES, board=f"{DRY_BOARD} {second}", run_twice=agreed)

    def test_each_run_decides_half_of_every_pot_and_the_first_gets_the_odd_chip(self):
        table = self.table([333, 1000, 1000], second="Qd 4d 5h 8c Tc").play("3 raise 1000, 1 call, 2 call")
        assert payments(table) == [(0, 0, {1: 500}), (0, 1, {2: 667}), (1, 0, {3: 499}), (1, 1, {3: 667})]

    def test_half_pot_is_split_when_a_run_ties(self):
        table = self.table(second="4d 5d 6d 7h 8c").play("3 fold, 1 raise 1000, 2 call")
        assert payments(table) == [(0, 0, {1: 1000}), (1, 0, {1: 500, 2: 500})]

    def test_cards_already_out_belong_to_both_runs(self):
        table = self.table().play("3 fold, 1 call, 2 check, 1 raise 900, 2 call")
        assert table.state.boards == [DRY_BOARD.split(), ["2c", "7d", "Jh", "Kd", "4d"]]
        dealt = [(board.run, board.street) for board in table.events(Board)]
        assert dealt == [(0, "flop"), (0, "turn"), (0, "river"), (1, "turn"), (1, "river")]

    def test_shown_hand_is_named_for_each_run(self):
        seen = view(self.table().play("3 fold, 1 raise 1000, 2 call").state)
        names = ["Pair of aces", "Pair of kings / Three of a kind, kings", None]
        assert [player.hand for player in seen.players] == names

    @pytest.mark.parametrize(("agreed", "runs"), [([1, 2], 2), ([1, 3], 1), ([], 1)])
    def test_everyone_still_in_must_agree(self, agreed, runs):
        assert len(self.table(agreed=agreed).play("3 fold, 1 raise 1000, 2 call").state.boards) == runs

    def test_board_is_dealt_once_while_two_can_still_bet(self):
        table = self.table([300, 1000, 1000]).play("3 raise 300, 1 call, 2 call").check_down()
        assert table.state.boards == [DRY_BOARD.split()]

    def test_all_in_on_the_river_is_run_once(self):
        table = self.table().play("3 fold, 1 call, 2 check, 1 check, 2 check, 1 check, 2 check, 1 raise 900, 2 call")
        assert payments(table) == [(0, 0, {1: 2000})]

    def test_deck_must_hold_both_runs(self):
        with pytest.raises(ValueError, match="too short"):
            deal(make_setup([DEEP] * 2, run_twice=[1, 2]), DECK[:13], at=0)

    def test_only_players_in_the_hand_can_agree(self):
        with pytest.raises(ValueError, match="run it twice"):
            self.table(agreed=[1, 7])


class TestShowing:
    @pytest.fixture
    def uncalled(self):
        return Table([DEEP] * 3, holes=HOLES).play("3 raise 300, 1 fold, 2 fold").state

    def test_winner_shows_the_table_once(self, uncalled):
        shown = show(uncalled, may_show(uncalled), at=7)
        assert shown.events == [Shown(3, ["Qs", "Qh"], at=7)]
        assert [player.cards for player in view(shown.state).players] == [None, None, ["Qs", "Qh"]]
        assert isinstance(show(shown.state, 3, at=8), Refusal)

    def test_show_is_replayed_from_what_the_table_saw(self, uncalled):
        state = show(uncalled, 3, at=7).state
        assert replay(state.events).events == state.events
        assert view(replay(visible_events(state.events, None))) == view(state)

    def test_the_winners_show_is_no_way_to_show_a_folded_hand(self, uncalled):
        assert isinstance(show(uncalled, 1, at=7), Refusal)

    def test_show_in_the_middle_of_a_hand_is_no_history(self):
        with pytest.raises(BrokenInvariant, match="show cannot be replayed"):
            replay([*Table([DEEP] * 3, holes=HOLES).state.events, Shown(1, ["As", "Ah"], at=7)])

    def test_nobody_may_show_during_a_hand_or_after_a_showdown(self):
        table = Table([DEEP] * 3, holes=HOLES, muck_beaten=True).play("3 fold, 1 call")
        assert may_show(table.state) is None
        assert may_show(table.check_down().state) is None
