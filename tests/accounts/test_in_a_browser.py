from playwright.sync_api import expect

from tests.support.server import PLAIN_HOST
from tests.support.services import wait_until


def test_a_guest_joins_by_invitation_and_gets_back_in_after_losing_their_phone(serve, new_page):
    server = serve()
    host, phone, new_phone = new_page(), new_page(phone=True), new_page(phone=True)

    host.goto(server.setup_link)
    host.get_by_label("Club name").fill("Friday Club")
    host.get_by_label("Your name").fill("Ada")
    host.get_by_label("Password").fill("river rat 72")
    host.get_by_role("button", name="Start the club").click()
    host.get_by_role("link", name="Invite friends").click()
    host.get_by_role("button", name="Make an invitation").click()
    expect(host.get_by_text("Phones cannot reach this link")).to_be_visible()

    phone.goto(host.get_by_label("Invitation link").input_value())
    phone.get_by_label("Your name").fill("Bea")
    phone.get_by_role("button", name="Join").click()
    expect(phone.get_by_role("heading", name="Friday Club")).to_be_visible()

    host.get_by_role("link", name="Members").click()
    host.get_by_role("link", name="Bea").click()
    host.get_by_role("button", name="Make a sign-in link").click()
    new_phone.goto(host.get_by_label("Sign-in link").input_value())
    new_phone.get_by_role("button", name="Sign in").click()
    expect(new_phone.get_by_role("heading", name="Friday Club")).to_be_visible()
    expect(phone.get_by_role("heading", name="Log in")).to_be_visible()


def test_a_chosen_theme_needs_no_module_and_a_phone_code_goes_away_when_it_expires(serve, new_page):
    server = serve("--players", 2, command="demo", env={"BURNCARD_PUBLIC_URL": f"http://{PLAIN_HOST}"})
    page = new_page(color_scheme="light")
    name, value = server.demo["admin"]["cookie"].split("=")
    page.context.add_cookies([{"name": name, "value": value, "url": server.url}])
    page.clock.install()

    page.goto(f"{server.url}/profile/")
    expect(page.get_by_label("Auto")).to_be_checked()
    page.get_by_label("Dark").check()
    page.get_by_role("main").get_by_role("link", name="Move to your phone").click()
    expect(page.locator(".qr")).to_be_visible()
    expect(page.locator("[data-countdown]")).to_contain_text(":")
    page.clock.fast_forward("02:01")
    expect(page.get_by_text("The code has expired")).to_be_visible()
    expect(page.locator(".qr")).to_be_hidden()

    # Modules run after the first paint, so a theme that waited for one would flash.
    idle = "export const setting = () => {}, choose = setting;"
    page.route("**/lib/settings.js", lambda route: route.fulfill(body=idle, content_type="text/javascript"))
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_someone_in_two_clubs_replaces_one_password_and_is_removed_and_restored(serve, new_page):
    server = serve()
    host, phone, laptop = new_page(), new_page(phone=True, allow=["404"]), new_page()

    def tap(page, name, role="button"):
        page.get_by_role(role, name=name, exact=True).click()

    def choose_password():
        phone.get_by_label("New password").fill("river rat 72")
        tap(phone, "Save the password")

    def join():
        tap(host, "Invite friends", "link")
        tap(host, "Make an invitation")
        phone.goto(host.get_by_label("Invitation link").input_value())
        phone.get_by_label("Your name").fill("Bea")
        tap(phone, "Join")
        tap(host, "Members", "link")

    host.goto(server.setup_link)
    for label, typed in {"Club name": "Friday Club", "Your name": "Ada", "Password": "an admin's own"}.items():
        host.get_by_label(label).fill(typed)
    tap(host, "Start the club")
    join()
    tap(host, "Start another club", "link")
    host.get_by_label("Club name").fill("Sunday Club")
    host.get_by_label("Club name").press("Enter")
    join()
    phone.goto(f"{server.url}/profile/password/")
    choose_password()

    tap(host, "Bea", "link")
    bea = host.url
    host.get_by_text("Forgotten password, or hidden cards").click()
    tap(host, "Make a link for a new password")
    phone.goto(host.get_by_label("Sign-in link").input_value())
    tap(phone, "Sign in")
    choose_password()
    tap(phone, "Friday Club", "link")
    expect(phone.get_by_role("heading", name="Friday Club")).to_be_visible()

    laptop.goto(server.url)
    laptop.get_by_label("Your name").fill("Bea")
    laptop.get_by_label("Password").fill("river rat 72")
    tap(laptop, "Log in")
    tap(laptop, "Friday Club")
    expect(laptop.get_by_role("heading", name="Friday Club")).to_be_visible()

    phone.goto(server.url)
    tap(phone, "Sunday Club", "link")
    host.goto(bea)
    tap(host, "Remove from the club", "link")
    tap(host, "Remove")
    expect(phone.get_by_role("heading", name="You were removed from Sunday Club")).to_be_visible()
    tap(host, "Bea", "link")
    tap(host, "Restore to the club")
    expect(host.get_by_text("Bea is back in Sunday Club")).to_be_visible()
    phone.reload()
    expect(phone.get_by_role("heading", name="Sunday Club")).to_be_visible()


def test_an_open_table_says_whether_its_player_was_removed_or_signed_out(serve, new_page):
    server = serve("--players", 3, command="demo")
    host, removed, replaced = [new_page(reduced_motion="reduce") for _ in range(3)]
    # A second device of each, which has no network when it happens.
    offline = ["WebSocket", "404", "ERR_INTERNET_DISCONNECTED"]
    cut_off = [new_page(phone=True, reduced_motion="reduce", allow=offline) for _ in range(2)]
    for page in cut_off:
        page.clock.install()
    people = [server.demo["admin"], *server.demo["players"][1:] * 2]
    for page, person in zip([host, removed, replaced, *cut_off], people, strict=True):
        page.goto(person["sign_in"])
        page.get_by_role("button", name="Sign in").click()
    for page in removed, replaced, *cut_off:
        expect(page.locator("[data-link=live]")).to_be_attached()
    for page in cut_off:
        page.context.set_offline(True)
        expect(page.get_by_text("Reconnecting")).to_be_visible()

    def comes_back_to(page, heading):
        page.context.set_offline(False)
        told = page.get_by_role("heading", name=heading)
        wait_until(lambda: page.clock.fast_forward(1000) or told.is_visible(), heading)

    def open_member(name):
        host.goto(server.url)
        host.get_by_role("link", name="Members").click()
        host.get_by_role("link", name=name).click()

    open_member("Player 2")
    host.get_by_role("link", name="Remove from the club").click()
    host.get_by_role("button", name="Remove").click()
    expect(removed.get_by_text("You have been removed from the club.")).to_be_visible()
    comes_back_to(cut_off[0], "You were removed from")

    open_member("Player 3")
    host.get_by_text("Forgotten password, or hidden cards").click()
    host.get_by_role("button", name="Make a link for a new password").click()
    host.goto(host.get_by_label("Sign-in link").input_value())
    host.get_by_role("button", name="Sign in").click()
    expect(replaced.get_by_text("You have been signed out.")).to_be_visible()
    comes_back_to(cut_off[1], "Log in")
