"""What the live table draws for Omaha, double boards and the rituals, mostly from states that the server made."""

import pytest
from playwright.sync_api import expect

from accounts.clock import millis
from tables import engine
from tests.browser.test_table import SCREENS, faults_in_layout, with_bounties
from tests.support.scripted_table import ScriptedTable, cash_state, crowded_variant, seat

# Whatever lies over the rank or the suit of a card that is face up at a seat, and the narrowest such card.
COVERED = """() => {
  const cards = [...document.querySelectorAll(".seat .card[data-rank]")];
  const covered = cards.flatMap((card) => {
    const {left, top, width} = card.getBoundingClientRect();
    const em = parseFloat(getComputedStyle(card).fontSize);
    const points = [0.25, 0.75].flatMap((x) => [0.2, 0.6, 1.1].map((y) => [left + x * width, top + y * em]));
    return points.map((point) => document.elementFromPoint(...point)).filter((found) => found !== card);
  });
  return {
    covered: covered.map((found) => `${found.className} covers a card`),
    narrowest: Math.min(...cards.map((card) => card.getBoundingClientRect().width)),
  };
}"""
SCENE_MS = 1_400


class Watched(ScriptedTable):
    """A page that is sent what its player's socket would be, and whose time passes only when it is told to."""

    def __init__(self, page, response, current):
        page.clock.install(time=0)
        page.clock.pause_at(1000)
        super().__init__(page, response)
        self._current = current
        first = current()
        self._told = len(first["events"])
        self.open(first)

    def hear(self):
        """All that has happened in this hand since the page last heard, as one state."""
        frame = self._current()
        events, self._told = frame["events"][self._told :], len(frame["events"])
        self.show(frame | {"catch_up": False, "events": events})

    def next_scene(self):
        """With a heartbeat, or the page would take its socket for lost."""
        self.send({"type": "heartbeat", "version": self._version, "now": self._current()["now"]})
        self.page.clock.run_for(SCENE_MS)


@pytest.fixture
def play(room, players, open_cash_game, new_page, client_for):
    """A game for Ann, Bob and Cy with these cards, and a function that opens its page for Ann. Bob acts first."""

    def start(holes, board, stacks=(2000, 2000, 2000), **settings):
        room.rig(dict(zip(players, holes, strict=True)), board)
        table = open_cash_game(**settings)
        room.connect(table.game, *players)
        for number, (player, amount) in enumerate(zip(players, stacks, strict=True), start=1):
            room.ask(table, player, "sit", seat=number, amount=amount)
        room.wait(10)

        def watch():
            page = new_page(phone=True, reduced_motion="reduce", viewport={"width": 360, "height": 640})
            response = client_for(players[0]).get(f"/tables/{table.pk}/")
            return Watched(page, response, lambda: room.state(table, players[0]))

        return table, watch

    return start


@pytest.fixture
def scripted(open_cash_game, players, new_page, client_for):
    response = client_for(players[0]).get(f"/tables/{open_cash_game(players).pk}/")
    return ScriptedTable(new_page(phone=True, reduced_motion="reduce"), response)


def pause_after(table, room):
    table.refresh_from_db()
    return millis(table.due_at) - millis(room.clock.now())


def test_full_tables_of_four_and_five_cards_fit_every_screen_with_no_card_covered(
    new_page, start_tournament, players, room, client_for
):
    start_tournament(players)
    response = client_for(players[0]).get(f"/tables/{room.table_of(players[0]).pk}/")
    four, five = engine.VARIANTS["omaha-hi-lo"], engine.VARIANTS["omaha-5-hi-lo"]
    cases = [(9, five, 1), (8, five, 2), (10, four, 2), (7, five, 2)]
    table = ScriptedTable(new_page(reduced_motion="reduce"), response).open(crowded_variant(*cases[0]))
    faults = {}
    for screen in SCREENS:
        table.resize(*screen)
        for size, variant, boards in cases:
            for pots in (0, 1, 2) if size > 7 else (0, 2):
                table.show(with_bounties(crowded_variant(size, variant, boards, pots=pots)))
                cards = table.page.evaluate(COVERED)
                assert cards["narrowest"] >= 14
                faults[screen, size, boards, pots] = cards["covered"] + faults_in_layout(table.page)
    assert not any(faults.values()), "\n".join(f"{case}: {found}" for case, found in faults.items() if found)


