"""How the felt is laid out: on every screen, for any number of players, and as they come and go."""

import itertools
import math

import pytest
from playwright.sync_api import expect

from tests.browser.test_every_page import add_checks, photograph  # noqa: F401
from tests.browser.test_table import faults_in_layout, open_table, with_bounties  # noqa: F401
from tests.support.scripted_table import cash_state, crowded, crowded_showdown, seat, state, tournament_state

SMALLEST = [(360, 512), (740, 300)]
LARGER = [(390, 844), (844, 390), (768, 1024), (1920, 1080)]
# The letters of each seat's name that are in sight, leaving a letter's width for the ellipsis of a part that is cut.
NAMES_IN_SIGHT = """(names) => names.map((name) => [...(name.children.length ? name.children : [name])].map((part) => {
  const ellipsis = part.scrollWidth > part.clientWidth ? parseFloat(getComputedStyle(part).fontSize) : 0;
  const edge = Math.min(...[part, name].map((each) => each.getBoundingClientRect().right)) - ellipsis + 0.5;
  const [range, text] = [document.createRange(), part.firstChild];
  range.selectNodeContents(text);
  while (range.endOffset && range.getBoundingClientRect().right > edge) range.setEnd(text, range.endOffset - 1);
  return range.toString() + (ellipsis ? "…" : "");
}).join(""))"""


@pytest.fixture
def table(open_table):  # noqa: F811
    return open_table(state(), reduced_motion="reduce")


def full(size):
    """With a hand's number of its own, since seats close up only between hands."""
    return with_bounties(crowded(size, number=size))


