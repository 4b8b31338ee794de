"""A club moves in on a real server, and thinks better of it."""

import random
import re

from playwright.sync_api import expect

from config.connections import BODY_BYTES
from tests.backups.test_on_a_server import answer_to
from tests.browser.test_every_page import photograph
from tests.config.commands import works
from tests.importing.bringing import LEAGUE, LEDGER, LOG, a_week_later, zipped

PAGES = ["", "hands/", "money/", "seasons/", "members/"]
PATIENCE = 120_000


def test_a_league_and_two_nights_are_imported_replayed_and_taken_back(serve, new_page):
    server, page = serve(), new_page(reduced_motion="reduce")
    page.goto(server.setup_link)
    for label, text in ("Club name", "Friday Club"), ("Your name", "Ada"), ("Password", "river rat 72"):
        page.get_by_label(label).fill(text)
    page.get_by_role("button", name="Start the club").click()
    page.get_by_role("link", name="Money").click()
    club = page.url.removesuffix("money/")

    def the_club():
        pages = (page.request.get(club + path).text() for path in PAGES)
        return [re.sub(r"<[^>]*>|\s+", " ", each).split() for each in pages]

    before = the_club()
    page.get_by_role("link", name="Import past games").click()
    assert "Only an organizer" in answer_to(server, page.url.removeprefix(server.url), BODY_BYTES + 1)
    # The photo takes the request past the size of any ordinary one.
    nights = {"1.csv": LOG, "ledger.csv": LEDGER, "2.csv": a_week_later(LOG), "photo.jpg": random.randbytes(BODY_BYTES)}
    files = {"league.csv": LEAGUE.encode(), "nights.zip": zipped(nights)}
    page.get_by_label("Drop your files here").set_input_files(
        [{"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in files.items()]
    )
    expect(page.get_by_text("2 files")).to_be_visible()
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("progressbar")).to_be_visible()

    expect(page.get_by_text("The ledger and the log agree for 1 night.")).to_be_visible(timeout=PATIENCE)
    page.get_by_label("Keep the file's points").check()
    zoe = page.locator(".who li").filter(has_text="Zoë folds")
    zoe.get_by_role("combobox").fill("ada")
    expect(zoe.locator(".badge")).to_have_text("Member")
    zoe.get_by_role("combobox").fill("Zoë")
    expect(page.get_by_label("Who downloaded").locator("option:checked")).to_have_text("Ada")
    photograph(page, "import preview")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("heading", name="Imported")).to_be_visible(timeout=PATIENCE)
    imported = page.url

    page.get_by_role("link", name="See the standings").click()
    page.get_by_role("link", name="2019 season").click()
    expect(page.get_by_role("row")).to_contain_text([re.compile(r"Ada.*17", re.S), re.compile(r"Cleo.*15", re.S)])
    page.get_by_role("link", name="Hands", exact=True).click()
    page.get_by_role("link", name=re.compile("Hand 2")).first.click()
    expect(page.get_by_text("From Poker Now").first).to_be_visible()
    page.keyboard.press("End")
    expect(page.locator(".felt").get_by_role("img", name="King of spades")).to_be_visible()

    page.goto(imported)
    page.get_by_role("button", name="Take it back").click()
    page.get_by_role("dialog").get_by_role("button", name="Take it back").click()
    expect(page.get_by_text("Ada took this import back")).to_be_visible(timeout=PATIENCE)
    assert the_club() == before
    assert (list((server.data_dir / "imports").iterdir()), server.errors) == ([], [])
    works("audit", "--data-dir", server.data_dir)
