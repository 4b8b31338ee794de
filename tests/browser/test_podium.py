"""The end of a tournament, in Chromium."""

from playwright.sync_api import expect

from tests.browser.test_table import open_table  # noqa: F401
from tests.support.scripted_table import seat, tournament_state

CUT = """all => all.filter((each) => {
  const {left, top, right, bottom} = each.getBoundingClientRect();
  return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight || each.scrollWidth > each.clientWidth + 1;
}).map((each) => each.textContent)"""


def won_by_ada():
    pot = {"type": "won", "pot": 0, "amount": 60_000, "shares": [{"seat": 1, "amount": 60_000, "made": "pair Q"}]}
    finishers = [("Ada", 84_000, 12_550), ("Wilhelmina Featherstone", 36_000, 2500), ("<b>Cy</b>", 0, 0)]
    return tournament_state(
        [seat(1, "Ada", 60_000, cards=["Qh", "Qs"], made="pair Q", won=60_000)],
        departed=[seat(4, "Wilhelmina Featherstone", 0, cards=["8s", "8h"], made="pair 8", all_in=True)],
        podium=[
            {"place": place, "name": name, "face": None, "bot": False, "prize": prize, "bounties_won": bounties}
            for place, (name, prize, bounties) in enumerate(finishers, 1)
        ],
        table={"status": "closed"},
        game={"finished": True, "players_left": 1},
        tournament={"winner": "Ada"},
        hand={"board": ["As", "Td", "2c", "9h", "Kd"], "pot": 0, "to_act": None, "finished": True, "results": [pot]},
        you={"place": 1},
        mine={"prize": 84_000, "bounties_won": 12_550},
    )


def test_the_winner_gets_a_podium_beside_the_last_hand(open_table):  # noqa: F811
    table = open_table(tournament_state(), reduced_motion="reduce")
    page = table.page
    table.show(won_by_ada())

    expect(page.get_by_role("list", name="Podium").get_by_role("listitem")).to_contain_text(
        ["Ada1st €840 +€125.50 in bounties", "Featherstone2nd €360 +€25 in bounties", "<b>Cy</b>3rd"]
    )
    expect(page.locator('.seat[data-seat="4"]').get_by_label("Eight of spades")).to_be_visible()
    expect(page.locator(".confetti")).to_have_count(0)
    for size in [(360, 512), (390, 844), (844, 390), (1440, 900)]:
        table.resize(*size)
        assert page.locator(".podium li, .outcome > *").evaluate_all(CUT) == [], size

    table.resize(360, 512)
    applause = page.get_by_role("button", name="Applause")
    expect(applause).to_be_hidden()
    table.part("log-button").click()
    expect(applause).to_be_visible()
    table.part("log-button").click()
    expect(applause).to_be_hidden()

    page.emulate_media(reduced_motion="no-preference")
    table.show(tournament_state())
    table.show(won_by_ada())
    expect(page.locator(".confetti")).to_have_count(1)

    bots = won_by_ada()
    for finisher, name in zip(bots["podium"], ["Ash Bot", "Hazel"], strict=False):
        finisher.update(name=name, bot=True)
    table.show(bots)
    expect(page.locator(".podium-name")).to_have_text(["Ash Bot", "Hazel Bot", "<b>Cy</b>"])
