"""The web table in a real Chromium."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support.server import Server

CHROMIUM = shutil.which("chromium")
if not (CHROMIUM or os.environ.get("SPADESLIB_REQUIRE_BROWSER")):
    pytest.skip("chromium is not on PATH", allow_module_level=True)

pytestmark = pytest.mark.slow

QUIET = ["background-networking", "component-update", "sync", "quic"]
PLAYABLE = "#hand .card[aria-disabled=false]"
expect.set_options(timeout=30_000)


@pytest.fixture
def new_page():
    """Each page is another person's browser. None may log an error from the game's scripts."""
    errors = []
    with sync_playwright() as playwright:
        flags = ["--no-first-run", "--no-proxy-server", *(f"--disable-{name}" for name in QUIET)]
        browser = playwright.chromium.launch(executable_path=CHROMIUM or "chromium", args=flags)

        def open_page(url, width=1200, height=800, motion="reduce"):
            page = browser.new_page(
                viewport={"width": width, "height": height}, reduced_motion=motion
            )
            page.on("pageerror", lambda error: errors.append(error))
            page.goto(url)
            return page

        yield open_page
        browser.close()
    assert errors == []


def click(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def hand(page):
    return page.locator("#hand .card").evaluate_all("cards => cards.map(card => card.dataset.key)")


def play_by_keyboard(page):
    expect(page.locator("#status")).to_contain_text("Your turn to play")
    card = page.locator(PLAYABLE).first.get_attribute("data-key")
    page.keyboard.press("ArrowRight")
    expect(page.locator(f"#hand [data-key='{card}']")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(f"#hand [data-key='{card}']:not([aria-disabled=true])")).to_have_count(0)


def test_a_practice_hand_with_double_nil_and_its_exchange_on_a_phone(new_page, tmp_path):
    with Server(tmp_path) as server:
        page = new_page(server.url, 375, 667, motion="no-preference")
        page.get_by_label("Quick").check()
        click(page, "Start")
        expect(page.locator("#seat-0")).to_contain_text("dealer")
        expect(page.locator("#status")).to_contain_text("Your turn to bid")
        expect(page.locator("#hand .back")).to_have_count(13)
        click(page, "Double Nil")

        expect(page.locator("#status")).to_contain_text("Your turn to pass")
        click(page, "Hint")
        expect(page.locator("#hand .hinted")).to_have_count(1)
        for card in page.locator(PLAYABLE).all()[:3]:
            card.click(position={"x": 8, "y": 30})
        click(page, "Pass 3 to your partner")
        expect(page.locator("#status")).to_contain_text("You got")
        assert page.evaluate("document.documentElement.scrollWidth") == 375

        reasons = set()
        for left in range(13, 0, -1):
            expect(page.locator("#hand .card")).to_have_count(left)
            expect(page.locator("#status")).to_contain_text("Your turn to play")
            reasons |= {card.get_attribute("title") for card in page.locator("#hand .dimmed").all()}
            play_by_keyboard(page)
        assert "You must follow suit." in reasons
        expect(page.locator("#pad tbody tr")).to_contain_text(["bid double nil+"])
        expect(page.locator("#pad tfoot")).to_contain_text("bag")


def test_see_cards_shows_every_hand(new_page, tmp_path):
    with Server(tmp_path) as server:
        page = new_page(server.url)
        click(page, "See cards")
        expect(page.locator(".card:not(.back)")).to_have_count(52)
        click(page, "Hide cards")
        expect(page.locator(".card.back")).to_have_count(52)


def test_a_private_table_with_two_people_chat_a_reload_and_a_restart(new_page, tmp_path):
    with Server(tmp_path) as server:
        host = new_page(server.url)
        host.get_by_label("Your name").first.fill("<i>North</i>")
        host.get_by_label("Rules").select_option("short")
        click(host, "Create table")
        expect(host.get_by_label("Invitation link")).to_have_value(re.compile("/t/"))

        guest = new_page(server.url)
        expect(guest.locator("#tables")).to_have_text("None just now.")
        guest.goto(host.get_by_label("Invitation link").input_value())
        guest.locator("#name").fill("South")
        guest.locator("#seat-2 button").click()
        expect(host.locator("#seat-2")).to_contain_text(re.compile("South.*partner"))
        click(host, "Start game")

        remark = "<img src=x onerror=alert(1)> good luck"
        guest.get_by_label("Message").fill(remark)
        guest.keyboard.press("Enter")
        expect(host.locator("#chat")).to_have_text(f"South: {remark}")
        expect(guest.locator("#seat-0 b")).to_have_text("<i>North</i>")
        click(host, "3")
        click(guest, "2")
        play_by_keyboard(host)
        expect(guest.locator("#status")).to_contain_text("Your turn to play")
        cards = hand(guest)
        assert not set(cards) & set(hand(host))

        guest.reload()
        expect(guest.locator("#status")).to_contain_text("Your turn to play")
        assert hand(guest) == cards

        server.kill()
        expect(guest.locator("#notice")).to_have_text("Reconnecting…")
        server.start()
        expect(guest.locator("#notice")).to_be_empty()
        expect(guest.locator("#seat-0")).not_to_contain_text("away")
        expect(guest.locator("#trick .card")).to_have_count(2)
        assert hand(guest) == cards
        play_by_keyboard(guest)
        expect(host.locator("#seats")).to_contain_text(re.compile(r"won\s1"))
        expect(host.locator("#chat")).to_contain_text("good luck")