def test_a_quartered_pot_and_its_side_pot_are_told_half_by_half(room, players, play):
    holes = ["Ah 2h Qc Qd", "As 2s Jc Jd", "Kh Kd 9c 9d"]
    real, watch = play(holes, "3c 4d 8s Ks Th", stacks=(2000, 2000, 1000), variant="omaha-hi-lo")
    table = watch()
    assert table.seat(2).locator(".card.back").count() == 4
    room.play_hand(real, all_in=players)
    table.hear()

    table.page.clock.run_for(1_000 + 5 * SCENE_MS)
    expect(table.results()).to_have_text(
        ["Main · High Cy wins $15.00 Three of a kind, kings", "Side 1 · High You win $10.00 Pair of queens"]
    )
    assert (table.picked_out(), table.picked_out("low")) == ({"Kh", "Kd", "Qc", "Qd", "Ks", "Th", "8s"}, set())
    table.next_scene()
    expect(table.results().first).to_have_text("Main · Low Ann, Bob split $15.00 8-4-3-2-A low · a quarter each")
    assert table.picked_out("low") == {"Ah", "2h", "As", "2s", "3c", "4d", "8s"}
    assert table.stacks() == {"Ann": 0, "Bob": 0, "Cy": 0}
    table.next_scene()
    assert table.stacks() == {"Ann": 2_250, "Bob": 1_250, "Cy": 1_500}
    assert pause_after(real, room) - (1_000 + 7 * SCENE_MS) >= 2_500
    expect(table.results()).to_have_count(4)
    expect(table.seat(1).locator(".seat-tag")).to_have_text("Pair of queens 8-4-3-2-A low")
    expect(table.seat(3).locator(".tag-low")).to_have_text("No low")
    expect(table.part("log").locator('[data-kind="won"]')).to_have_text(
        [
            "Cy wins $15.00 from the main pot (the high half): Three of a kind, kings",
            "Ann wins $10.00 from side pot 1 (the high half): Pair of queens",
            "Ann wins $7.50 from the main pot (a quarter: the low half is split): 8-4-3-2-A low",
            "Bob wins $7.50 from the main pot (a quarter: the low half is split): 8-4-3-2-A low",
            "Ann wins $5.00 from side pot 1 (a quarter: the low half is split): 8-4-3-2-A low",
            "Bob wins $5.00 from side pot 1 (a quarter: the low half is split): 8-4-3-2-A low",
        ]
    )
    table.results().filter(has_text="You win").hover()
    assert (table.picked_out(), table.picked_out("low")) == ({"Qc", "Qd", "Ks", "Th", "8s"}, set())


def test_a_double_board_is_dealt_as_one_and_decided_board_by_board(room, players, play):
    holes = ["Ah 2h Qc Qd", "As 7s Jc Jd", "Kh Kd 9c 9d"]
    real, watch = play(holes, "3c 4d 8s Qs Th Js Tc 2d 6h Ks", variant="omaha-hi-lo", double_board=True)
    table = watch()
    assert table.page.locator(".board-slots:visible").count() == 2
    room.play_hand(real, all_in=players)
    table.hear()
    table.page.clock.run_for(1_000 + SCENE_MS)
    for dealt in 3, 4, 4, 5:
        assert [len(board) for board in table.boards()] == [dealt, dealt]
        assert not table.results().count()
        table.next_scene()
    assert table.picked_out() == {"Qc", "Qd", "Qs", "Th", "8s"}
    table.next_scene()
    assert table.picked_out("low") == {"Ah", "2h", "3c", "4d", "8s"}
    table.next_scene()
    expect(table.results()).to_have_text(["2nd You win $30.00 Straight, ace high · no low"])
    assert len(table.picked_out() & set(holes[0].split())) == 2
    table.next_scene()
    assert table.stacks()["Ann"] == 6_000
    assert pause_after(real, room) - (1_000 + 8 * SCENE_MS) >= 2_500
    expect(table.seat(1).locator(".tag-line")).to_have_text(["1st Trips 8-4-3-2-A low", "2nd Straight No low"])
    expect(table.part("log")).to_contain_text("Ann wins $30.00 on the second board (no low, so the high takes all)")


def test_a_planned_show_and_the_bounty_wait_until_the_run_out_is_over(room, players, play):
    ann, bob, cy = players
    real, watch = play(["7h 2d", "Qh Jh", "As Ks"], "7c 7d 9h 4s 3d", seven_deuce=100, show=True, run_twice=True)
    room.act(real, "fold")
    room.act(real, "raise", 2000)
    room.act(real, "call")
    room.ask(real, bob, "show_after", hand=1, cards=["Jh"])
    table = watch()
    expect(table.page.locator(".cloth-bounty")).to_have_text("7-2 bounty $1")
    expect(table.page.locator(".pot-asking")).to_be_visible()
    room.ask(real, ann, "run_twice", hand=1, on=True)
    table.hear()
    expect(table.page.locator('.seat-tag[data-kind="asked"]')).to_have_count(1)
    expect(table.part("waiting")).to_have_text("Waiting for Cy")
    room.ask(real, cy, "run_twice", hand=1, on=False)
    table.hear()

    for _ in range(5):
        assert [table.face_up(number) for number in (3, 2)] == [["As", "Ks"], []]
        assert table.stacks() == {"Ann": 0, "Bob": 2_000, "Cy": 0}
        assert "bounty" not in table.part("log").text_content()
        table.next_scene()
    assert (table.face_up(2), table.seat(2).locator(".card.back").count()) == (["Jh"], 1)
    assert table.stacks() == {"Ann": 4_100, "Bob": 1_900, "Cy": 0}
    expect(table.page.locator(".note-bounty")).to_have_text("7-2 bounty: you collect $1.00")
    for words in "Cy wants to run it once", "Bob pays $1.00 for the 7-2 bounty", "Ann collects the 7-2 bounty of $1.00":
        expect(table.part("log")).to_contain_text(words)


