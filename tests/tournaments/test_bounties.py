from tests.engine.table import Table
from tournaments.rules.bounties import claimants, split


def test_the_bounty_goes_to_the_winner_of_the_last_pot_that_the_player_was_in():
    table = Table([200, 500, 1000, 150], holes=["As Ah", "Qs Qh", "Ks Kh", "4s 5h"])
    hand = table.play("3 raise 1000, 4 call, 1 call, 2 call").state
    assert claimants(hand, 104) == [101]
    assert claimants(hand, 102) == [103]


def test_a_split_pot_shares_the_bounty_from_the_left_of_the_button():
    table = Table([1000, 1000, 300], holes=["As Kh", "Ad Kc", "4s 5h"])
    assert claimants(table.play("3 raise 300, 1 call, 2 call").check_down().state, 103) == [101, 102]


def test_a_player_who_was_all_in_for_the_ante_has_a_claimant():
    table = Table([1000, 1000, 5], holes=["Ks Kh", "As Ah", "4s 5h"], ante=10)
    assert claimants(table.play("1 fold").state, 103) == [102]


def test_a_flat_bounty_is_all_cash_and_a_progressive_one_is_half():
    assert split(501, 2, progressive=False) == [(251, 0), (250, 0)]
    assert split(501, 2, progressive=True) == [(126, 125), (125, 125)]


def test_no_part_of_a_bounty_is_lost():
    for bounty in range(40):
        for ways in range(1, 10):
            assert sum(map(sum, split(bounty, ways, progressive=True))) == bounty


def test_in_high_low_the_bounty_goes_to_the_high():
    holes = ["Ah 2h 9c 9d", "Tc Td Kh Kd", "Ts 9s Jh Jd"]
    table = Table([300, 300, 100], holes=holes, board="3c 4d 8h Ks Qh", variant="omaha-hi-lo", bomb_pot=300)
    assert claimants(table.state, 103) == [102]