def show_all_in(table, size):
    """Everyone is all-in on the turn, with a chance, and all but the first with outs."""
    frame = full(size)
    frame["hand"] |= {"board": frame["hand"]["board"][:4], "to_act": None}
    frame["you"]["options"] = None
    for each in frame["seats"]:
        each.update(bet=0, stack=0, all_in=True, last_action=None, cards=["Th", "Qh"])
    outs = [{"run": 0, "wins": ["2h", "5h", "7h", "Jh", "Kh", "Kc", "Ks", "3s"], "splits": ["4d"]}]
    hands = [{"seat": at + 1, "pot": at // 3, "share": 0.25, "outs": outs if at else []} for at in range(size)]
    table.send({"type": "chances", "hand": size, "stages": [{"dealt": 4, "run": 0, "hands": hands}]})
    table.show(frame)
    expect(table.page.locator(".seat-chance:visible")).to_have_count(size)


def places(table):
    """The centre of each seat that is drawn."""
    boxes = table.page.locator(".seat:visible").evaluate_all(
        "all => all.map(each => [Number(each.dataset.seat), each.getBoundingClientRect().toJSON()])"
    )
    return {number: (round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)) for number, box in boxes}


def clockwise_from_the_bottom(table):
    felt = table.page.locator(".tabletop").bounding_box()
    middle_x, middle_y = felt["x"] + felt["width"] / 2, felt["y"] + felt["height"] / 2
    turns = {at: (math.atan2(middle_x - x, y - middle_y) + 0.1) % math.tau for at, (x, y) in places(table).items()}
    return sorted(turns, key=turns.get)


def seated(*numbers, waiting=(), **changes):
    seats = [seat(number, f"P{number}", in_hand=number not in waiting) for number in sorted([*numbers, *waiting])]
    return tournament_state(seats, **changes | {"table": {"size": 10, **changes.get("table", {})}})


def test_nothing_overlaps_or_is_cut_and_no_text_is_under_ten_pixels(table):
    faults = {}
    for screen in SMALLEST + LARGER:
        table.resize(*screen)
        for size in range(2, 11) if screen in SMALLEST else (2, 6, 10):
            table.show(full(size))
            faults[screen, size, "your turn"] = faults_in_layout(table.page)
            assert clockwise_from_the_bottom(table) == list(range(1, size + 1)), screen
            photograph(table.page, f"felt-{screen[0]}-{size}")
        for size in 2, 10:
            show_all_in(table, size)
            faults[screen, size, "all-in"] = faults_in_layout(table.page)
        table.show(with_bounties(crowded_showdown()))
        faults[screen, 10, "showdown"] = faults_in_layout(table.page)
    assert not any(faults.values()), "\n".join(f"{case}: {found}" for case, found in faults.items() if found)


def test_cards_grow_with_the_screen_and_as_players_leave(table):
    widths = {}
    for screen in (360, 512), (1440, 900), (1920, 1080), (2560, 1440):
        table.resize(*screen)
        for size in 10, 2:
            table.show(full(size))
            widths.setdefault(size, []).append(table.page.locator(".board .card").first.bounding_box()["width"])
    for smaller, larger in [*itertools.pairwise(widths[10]), *zip(widths[10], widths[2], strict=True)]:
        assert larger > 1.15 * smaller, widths


def test_a_tournaments_seats_close_up_between_hands_and_never_during_one(table):
    table.show(seated(2, 5, 6, 9, hand={"number": 8}, you={"seat": 6}))
    assert clockwise_from_the_bottom(table) == [6, 9, 2, 5]
    before = places(table)
    over = {"number": 8, "finished": True, "to_act": None}
    for later in [
        seated(2, 5, 6, 9, waiting=[3], hand={"number": 8}, you={"seat": 6}),
        seated(2, 5, 9, waiting=[3], hand=over, you={"seat": None, "cards": None}),
    ]:
        table.show(later)
        assert places(table) == before
    expect(table.seat(6).locator(".seat-avatar")).to_be_hidden()

    table.show(seated(2, 5, 9, waiting=[3], hand=over, you={"seat": None}, table={"status": "holding"}))
    assert clockwise_from_the_bottom(table) == [9, 2, 3, 5]
    table.show(seated(2, 3, hand={"number": 9}, you={"seat": 3}))
    (your_x, your_y), (their_x, their_y) = places(table)[3], places(table)[2]
    assert (len(places(table)), your_x) == (2, their_x)
    assert their_y < table.page.locator(".board").first.bounding_box()["y"] < your_y


def test_whoever_is_moved_in_during_a_hand_sees_their_own_seat_and_the_table_is_not_lopsided(table):
    table.resize(390, 844)
    table.show(seated(2, 5, hand={"number": 8}, you={"seat": None, "cards": None}))
    table.show(seated(2, 5, waiting=[3], hand={"number": 8}, you={"seat": 3, "cards": None}))
    assert clockwise_from_the_bottom(table) == [3, 5, 2]
    assert places(table)[5][1] == places(table)[2][1]


def test_whose_turn_it_is_is_not_cut_on_a_phone_on_its_side(table):
    table.resize(740, 300)
    table.show(tournament_state([seat(2, "Cy"), seat(4, "Christopher Lee")], you={"seat": None, "cards": None}))
    expect(table.part("waiting")).to_contain_text("Christopher Lee")
    assert table.part("waiting").evaluate("line => line.scrollWidth <= line.clientWidth")


def test_a_dead_button_rests_with_whoever_acts_last_and_a_cash_table_keeps_its_free_seats(table):
    for number, (button, holder) in enumerate([(7, 5), (1, 9)], start=8):
        table.show(seated(2, 5, 9, hand={"number": number, "button": button}, you={"seat": 2}))
        expect(table.page.locator(".seat-button:visible")).to_have_count(1)
        expect(table.seat(holder).get_by_role("img", name="Dead button")).to_be_visible()
    table.show(cash_state(hand={"button": 3}))
    assert clockwise_from_the_bottom(table) == [1, 2, 3, 4, 5, 6]
    expect(table.seat(3).get_by_role("img", name="Dealer button")).to_be_visible()


def test_names_that_begin_alike_are_told_apart_at_the_narrowest_seats(table):
    table.resize(360, 512)
    former = [f"Former member {pk}" for pk in (1, 12, 13, 112, 1012)]
    alike = [f"{first} {last}" for first in ("Marianne", "Maribelle") for last in ("Featherstone", "Featherston")]
    ends = "", " II", " III", "-Smythe of Wessex", "-Smith of Wessex"
    longer = [f"Wilhelmina Featherstonehaugh{end}" for end in ends]
    close = ["Christopher", "Christophe", "Mohammed Ali", "Mohammad Ali"]
    for names in ["Ada", *former, *alike], ["Ada", *longer, *close]:
        table.show(state([seat(at, name) for at, name in enumerate(names, start=1)], table={"size": 10}))
        in_sight = table.page.locator(".seat-short-name bdi").evaluate_all(NAMES_IN_SIGHT)
        assert len(set(in_sight)) == 10, in_sight
        assert [each[0] for each in in_sight] == [name[0] for name in names]
        assert list(table.stacks()) == names


def test_a_full_table_is_accessible_in_both_themes_and_keeps_its_touch_targets(table, add_checks):  # noqa: F811
    table.resize(1440, 900)
    frame = full(10)
    frame["seats"][2]["folded"] = True
    table.show(frame)
    table.wait_for_my_turn()
    add_checks(table.page)
    # axe passes no judgement on text that lies under anything, even an empty layer.
    judged = table.page.evaluate(
        'axe.run({runOnly: "color-contrast"}).then(({passes}) => passes[0].nodes.map(({html}) => html))'
    )
    assert [sum(name in html for html in judged) for name in ("seat-stack", "<h1", "act-verb")] == [10, 1, 3]
    assert not table.page.evaluate('async () => [...await checks.axe("light"), ...await checks.axe("dark")]')
    for screen in SMALLEST:
        table.resize(*screen)
        # Six reactions share the 256 px under the header of the lowest screen.
        small = [each for each in table.page.evaluate("checks.smallTargets()") if "reaction" not in each]
        assert not small, screen
