import pytest
from django.urls import reverse

from tables.models import CashGame

FORM = {
    "name": "Friday",
    "unit": "EUR",
    "small_blind": "0,10",
    "big_blind": "0.20",
    "min_buy_in": "12,50",
    "max_buy_in": "€40",
    "limit": "no-limit",
    "size": "6",
    "turn_seconds": "30",
    "ante_kind": "each",
    "bomb_blinds": "2",
    "bomb_every": "0",
}


@pytest.fixture
def post(room, client_for, organizer):
    def send(url=None, **changes):
        url = url or reverse("cash:create", args=[organizer.club_id])
        return client_for(organizer).post(url, FORM | changes, follow=True)

    return send


def test_a_host_opens_a_table_in_the_clubs_currency_with_every_option_off(post):
    assert "€0.10/€0.20" in post().text

    cash = CashGame.objects.get()
    assert (cash.min_buy_in, cash.max_buy_in, cash.game.money, cash.game.club.currency) == (1250, 4000, True, "EUR")
    assert not any([cash.approval, cash.bring_back, cash.straddle, cash.run_twice, cash.bomb_pots, cash.show])


def test_no_ante_is_a_blank_field_which_suits_chips_as_well_as_money(post, client_for, organizer):
    post()
    form = client_for(organizer).get(reverse("cash:create", args=[organizer.club_id])).context["form"]
    assert not form["ante"].value()


@pytest.mark.parametrize(
    ("field", "typed", "words"),
    [
        ("small_blind", "-1", "negative"),
        ("small_blind", "0.005", "no finer"),
        ("small_blind", "0.50", "above the big blind"),
        ("max_buy_in", "1,250", "Do you mean"),
        ("max_buy_in", "5", "below the least"),
    ],
)
def test_a_bad_amount_gets_a_message_beside_its_field(post, field, typed, words):
    page = post(**{field: typed})

    assert words in page.context["form"].errors[field][0]
    assert f'value="{typed}"' in page.text
    assert not CashGame.objects.exists()


def test_new_blinds_count_from_the_next_hand(room, post, players, open_cash_game):
    table = open_cash_game(players)

    post(reverse("cash:edit", args=[table.game_id]), big_blind="0.50", max_buy_in="40")
    assert room.state(table)["table"]["big_blind"] == 20
    room.play_hand(table)
    room.next_hand()

    assert room.state(table)["table"]["big_blind"] == 50


def test_the_pages_buttons_run_the_game(room, post, players, open_cash_game):
    table = open_cash_game(players[:1], approval=True)
    url = reverse("cash:host", args=[table.game_id])

    post(url, do=f"approve:{players[0].pk}:2000")
    assert table.seats.get().stack == 2000
    assert "does nothing" in post(url, do="remove:x").text
    post(url, do="end")

    assert room.state(table)["game"]["finished"]


HOUSE_GAMES = {
    "variant": "choice",
    "mix_games": ["omaha-hi-lo/fixed-limit", "", "holdem/no-limit"],
    "mix_hands": "4",
    "rabbit": "on",
    "seven_deuce": "0.50",
    "seven_deuce_suited": "on",
    "bomb_pots": "on",
    "bomb_game": "omaha/pot-limit",
    "bomb_double_board": "on",
}


def house_games():
    return CashGame.objects.values("variant", "mix", "mix_games", *CashGame.HOUSE_GAMES).latest("pk")


def test_a_games_page_names_its_house_games_and_the_next_form_remembers_them(post, client_for, organizer):
    page = post(**HOUSE_GAMES).text
    assert "Fixed-limit Omaha high-low · No-limit Hold&#x27;em" in page
    assert "Bomb pots are Pot-limit Omaha." in page
    assert "takes €0.50 from each player" in page

    form = client_for(organizer).get(reverse("cash:create", args=[organizer.club_id])).context["form"]

    assert form.mix_rows()[:3] == ["omaha-hi-lo/fixed-limit", "holdem/no-limit", ""]
    shown = [form[name].value() for name in ("variant", "mix_hands", "rabbit", "seven_deuce", "bomb_game")]
    assert shown == ["choice", 4, True, "0.50", "omaha/pot-limit"]


def test_a_post_that_knows_no_house_games_changes_none_and_one_that_does_can_turn_them_off(post):
    post()
    plain = house_games()
    post(**HOUSE_GAMES)
    chosen, url = house_games(), reverse("cash:edit", args=[CashGame.objects.latest("pk").pk])

    post(url, big_blind="0.40")
    assert (house_games(), CashGame.objects.latest("pk").big_blind) == (chosen, 40)
    post(url, variant="holdem", mix_hands="", seven_deuce="", bomb_game="")

    assert house_games() == plain != chosen


def test_an_edit_is_stale_once_the_list_of_games_has_changed(post, client_for, organizer):
    post(**HOUSE_GAMES)
    url = reverse("cash:edit", args=[CashGame.objects.get().pk])
    seen = client_for(organizer).get(url).context["form"]["seen"].value()
    post(url, **HOUSE_GAMES | {"mix_games": ["omaha/pot-limit", "holdem/no-limit"]})

    assert "Nothing was saved" in post(url, **HOUSE_GAMES, seen=seen).text


@pytest.mark.parametrize(
    ("typed", "field", "words"),
    [
        ({"variant": "omaha-5", "size": "10"}, "size", "Five-card Omaha has cards for 9 seats"),
        ({"variant": "rotation", "mix_games": ["omaha/pot-limit"]}, "mix_games", "at least two games"),
        ({"variant": "rotation", "mix_games": ["omaha/pot-limit"] * 2}, "mix_games", "only once"),
        ({"variant": "stud"}, "variant", "valid choice"),
    ],
)
def test_a_game_that_cannot_be_dealt_is_refused_beside_its_cause(post, typed, field, words):
    assert words in post(**typed).context["form"].errors[field][0]
    assert not CashGame.objects.exists()
