"""The real table page, with the test in the place of its socket: for states and faults that play seldom brings."""

import json
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.server import PLAIN_HOST, ROOT
from tests.support.table_page import TablePage

NOW = 1_798_185_600_000  # Far from the browser's own clock, which the page must not go by.
EURO = {"code": "EUR", "symbol": "€", "decimals": 2}


def seat(number, name, stack=10_000, **fields):
    blank = dict.fromkeys(["cards", "last_action", "hand", "made"]) | dict.fromkeys(
        ["folded", "all_in", "bot", "opening"], False
    )
    usual = {"bet": 0, "won": 0, "in_hand": True, "connected": True}
    return {"seat": number, "member": number, "name": name, "stack": stack} | blank | usual | fields


def blinds(big, ante=0):
    return {"small_blind": big // 2, "big_blind": big, "ante": ante}


def state(seats=None, *, table=(), game=(), hand=(), you=(), **fields):
    """Ada, in seat 1, faces Bob's bet of 100 on the flop. Each argument changes some of that."""
    clock = {"level": 2, "on_break": False, "ends_at": NOW + 300_000, "remaining": None}
    playing = {"size": 6, "limit": "no-limit", "status": "playing", "message": None, "reason": None}
    return {
        "type": "state",
        "now": NOW,
        "table": playing | blinds(100) | dict(table),
        "game": {
            "finished": False,
            "players_left": 2,
            "entries": 6,
            "clock": clock | {"blinds": blinds(100), "next": blinds(150)},
            **dict(game),
        },
        "hand": {
            "number": 7,
            "turn": 12,
            "street": "flop",
            "board": ["As", "Td", "2c"],
            "pot": 400,
            "pots": [{"amount": 400}],
            "button": 1,
            "to_act": 1,
            "asked_at": NOW - 5_000,
            "deadline": NOW + 25_000,
            "finished": False,
            "results": [],
            **dict(hand),
        },
        "seats": seats or [seat(1, "Ada", 9_837), seat(4, "Bob", bet=100, last_action="raise")],
        "notices": [],
        "you": {
            "seat": 1,
            "cards": ["Qh", "Qs"],
            "best": "Pair of queens",
            "made": None if "best" in dict(you) else "pair Q",
            "options": {"call_to": 100, "min_raise_to": 200, "max_raise_to": 9_837},
            "moved_to": None,
            "place": None,
            **dict(you),
        },
        "events": [],
        **fields,
    }


def cash_state(seats=None, *, cash=(), mine=(), options=(), game=(), hand=(), you=(), table=(), **fields):
    """The same hand at 0.10/0.20 in euros, with Bob to act. `cash` and `mine` change the game's part and Ada's."""
    house = dict.fromkeys(["approval", "straddle", "run_twice", "bomb_pots", "show"], False)
    settings = {"min_buy_in": 800, "max_buy_in": 20_000, "rebuys": True, "waiting": [], "seats_on_offer": 0}
    settings |= {"options": house | dict.fromkeys(options, True), "requests": [], **dict(cash)}
    player = {"buy_ins": 1, "least": 800, "queued": None, "owes": 0, "net": -10_000, **dict(mine)}
    return state(
        seats,
        table=blinds(20) | dict(table),
        game={"clock": None, "players_left": None, "currency": EURO, "cash": settings, **dict(game)},
        hand={"to_act": 4, **dict(hand)},
        you={"options": None, "starting_stack": 10_000, "cash": player, **dict(you)},
        **fields,
    )


def tournament_state(seats=None, *, tournament=(), mine=(), game=(), hand=(), you=(), table=(), **fields):
    """The same hand with Bob to act, for prizes in euros. `tournament` and `mine` change the game's part and Ada's."""
    winners = [name] if (name := dict(tournament).get("winner")) else []
    settings = {"currency": EURO, "prize_pool": 12_000, "paid": 3, "average_stack": 15_000, "bounties": {}}
    settings |= {"winner": None, "winners": winners, "deal": None, **dict(tournament)}
    return state(
        seats,
        table={"id": "1", "number": 2, **dict(table)},
        game={"id": "1", "tournament": settings, **dict(game)},
        hand={"to_act": 4, **dict(hand)},
        you={"options": None, "tournament": {"place_final": True, "arrival": None, **dict(mine)}, **dict(you)},
        **fields,
    )


def crowded(size, **changes):
    """The worst case for the layout: every seat taken, long names, seven digits, bets all round and side pots."""
    seats = [
        seat(number, f"Wilhelmina Featherstone {number}", 8_888_888, bet=888_888, last_action="raise", bot=number % 2)
        for number in range(1, size + 1)
    ]
    hand = {"board": ["As", "Td", "2c", "9h", "Kd"], "pot": 8_888_888, "pots": [{"amount": 888_888}] * (size - 1)}
    clock = {"level": 24, "on_break": False, "ends_at": NOW + 900_000, "remaining": None}
    return state(
        seats,
        table={"size": size, **blinds(200_000, 200_000)},
        game={"clock": clock | {"blinds": blinds(200_000, 200_000), "next": blinds(300_000, 300_000)}},
        hand=hand | changes,
        you={
            "best": "Full house, queens over threes",
            "made": "full_house Q 3",
            "options": {"call_to": 1_888_888, "min_raise_to": 2_888_888, "max_raise_to": 9_777_776},
        },
    )


def crowded_showdown():
    """Ten hands shown, and a pot for each of them."""
    named = {"hand": "Three of a kind, threes", "made": "three_of_a_kind 3"}
    won = {"type": "won", "pot": 0, "amount": 88_888, "shares": [{"seat": 2, "amount": 88_888, **named}]}
    shown = crowded(10, pot=0, to_act=None, finished=True, results=[won])
    for each in shown["seats"]:
        each.update(bet=0, won=88_888, cards=["3d", "3c"], **named)
    shown["you"]["options"] = None
    return shown


def crowded_variant(size, variant, boards=1, *, pots=0):
    """`crowded` in another game. With `pots` it is shown down, and each pot goes high and low, with the low split."""
    cards = ["Tc", "Qh", "Ts", "Ad", "2h"][: variant.hole_cards]
    dealt = [["As", "Td", "3c", "8h", "4d"], ["Ks", "6d", "5c", "7h", "Kd"]][:boards]
    named = {"made": " / ".join(["three_of_a_kind T", "pair K"][:boards])}
    if variant.has_low:
        named["made_low"] = " / ".join(["low 8 4 3 2 A", "low 7 6 5 2 A"][:boards])
    frame = crowded(size, board=dealt[0], boards=dealt, double_board=boards == 2, bomb_pot=boards == 2)
    frame["table"] |= {"variant": variant.name, "hole_cards": variant.hole_cards, "limit": "pot-limit"}
    frame["you"] |= {"cards": cards, **named}
    if not pots:
        return frame

    def won(pot, run, half):
        made = "low 8 4 3 2 A" if half == "low" else "three_of_a_kind T"
        best = [*(cards[-2:] if half == "low" else cards[:2]), *dealt[run][1:4]]
        seats = [(pot + each) % size + 1 for each in range(1, 3 if half == "low" else 2)]
        shares = [{"seat": number, "amount": 44_444, "made": made, "best": best} for number in seats]
        return {"type": "won", "pot": pot, "run": run, "half": half, "amount": 44_444 * len(seats), "shares": shares}

    halves = ["high", "low"] if variant.has_low else [None]
    results = [won(pot, run, half) for run in range(boards) for pot in range(pots) for half in halves]
    frame["hand"] |= {"pot": 0, "to_act": None, "finished": True, "results": results}
    for each in frame["seats"]:
        each.update(bet=0, won=88_888, cards=cards, **named)
    frame["you"]["options"] = None
    return frame


class ScriptedTable(TablePage):
    """`taps` are the frames that the page has sent, and `sockets` every connection that it has made."""

    def __init__(self, page, response):
        """`response` is the table's page, from Django's test client."""
        super().__init__(page)
        self.taps, self.sockets, self._version = [], [], 0
        page.route("**/tables/*/", lambda route: route.fulfill(body=response.content, headers=dict(response.headers)))
        page.route("**/static/**", lambda route: route.fulfill(path=ROOT / urlsplit(route.request.url).path[1:]))
        page.route("**/notices/?*", lambda route: route.fulfill(status=204))
        page.route_web_socket("**/ws/tables/*/", self._accept)

    def open(self, first):
        self.page.goto(f"http://{PLAIN_HOST}/tables/1/")
        self.wait_until(lambda: self.sockets)
        self.show(first | {"catch_up": True})
        return self

    def sent(self):
        """Every frame so far, without its id. A socket keeps its order, so one more shows that none is on its way."""
        self.page.evaluate(
            "import('/static/js/table/link.js').then(link => void link.connection.request({type: 'mark'}))"
        )
        self.wait_until(lambda: self.taps and self.taps[-1]["type"] == "mark")
        self.taps.pop()
        return [{name: value for name, value in tap.items() if name != "id"} for tap in self.taps]

    def send(self, frame):
        self.sockets[-1].send(json.dumps(frame))

    def show(self, frame):
        self._version += 1
        self.send(frame | {"version": self._version})
        expect(self.part("page")).to_have_attribute("data-version", str(self._version))

    def resize(self, width, height):
        """The felt follows its box in the next frame. Observers are called oldest first, so a new one comes after."""
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate("new Promise(drawn => new ResizeObserver(() => drawn()).observe(document.body))")

    def wait_until(self, condition):
        """Playwright delivers frames only while it is being called, so the waiting goes through the page."""
        for _ in range(1000):
            if condition():
                return
            self.page.wait_for_timeout(20)
        raise TimeoutError("The page did not do it.")

    def _accept(self, socket):
        socket.on_message(lambda text: self.taps.append(json.loads(text)))
        self.sockets.append(socket)
