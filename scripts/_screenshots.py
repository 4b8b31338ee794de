"""Photographs a hand, an all-in on a screen, a TV clock and a new host's first evening, for the docs."""

import io
import json
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, Page, expect, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.support.browser import find_chromium  # noqa: E402
from tests.support.server import BURNCARD, Server, clean_environment  # noqa: E402
from tests.support.table_page import TablePage  # noqa: E402
from tests.support.tunnels import Tunnels  # noqa: E402

PHONE = {"viewport": {"width": 390, "height": 780}, "is_mobile": True, "has_touch": True, "device_scale_factor": 1.5}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
TV = {"viewport": {"width": 1920, "height": 1080}}


@contextmanager
def demo(*flags: str) -> Iterator[dict[str, Any]]:
    """A seeded demo on loopback, with its links and cookies."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [*BURNCARD, "demo", "--port", str(port), "--json", *flags]
    environment = clean_environment(BURNCARD_TEST_SEED="3")
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE) as server:
        try:
            if not (line := server.stdout and server.stdout.readline()):
                sys.exit("The demo did not start, as shown above.")
            yield json.loads(line)
        finally:
            server.terminate()


def sit_down(browser: Browser, link: str, device: dict[str, Any]) -> TablePage:
    page = browser.new_page(**device, color_scheme="dark", reduced_motion="reduce")
    table: TablePage = TablePage.sign_in(page, link)
    return table


def choose_face(table: TablePage, face: str) -> None:
    page = table.page
    page.get_by_label("Menu").click()
    page.locator('a[href*="/my-face/"]').first.click()
    page.get_by_role("button", name=face).click()
    table.wait_until_live()


def all_in_on_a_screen(browser: Browser, guide: dict[str, Any]) -> None:
    """Everyone who is no bot goes all-in at their first turn."""
    tv = browser.new_page(**TV, reduced_motion="reduce")
    tv.goto(guide["screen"])
    tv.get_by_role("button", name="Tap for sound").or_(tv.locator(".tabletop")).first.click()
    waiting = [sit_down(browser, player["sign_in"], PHONE) for player in guide["players"]]
    for phone, face in zip(waiting, ["Fox", "Owl", "Pirate"], strict=True):
        choose_face(phone, face)
    while waiting:
        for phone in [each for each in waiting if each.is_my_turn()]:
            phone.all_in()
            waiting.remove(phone)
    expect(tv.locator(".felt-outs")).to_be_visible()
    save(tv, "screen")


def save(page: Page, name: str) -> None:
    path = ROOT / "docs" / "images" / f"{name}.png"
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(path, optimize=True)
    print(f"{path.relative_to(ROOT)}: {path.stat().st_size // 1000} KB")


@contextmanager
def new_server() -> Iterator[Server]:
    """Its tunnel programs and its Wi-Fi are the tests' stand-ins."""
    with tempfile.TemporaryDirectory() as folder:
        tunnels = Tunnels(Path(folder))
        tunnels.install("cloudflared", "tailscale")
        server = Server("serve", (), clean_environment(**tunnels.env), Path(folder, "club"))
        server.start()
        try:
            yield server
        finally:
            server.stop()


def first_evening(browser: Browser, server: Server) -> None:
    host = browser.new_page(viewport={"width": 960, "height": 640}, reduced_motion="reduce")
    host.goto(server.setup_link)
    for label, text in {"Club name": "Friday Club", "Your name": "Ada", "Password": "river rat 72"}.items():
        host.get_by_label(label).fill(text)
    host.get_by_role("button", name="Start the club").click()
    expect(host.get_by_role("link", name="Let friends reach the club")).to_be_visible()
    save(host, "first-steps")
    host.get_by_role("link", name="Let friends reach the club").click()
    host.get_by_role("button", name="Share through Tailscale").click()
    link = host.get_by_role("button", name="Copy the message").get_attribute("data-copy") or ""
    save(host, "reach")
    for _ in "first", "second":  # Bea's browser knows her only the first time.
        guest = browser.new_page(**PHONE | {"viewport": {"width": 390, "height": 520}}, reduced_motion="reduce")
        guest.goto(server.url + link[link.index("/join/") :])
        guest.get_by_label("Your name").fill("Bea")
        guest.get_by_role("button", name="Join").click()
    guest.get_by_role("button", name="That's me").click()
    expect(guest.locator("[data-part=code]")).to_be_visible()
    save(guest, "thats-me")
    phone = browser.new_page(
        **PHONE | {"viewport": guest.viewport_size}, reduced_motion="reduce", storage_state=host.context.storage_state()
    )
    phone.goto(server.url)
    phone.get_by_role("button", name="Approve").click(trial=True)
    save(phone, "approve")


def main() -> None:
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        if not (chromium := find_chromium(playwright)):
            sys.exit(
                f"This needs Chromium: apt-get install chromium, or {sys.executable} -m playwright install chromium"
            )
        browser = playwright.chromium.launch(executable_path=chromium)
        with demo("--table-size", "6", "--fast") as guide:
            link = guide["players"][0]["sign_in"]
            phone, desktop = sit_down(browser, link, PHONE), sit_down(browser, link, DESKTOP)
            choose_face(phone, "Fox")
            phone.wait_for_my_turn()
            while len(phone.board()) < 3:
                phone.check_or_call()
                phone.wait_for_my_turn()
            desktop.wait_for_my_turn()
            save(desktop.page, "table")
            save(phone.page, "phone")
        with demo("--table-size", "6", "--players", "3", "--bots", "3") as guide:
            all_in_on_a_screen(browser, guide)
        with demo("--game", "real-cards", "--bots", "10", "--level-seconds", "900") as guide:
            tv = browser.new_page(**TV, reduced_motion="reduce")
            tv.goto(guide["clock"])
            tv.get_by_role("timer").click()
            expect(tv.get_by_role("button", name="Tap for sound")).to_be_hidden()
            save(tv, "clock")
        with new_server() as server:
            first_evening(browser, server)


if __name__ == "__main__":
    main()
