"""A question about a hand, from the table to its answer."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.services import wait_until
from tests.support.table_page import TablePage


def test_flagged_hand_is_revealed_replayed_and_answered(serve, new_page):
    server = serve("--players", 2, "--fast", command="demo", seed=1)
    links = [player["sign_in"] for player in server.demo["players"]]
    tables = [TablePage.sign_in(new_page(phone=True, reduced_motion="reduce"), link) for link in links]
    asker = wait_until(lambda: next((table for table in tables if table.is_my_turn()), None), "the first turn")
    (other,) = (table for table in tables if table is not asker)
    expect(other.page.locator(".seat.is-you .card[data-rank]")).to_have_count(2)
    dealt = {*asker.my_cards(), *other.my_cards()}
    asker.fold()

    player = asker.page
    player.locator(".live-menu > summary").click()
    player.get_by_role("button", name="Flag this hand").click()
    player.get_by_role("dialog").get_by_label("Note").fill("Was I dealt the right cards?")
    player.get_by_role("button", name="Send to the admins").click()
    expect(player.get_by_role("dialog")).to_contain_text("The admins have your note.")

    admin = new_page()
    admin.goto(server.demo["admin"]["sign_in"])
    admin.get_by_role("main").get_by_role("button").click()
    admin.get_by_role("navigation").get_by_role("link", name="Flags").click()
    expect(admin.get_by_text("Was I dealt the right cards?")).to_be_visible()
    admin.get_by_role("link", name="hand 1").click()
    replay = admin.get_by_role("region", name="Replay")
    faces, caption = replay.locator(".seat .card[data-rank]"), replay.get_by_role("status")
    expect(replay.locator(".seat .card.back")).to_have_count(4)
    expect(replay.locator(".seat-seconds:visible")).to_have_count(0)

    admin.locator("#reveal").get_by_role("textbox").fill("Checking the deal")
    admin.get_by_role("button", name="Reveal the cards").click()
    expect(faces).to_have_count(4)
    assert set(faces.evaluate_all("all => all.map(({dataset}) => dataset.rank + dataset.suit)")) == dealt

    admin.keyboard.press("ArrowRight")
    expect(caption).to_contain_text("folds")
    admin.wait_for_url("**?step=2")
    admin.reload()
    expect(caption).to_contain_text("folds")
    replay.get_by_role("button", name="Play").click()
    expect(replay).to_contain_text("Everyone else who could have won it folded.")
    replay.get_by_role("button", name="Pre-flop").click()
    expect(caption).to_contain_text("Step 1 of 4")

    hand_page = server.url + urlsplit(admin.url).path
    admin.get_by_label("Answer", exact=True).fill("The deal was sound.")
    admin.get_by_role("button", name="Send the answer").click()
    expect(admin.get_by_role("blockquote").filter(has_text="The deal was sound.")).to_be_visible()

    player.goto(hand_page)
    expect(player.locator("#flags")).to_contain_text("The deal was sound.")
    expect(player.locator("#reviews")).to_contain_text("Checking the deal")
    expect(player.locator(".replay .seat .card[data-rank]")).to_have_count(2)