def test_a_rabbit_and_a_folded_card_are_seen_apart_from_the_hand(room, players, play):
    ann, bob, _ = players
    holes = ["Ah 2h Qc Qd 5s", "As 7s Jc Jd 6s", "Kh Kd 9c 9d 6c"]
    real, watch = play(holes, "3c 4d 8s Qs Th", variant="omaha-5", show=True, rabbit=True)
    for action in ("call",), ("call",), ("check",), ("raise", 20), ("fold",), ("fold",):
        room.act(real, *action)
    table = watch()
    room.ask(real, ann, "show", hand=1, cards=["Qd"])
    room.ask(real, bob, "show", hand=1, cards=["As", "Jd"])
    room.ask(real, ann, "rabbit", hand=1)
    table.hear()

    assert (table.board(), table.rabbit()) == (["3c", "4d", "8s"], ["Qs", "Th"])
    expect(table.page.locator(".note-rabbit")).to_be_visible()
    assert table.my_cards() == holes[0].split()
    expect(table.page.locator(".is-shown .card")).to_have_attribute("aria-label", "Queen of diamonds")
    assert (table.face_up(2), table.seat(2).locator(".card.back").count()) == (["As", "Jd"], 3)
    assert not faults_in_layout(table.page) + table.page.evaluate(COVERED)["covered"]


def test_the_header_the_felt_and_the_help_card_follow_a_change_of_game(scripted):
    table = scripted.open(cash_state())
    banner, rules = table.page.locator(".game-change"), table.part("rules")
    assert not table.page.locator(".live-game:visible, .cloth-print:visible").count()
    expect(rules).to_have_attribute("hidden", "")

    omaha = {"variant": "omaha-hi-lo", "limit": "pot-limit"}
    mix = {"kind": "rotation", "next": omaha, "hands_left": 2, "chooser": None}
    table.show(cash_state(game={"mix": mix}))
    expect(table.part("game-box")).to_have_text("No-limit Hold'em Pot-limit Omaha high-low after 2 hands")
    assert not banner.count()
    holdem = {"variant": "holdem", "limit": "no-limit"}
    table.show(cash_state(game={"mix": mix | {"level": omaha, "next": holdem, "hands_left": None}}))
    expect(table.part("game-next")).to_have_text("Next hand: Pot-limit Omaha high-low")

    seats = [seat(1, "Ada"), seat(4, "Bob", bet=40)]
    deal = {"number": 8, "street": "preflop", "board": [], "straddle": 4}
    you = {"cards": ["Ah", "2h", "Qc", "Qd"]}
    table.show(cash_state(seats, table=omaha | {"hole_cards": 4}, hand=deal, you=you))
    expect(banner).to_have_text("New game Pot-limit Omaha high-low")
    expect(table.part("spoken")).to_contain_text("The game is now Pot-limit Omaha high-low. Your high and your low")
    expect(table.page.locator(".cloth-game")).to_have_text("Omaha high-low")
    expect(table.seat(4).locator(".seat-straddle")).to_be_visible()

    bomb = {"number": 9, "bomb_pot": True, "double_board": True, "boards": [["As", "Td", "2c"], ["5d", "6d", "7d"]]}
    table.show(cash_state(table=omaha | {"variant": "omaha", "hole_cards": 4}, hand=bomb, you=you))
    expect(banner).to_have_text("Bomb pot, two boards Pot-limit Omaha")
    boards = table.page.locator(".board.is-second").bounding_box()
    assert banner.bounding_box()["y"] >= boards["y"] + boards["height"]
    table.page.get_by_role("button", name="Hand rankings").click()
    expect(rules).to_contain_text("exactly two of your four cards")
    expect(table.part("rules-boards")).to_be_visible()
    expect(table.part("rules-low")).to_be_hidden()
    table.show(cash_state(table=omaha | {"hole_cards": 4}, you=you))
    expect(table.part("rules-low")).to_be_visible()
    table.show(cash_state(hand={"seven_deuce": {"amount": 100, "suited": False}}))
    expect(table.part("rules-bounty")).to_contain_text(
        "of different suits, and show both: everyone dealt in pays you €1"
    )
