"""The live table as a player uses it, for any browser test that plays."""

import re

from playwright.sync_api import expect


class TablePage:
    """Each action waits for its button, answers the question that it may bring, and returns once the turn is over."""

    def __init__(self, page):
        self.page = page
        self.bar = self.part("actions")
        self.amount = self.part("amount")
        self.outcome = self.part("outcome")

    @classmethod
    def sign_in(cls, page, link):
        """Follow a demo player's `sign_in` link to their table."""
        page.goto(link)
        page.get_by_role("main").get_by_role("button").click()
        return cls(page).wait_until_live()

    def part(self, name):
        return self.page.locator(f'[data-part="{name}"]')

    def seat(self, number):
        return self.page.locator(f'.seat[data-seat="{number}"]')

    def wait_until_live(self):
        expect(self.part("page")).to_have_attribute("data-link", "live")
        return self

    def is_my_turn(self):
        return self.bar.is_visible() and self.part("fold").is_enabled()

    def wait_for_my_turn(self):
        expect(self.bar).to_be_visible()
        expect(self.part("fold")).to_be_enabled()

    def fold(self):
        self._press("fold")

    def check(self):
        self._press("call", "Check")

    def call(self):
        self._press("call", "Call")

    def check_or_call(self):
        self._press("call")

    def raise_to(self, amount=None):
        """Without an amount it is the minimum, which in fixed-limit is the only one."""
        self.wait_for_my_turn()
        if amount is not None:
            self.amount.fill(str(amount))
        self._press("raise")

    def all_in(self):
        """As many chips as may go in: the largest raise, or a call when no raise is offered."""
        self.wait_for_my_turn()
        if self.part("sizer").is_visible():
            self.part("presets").get_by_role("button").last.click()
        self._press("raise" if self.part("raise").is_visible() else "call")

    def pot(self):
        """Pot-limit's one tap, or a call when no raise is offered."""
        self.wait_for_my_turn()
        self._press("bet-pot" if self.part("bet-pot").is_visible() else "call")

    def advance(self, choice):
        """The button for an action in advance, such as "call_any"."""
        return self.part(f"advance-{choice}")

    def button(self, name):
        """One of the buttons that the dock offers between turns."""
        return self.page.locator(".prompt-buttons").get_by_role("button", name=name)

    def sit(self, seat, amount):
        self.page.get_by_role("button", name=f"Sit in seat {seat}", exact=True).click()
        self.buy(amount)

    def buy(self, amount):
        """Fill in the open buy-in dialog, and wait until the server has taken it."""
        self.part("buy-in-amount").fill(amount)
        self.part("buy-in-submit").click()
        expect(self.part("buy-in")).to_be_hidden()

    def host(self, order):
        self.part("host-button").click()
        self.part("host").get_by_role("button", name=order).click()

    def agree(self, question):
        self.page.get_by_role("dialog", name=question).get_by_role("button").last.click()

    def stacks(self):
        """The chips behind, by name."""
        return dict(
            self.page.locator(".seat:not(.is-empty)").evaluate_all(
                "seats => seats.map(seat => [seat.querySelector('.seat-name').textContent, Number(seat.dataset.stack)])"
            )
        )

    def my_cards(self):
        return self._cards(".seat.is-you .card[data-rank]")

    def board(self):
        return self._cards(".board .card")

    def boards(self):
        """Each board's cards. The second's are none unless there are two."""
        return [self._cards(".board:not(.is-second) .card"), self._cards(".board.is-second .card")]

    def rabbit(self):
        return self._cards(".rabbit .card")

    def face_up(self, seat):
        return self._cards(f'.seat[data-seat="{seat}"] .card[data-rank]')

    def picked_out(self, half="high"):
        """The cards that are marked as winning, at the seats and on the boards."""
        return set(self._cards(f".tabletop .card.wins-{half}"))

    def results(self):
        """The lines that say who won, under the board."""
        return self.page.locator("p.result:visible, .run-results li")

    def _cards(self, selector):
        return self.page.locator(selector).evaluate_all("all => all.map(({dataset}) => dataset.rank + dataset.suit)")

    def _press(self, name, starting=""):
        self.wait_for_my_turn()
        turn = self.bar.get_attribute("data-turn")
        expect(self.part(name)).to_have_text(re.compile(f"^{starting}"))
        self.part(name).click()
        if self.part("question").is_visible():
            self.part("confirm").click()
        expect(self.page.locator(f'[data-turn="{turn}"]')).to_be_hidden()
