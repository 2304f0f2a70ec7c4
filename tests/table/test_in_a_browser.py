"""The web table in a real Chromium."""

import os
import re
import shutil
from contextlib import ExitStack, contextmanager

import pytest
from helpers.proxy import Proxy
from helpers.server import Client, Server
from playwright.sync_api import expect, sync_playwright

import spadeslib as sp

CHROMIUM = shutil.which("chromium")
if not (CHROMIUM or os.environ.get("SPADESLIB_REQUIRE_BROWSER")):
    pytest.skip("chromium is not on PATH", allow_module_level=True)

pytestmark = pytest.mark.slow

QUIET = ["background-networking", "component-update", "sync", "quic"]
PLAYABLE = "#hand .card[aria-disabled=false]"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        flags = ["--no-first-run", "--no-proxy-server", *(f"--disable-{name}" for name in QUIET)]
        yield playwright.chromium.launch(executable_path=CHROMIUM or "chromium", args=flags)


@pytest.fixture
def new_page(browser):
    """Each page is another person's browser. None may log an error from the game's scripts."""
    errors = []

    def open_page(url, width=1000, height=700, motion="reduce", **options):
        viewport = {"width": width, "height": height}
        context = browser.new_context(viewport=viewport, reduced_motion=motion, **options)
        context.on("weberror", lambda error: errors.append(error.error))
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert errors == []


def screenshot(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png")


def control(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def click(page, name):
    control(page, name).click()


def game_until(condition, rules="standard"):
    """Seat 0 bids double nil if it may. All else is the first legal action, or a bid of 3."""
    game = sp.advance(sp.new_game(rules, seed=7, dealer=sp.new_game(rules).rules.seats - 1))
    while not condition(game):
        legal = sp.legal_actions(game)
        liked = [action for action in ["double nil"] * (game.turn == 0) + ["3"] if action in legal]
        game = sp.advance(sp.apply(game, (liked or legal)[0]))
    return game


def saved_page(new_page, server, token="Ann", **options):
    kept = {"origin": server.url, "localStorage": [{"name": "token saved", "value": token}]}
    return new_page(f"{server.url}/t/saved", storage_state={"origins": [kept]}, **options)


def sit(page, seat, name):
    page.locator("#name").fill(name)
    page.locator(f"#seat-{seat}").get_by_role("button", name="Sit here").click()
    expect(page.locator(".seat.bottom b")).to_have_text(name)


def hand(page):
    return page.locator("#hand .card").evaluate_all("cards => cards.map(card => card.dataset.key)")


def play_by_keyboard(page):
    expect(page.locator("#status")).to_contain_text("Your turn to play")
    card = page.locator(PLAYABLE).first.get_attribute("data-key")
    page.keyboard.press("ArrowRight")
    expect(page.locator(f"#hand [data-key='{card}']")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(f"#hand [data-key='{card}']:not([aria-disabled=true])")).to_have_count(0)


def test_practice_with_double_nil_and_its_exchange_on_a_phone(new_page, tmp_path):
    game = sp.deal(sp.new_game(seed=7, dealer=0))
    for _ in range(3):
        game = sp.bid(game, 3)
    names = ["Ann", None, None, None]
    with Server(tmp_path).save(game, names, is_practice=True, is_quick=True) as server:
        page = saved_page(new_page, server, width=375, height=667, motion="no-preference")
        expect(page.locator("#seat-0")).to_contain_text("dealer")
        expect(page.locator("#status")).to_contain_text("Your turn to bid")
        expect(page.locator("#hand .back")).to_have_count(13)
        click(page, "Double Nil")

        expect(page.locator("#status")).to_contain_text("Your turn to pass")
        click(page, "Hint")
        expect(page.locator("#hand .hinted")).to_have_count(3)
        expect(page.locator("#status")).to_have_text(re.compile(r"Hint: pass \S+, \S+, \S+"))
        for card in page.locator(PLAYABLE).all()[:4]:
            card.click(position={"x": 8, "y": 30})
        expect(page.locator("#moves")).to_contain_text("1 too many")
        page.locator(PLAYABLE).first.click(position={"x": 8, "y": 30})
        click(page, "Pass 3 to your partner")
        expect(page.locator("#status")).to_contain_text("You got")
        expect(page.locator("#hand .received")).to_have_count(3)
        assert page.evaluate("document.documentElement.scrollWidth") == 375

        for left in range(13, 10, -1):
            expect(page.locator("#hand .card")).to_have_count(left)
            expect(page.locator("#status")).to_contain_text("Your turn to play")
            play_by_keyboard(page)


def test_see_cards_shows_every_hand(new_page, tmp_path):
    with Server(tmp_path) as server:
        page = new_page(server.url)
        click(page, "See cards")
        expect(page.locator(".card:not(.back)")).to_have_count(52)
        expect(control(page, "3")).to_be_visible()
        expect(page.locator("#moves")).not_to_contain_text(re.compile("Look|Double"))
        click(page, "Hide cards")
        expect(page.locator(".card.back")).to_have_count(39)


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
        expect(guest.locator("#seat-2")).to_contain_text("partner of <i>North</i>")
        guest.locator("#seat-2 button").click()
        expect(guest.locator("#notice")).to_contain_text("your name")
        second_tab = guest.context.new_page()
        second_tab.goto(guest.url)
        expect(second_tab.locator("#guest")).to_be_visible()
        sit(guest, 2, "South")
        expect(second_tab.locator(".seat.bottom b")).to_have_text("South")
        second_tab.close()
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
        expect(host.locator("#status")).to_have_text("South to play.")
        host.locator("#hand .card").last.click(force=True)
        expect(host.locator("#notice")).to_contain_text(re.compile(r"\bSouth's turn\b"))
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


def test_a_latecomer_takes_a_robots_seat_and_both_play_again(new_page, tmp_path):
    game = game_until(lambda game: game.turn == 0, "short")
    with Server(tmp_path).save(game, ["Ann", None, None, None]) as server:
        ann, bo = saved_page(new_page, server), saved_page(new_page, server, token="")
        expect(bo.get_by_text("You are watching.")).to_be_visible()
        assert hand(bo) == []
        sit(bo, 1, "Bo")
        expect(bo.get_by_text("the next deal, since these cards were dealt")).to_be_visible()
        assert hand(bo) == []
        bo.get_by_label("Message").fill("hello")
        bo.keyboard.press("Enter")
        expect(ann.locator("#remark")).to_have_text("Bo: hello")

        expect(control(bo, "Concede")).to_have_count(0)
        click(ann, "Concede")
        expect(ann.locator("#status")).to_have_text(
            "Ann & Robot North conceded and Robot West & Robot East won."
        )
        expect(ann.locator("#notes p")).to_have_text([re.compile("0$"), re.compile("winner$")])
        click(ann, "Play again")
        for page, name in ((ann, "Ann"), (bo, "Bo")):
            expect(page.locator("#status")).to_contain_text("A new game.")
            expect(page.locator(".seat.bottom b")).to_have_text(name)
            expect(page.locator("#hand .card")).to_have_count(13)
            expect(page.locator("#chat")).to_have_text("Bo: hello")
            expect(page.locator("#title")).to_contain_text("to 250")
            expect(page.locator("#last-game")).to_contain_text("conceded and Robot West")
            expect(page.locator("#notes")).to_contain_text("Robot West & Robot East won.")
            expect(page.get_by_label("Invitation link")).to_have_value(f"{server.url}/t/saved")
        assert set(hand(bo)) != set(map(str, game.hands[1]))


def test_a_double_click_bids_nothing_and_chat_loses_no_click(new_page, tmp_path):
    game = game_until(lambda game: game.turn == 0)
    with Server(tmp_path).save(game, ["Ann", "Bo", None, None]) as server:
        page = saved_page(new_page, server)
        control(page, "Look at my cards").hover()
        page.mouse.down()
        page.mouse.up()
        control(page, "10").hover()
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)

        control(page, "4").hover()
        page.mouse.down()
        with Client(server, {"id": "saved"}, "Bo") as bo:
            bo.send(type="chat", text="hurry")
            expect(page.locator("#remark")).to_have_text("Bo: hurry")
        expect(control(page, "4")).to_be_focused()
        page.mouse.up()
        expect(page.locator("#seat-0")).to_contain_text("Bid 4")


def test_look_and_double_nil_keep_their_places_when_the_turn_comes(new_page, tmp_path):
    game = game_until(lambda game: game.bids[0])
    with Server(tmp_path).save(game, [None, "Bo", "Ann", None]) as server:
        page = saved_page(new_page, server)
        controls = [control(page, "Look at my cards"), control(page, "Double Nil")]
        places = [each.bounding_box() for each in controls]
        controls[1].hover()
        page.mouse.down()
        with Client(server, {"id": "saved"}, "Bo") as bo:
            bo.move()
            bo.move()
        expect(page.locator("#status")).to_have_text("Your turn to bid.")
        assert [each.bounding_box() for each in controls] == places
        page.mouse.up()
        controls[0].click()
        expect(control(page, "3")).to_be_enabled()


def test_a_double_click_makes_one_table_and_starts_it_once(new_page, tmp_path):
    with Server(tmp_path) as server:
        page = new_page(server.url)
        page.get_by_label("Your name").first.fill("Ann")
        page.get_by_label("Rules").select_option("suicide")
        expect(page.locator("#live output")).to_contain_text("must bid nil")
        expect(page.get_by_label("Mode").locator("option")).to_have_text(["Partnership"])
        control(page, "Create table").dblclick()
        control(page, "Start game").dblclick()
        expect(page.locator("#status")).to_have_text("Your turn to bid.")
        expect(page.locator("#notice")).to_be_empty()
        page.goto(server.url)
        expect(page.locator("#games li")).to_have_count(1)
        page.route("**/api/lobby", lambda route: route.abort())
        page.reload()
        expect(page.locator("#tables")).to_contain_text("The lobby cannot be loaded")


def test_a_tap_raises_a_card_and_reduced_motion_shows_the_whole_trick(new_page, tmp_path):
    def must_follow(game):
        return len(game.trick) == 3 and len(sp.legal_plays(game)) < len(game.hands[game.turn])

    game = game_until(must_follow, "short")
    names = ["Ann" if seat == game.turn else f"Player {seat}" for seat in range(4)]
    with Server(tmp_path).save(game, names) as server:
        page = saved_page(new_page, server, width=360, height=640, has_touch=True)
        page.locator("#hand .dimmed").first.press("Enter")
        expect(page.locator("#notice")).to_contain_text(f"{game.rules.suit_of(game.trick[0])} were")
        page.evaluate("""() => {
            const trick = document.getElementById("trick");
            window.changes = [];
            const note = () => changes.push([trick.children.length, performance.now()]);
            new MutationObserver(note).observe(trick, { childList: true });
        }""")
        card = page.locator(PLAYABLE).first
        card.tap(position={"x": 8, "y": 30})
        expect(card).to_have_attribute("aria-pressed", "true")
        expect(page.locator("#trick .card")).to_have_count(3)
        card.tap(position={"x": 8, "y": 30})
        expect(page.locator("#trick .card")).to_have_count(0)
        (shown, start), (_, end) = page.evaluate("changes")
        assert shown == 4
        assert end - start > 1000
        control(page, "Last trick").press("Enter")
        expect(page.locator("#last-trick .card")).to_have_count(4)


def test_the_pad_and_the_result_give_each_item(new_page, tmp_path):
    rules = sp.Rules(bag_limit=2, target=5000)
    game = game_until(
        lambda game: len(game.sheet.rows) == 8 and sum(map(len, game.hands)) == 1, rules
    )
    names = ["Ann", "Bo", "Cy", "Di"]
    with Server(tmp_path).save(game, names) as server:
        page = saved_page(new_page, server, token=names[game.turn])
        page.locator(PLAYABLE).click()
        game = sp.advance(sp.play(game, sp.legal_plays(game)[0]))
        expect(page.locator("#pad tbody tr")).to_have_count(9)
        for row, line in zip(game.sheet.rows, page.locator("#pad tbody tr").all(), strict=True):
            expect(line.locator("td").first).to_contain_text(
                "Nil −200" if row.tricks_won[0] else "Nil +200"
            )
            for side, cell in zip(row.sides, line.locator("td").all(), strict=True):
                points = [text.split()[-1] for text in cell.locator(".item").all_text_contents()]
                assert sum(int(text.replace("−", "-")) for text in points) == side.total
        for item in ("Contract +", "Set −", "Bags +", "Bag penalty −100"):
            expect(page.locator("#pad")).to_contain_text(item)
        assert page.locator("#pad").evaluate("pad => pad.scrollTop") > 0
        expect(page.locator("#pad thead th").last).to_be_in_viewport()
        expect(page.locator("#notes p")).to_contain_text(["Ann & Cy", "Bo & Di"])


def test_a_two_handed_draw(new_page, tmp_path):
    with Server(tmp_path) as server:
        page = new_page(server.url, 390, 664)
        page.get_by_label("Game").select_option("two_handed")
        click(page, "Start")
        shown = []
        for held in range(13):
            expect(page.locator("#hand .card")).to_have_count(held)
            card = page.locator("#moves .card:not(.back)").get_attribute("data-key")
            click(page, "Keep" if held % 2 else "Discard")
            expect(page.locator("#hand .card")).to_have_count(held + 1)
            assert (card in hand(page)) == bool(held % 2)
            shown.append(page.locator("#discard .card").get_attribute("data-key"))
            assert (shown[-1] == card) != bool(held % 2)
            if held == 5:
                screenshot(page, "discard")
        assert len({*shown, *hand(page)}) == 26
        page.reload()
        expect(page.locator("#discard .card")).to_have_attribute("data-key", shown[-1])
        click(page, "3")
        play_by_keyboard(page)


LAYOUT_FAULTS = """() => {
    const parts = [...document.querySelectorAll(`#totals, #tools, .plate, .seat button, #status,
        #notes, #trick .card, #ask :is(button, .card, p), #hand .card, #remark`)]
        .filter((part) => part.checkVisibility({ visibilityProperty: true }));
    const group = (part) => part.closest("#hand, #trick, #discard") ?? part;
    const name = (part) => part.id || part.textContent;
    return parts.flatMap((part) => {
        const a = part.getBoundingClientRect();
        const covers = (b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
            && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
        const others = parts.filter((other) => group(other) !== group(part));
        const other = others.find((other) => covers(other.getBoundingClientRect()));
        if (other) return `${name(part)} overlaps ${name(other)}`;
        if (part.id === "notes" && part.scrollHeight > part.clientHeight + 1) return "notes cut";
        const isOut = a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight;
        return isOut ? `${name(part)} is out of view` : [];
    });
}"""
PHONES = (360, 640), (390, 664), (844, 390), (375, 553), (320, 568), (667, 331)
SIZES = *PHONES, (1366, 768), (1280, 600), (1280, 610), (1366, 657), (1440, 800), (800, 700)
MOMENTS = {
    "draw": ("two_handed", lambda game: game.sheet.rows and len(game.hands[0]) == 12),
    "bidding": ("standard", lambda game: game.sheet.rows and not game.face_down[1]),
    "seventeen cards": ("cutthroat", lambda game: game.sheet.rows),
    "four results": ("individual", lambda game: game.sheet.rows),
    "exchange": ("standard", lambda game: game.phase == "exchanging"),
    "play": ("standard", lambda game: game.tricks and len(game.trick) == 3),
    "end": (sp.PRESETS["individual"].replace(max_hands=1), lambda game: game.is_over),
    "end, to a watcher": (sp.PRESETS["short"].replace(max_hands=1), lambda game: game.is_over),
}


def layout_faults(page, sizes, name):
    """What is covered, cut or out of view, for each size that has any."""
    faults = {}
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        screenshot(page, f"{name} {width}x{height}")
        faults[width, height] = page.evaluate(LAYOUT_FAULTS)
    return {size: found for size, found in faults.items() if found}


@pytest.mark.parametrize("moment", MOMENTS)
def test_on_a_phone_and_a_laptop_all_is_in_view_and_nothing_is_covered(new_page, tmp_path, moment):
    rules, condition = MOMENTS[moment]
    game = game_until(condition, rules)
    names = [f"A rather long name {seat}" for seat in range(game.rules.seats)]
    token = "" if "watcher" in moment else names[game.turn or 0]
    with Server(tmp_path).save(game, names) as server, ExitStack() as people:
        for name in names:
            person = people.enter_context(Client(server, {"id": "saved"}, name))
        person.send(type="chat", text="a long remark " * 10)
        page = saved_page(new_page, server, token=token)
        expect(page.locator("#remark")).to_contain_text("a long remark")
        if moment == "play":
            click(page, "Last trick")
        assert layout_faults(page, SIZES, moment) == {}


def test_a_game_behind_a_tls_proxy_survives_a_dropped_connection(new_page, tmp_path):
    with Proxy(tmp_path) as proxy, Server(tmp_path, flags=["--public-url", proxy.url]) as server:
        proxy.target = server.port
        page = new_page(proxy.url, ignore_https_errors=True)
        page.get_by_label("Your name").first.fill("Ann")
        page.get_by_label("Rules").select_option("short")
        click(page, "Create table")
        expect(page.get_by_label("Invitation link")).to_have_value(re.compile(f"^{proxy.url}/t/"))
        click(page, "Start game")
        expect(page.locator("#status")).to_have_text("Your turn to bid.")
        cards = hand(page)

        proxy.cut()
        expect(page.locator("#notice")).to_have_text("Reconnecting…")
        proxy.target = server.port
        expect(page.locator("#notice")).to_be_empty()
        click(page, "3")
        expect(page.locator("#seat-0")).to_contain_text("Bid 3")
        assert hand(page) == cards


@contextmanager
def behind_a_proxy(new_page, folder, rules, **options):
    """Ann's page on her first turn, and the proxy between it and the server."""
    game = game_until(lambda game: game.turn == 0, rules)
    with Proxy(folder) as proxy:
        server = Server(folder, flags=["--public-url", proxy.url])
        with server.save(game, ["Ann", "Bo", None, None]):
            proxy.target = server.port
            yield saved_page(new_page, proxy, ignore_https_errors=True, **options), proxy


def test_a_stalled_line_is_seen_from_the_chat_and_no_text_is_lost(new_page, tmp_path):
    with behind_a_proxy(new_page, tmp_path, "short", width=375, height=553) as (page, proxy):
        expect(page.locator("#status")).to_have_text("Your turn to bid.")
        proxy.stall()
        page.get_by_label("Message").fill("anyone there?")
        page.keyboard.press("Enter")
        expect(page.locator("#chat li")).to_have_text(["anyone there? (not delivered yet)"])
        expect(page.locator("#notice")).to_have_text("Reconnecting…", timeout=12_000)
        expect(page.locator("#notice")).to_be_in_viewport(ratio=1)
        screenshot(page, "stalled")
        expect(page.locator("#status")).to_be_hidden()
        click(page, "3")
        page.locator("#hand .card").last.click(force=True)
        page.wait_for_timeout(4500)  # An ordinary notice would have passed.
        assert page.locator("#notice").text_content() == "Reconnecting…"
        page.get_by_label("Message").press("Enter")

        proxy.stall(False)
        expect(page.locator("#status")).to_be_visible()
        click(page, "4")
        expect(page.locator("#seat-0")).to_contain_text("Bid 4")
        expect(page.locator("#chat li")).to_have_text(["Ann: anyone there?"])


def test_lines_typed_on_a_slow_line_arrive_whole_in_order_and_once(new_page, tmp_path):
    england = "\U0001f3f4\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f"
    lines = ["\U0001fa77", f"go {england}", "می\u200cخواهم", "again", "again"]
    with behind_a_proxy(new_page, tmp_path, "tournament") as (page, proxy):
        expect(page.locator("#pad tfoot small")).to_have_text(["0 sets", "0 sets"])
        proxy.stall()
        for line in ("\u200b ", *lines):
            page.get_by_label("Message").fill(line)
            page.keyboard.press("Enter")
            page.keyboard.press("Enter")
        expect(page.locator("#chat .unsent")).to_have_count(len(lines))
        proxy.stall(False)
        expect(page.locator("#chat .unsent")).to_have_count(0)
        assert page.locator("#chat li").all_text_contents() == [f"Ann: {line}" for line in lines]


def test_a_line_that_was_not_delivered_outlasts_a_reload_and_another_tabs_line(new_page, tmp_path):
    game = game_until(lambda game: game.turn == 0, "short")
    with Server(tmp_path).save(game, ["Ann", None, None, None]) as server:
        page, is_stalled = saved_page(new_page, server), [True]

        def lose_the_chat(route):
            line = route.connect_to_server()
            route.on_message(lambda text: (is_stalled and '"chat"' in text) or line.send(text))

        page.route_web_socket("**/ws/*", lose_the_chat)
        page.reload()
        page.get_by_label("Message").fill("first")
        page.keyboard.press("Enter")
        with Client(server, {"id": "saved"}, "Ann") as other_tab:
            other_tab.send(type="chat", text="second", remarks=10**7)
            lines = page.locator("#chat li")
            expect(lines).to_have_text(["Ann: second", "first (not delivered yet)"])
            is_stalled.clear()
            page.reload()
            expect(lines).to_have_text(["Ann: second", "Ann: first"])


def test_a_seat_that_is_taken_as_the_line_drops_is_not_lost(new_page, tmp_path):
    game = game_until(lambda game: game.turn == 0, "short")
    with Server(tmp_path).save(game, ["Ann", None, None, None]) as server:
        page, is_stalled = new_page(server.url), []

        def lose_the_answers(route):
            line = route.connect_to_server()
            route.on_message(
                lambda text: (line.send(text), '"sit"' in text and is_stalled.append(route))
            )
            line.on_message(lambda text: route in is_stalled or route.send(text))

        page.route_web_socket("**/ws/*", lose_the_answers)
        page.goto(f"{server.url}/t/saved")
        page.locator("#name").fill("Bo")
        page.locator("#seat-1").get_by_role("button", name="Sit here").click()
        expect(page.locator(".seat.bottom b")).to_have_text("Bo")
        assert len(is_stalled) == 1


def test_a_partner_is_asked_to_agree_to_concede(new_page, tmp_path):
    game = game_until(lambda game: game.turn == 0, "short")
    with Server(tmp_path).save(game, ["Ann", None, "Cy", None]) as server:
        ann, cy = saved_page(new_page, server), saved_page(new_page, server, token="Cy")
        click(cy, "Concede")
        expect(ann.locator("#seat-2")).to_contain_text("would concede")
        expect(ann.locator("#status")).to_contain_text("Your partner would concede.")
        click(cy, "Play on")
        expect(ann.locator("#seat-2")).not_to_contain_text("would concede")
        click(cy, "Concede")
        expect(ann.locator("#seat-2")).to_contain_text("would concede")
        click(ann, "Concede")
        expect(cy.locator("#status")).to_contain_text("Ann & Cy conceded")


def test_a_lead_that_is_clicked_while_the_trick_is_gathered_gets_no_false_rule(new_page, tmp_path):
    def is_last_and_wins(game):
        card = len(game.trick) == 3 and sp.legal_plays(game)[0]
        is_bound = card and len(sp.legal_plays(game)) < len(game.hands[game.turn])
        return is_bound and sp.play(game, card).turn == game.turn

    game, names = game_until(is_last_and_wins, "short"), ["Ann", "Bo", "Cy", "Di"]
    card = sp.legal_plays(game)[0]
    lead = next(c for c in sp.legal_plays(sp.play(game, card)) if c not in sp.legal_plays(game))
    with Server(tmp_path).save(game, names) as server:
        page = saved_page(new_page, server, token=names[game.turn])
        page.locator(f"#hand [data-key='{card}']").dispatch_event("click")
        page.locator("#trick .card").nth(3).wait_for(state="attached")
        page.locator(f"#hand [data-key='{lead}']").dispatch_event("click")
        assert page.locator("#notice").text_content() == ""
        expect(page.locator("#trick .card")).to_have_count(0)
        assert page.locator("#notice").text_content() == ""
        assert str(lead) in hand(page)


def test_a_result_says_why_and_keeps_its_names(new_page, tmp_path):
    game = sp.play_out(sp.new_game("tournament", seed=3), "random", seed=1)
    assert (game.ending, game.winning_side) == ("sets", 1)
    result = "Robot West & Robot East won, as Ann & Robot North reached 2 sets."
    with Server(tmp_path).save(game, ["Ann", None, None, None]) as server:
        ann, bo = saved_page(new_page, server), saved_page(new_page, server, token="")
        expect(bo.locator("#rules")).to_contain_text("A side that is set 2 times is out.")
        sit(bo, 1, "Bo")
        expect(ann.locator("#seat-1 b")).to_have_text("Bo")
        for page in (ann, bo):
            expect(page.locator("#status")).to_have_text(result)
            expect(page.locator("#totals")).not_to_contain_text("Bo")
        ann.goto(server.url)
        expect(ann.locator("#games li")).to_contain_text(result)


def test_a_claim_ends_the_hand_and_the_winning_card_is_marked(new_page, tmp_path):
    def may_claim(game):
        return (
            game.phase == "playing"
            and len(game.tricks) < 12
            and sp.can_claim(sp.view(game, game.turn))
        )

    game = game_until(may_claim, sp.PRESETS["short"].replace(target=5000))
    names = ["Ann", "Bo", "Cy", "Di"]
    name, left, after = names[game.turn], len(game.hands[game.turn]), sp.advance(sp.claim(game))
    with Server(tmp_path).save(game, names) as server:
        page = saved_page(new_page, server, token=name)
        other = saved_page(new_page, server, token=names[game.turn - 1])
        expect(other.locator("#status")).to_have_text(f"{name} to play.")
        expect(control(other, "Claim the rest")).to_have_count(0)
        expect(page.locator("#moves")).to_contain_text("bags")
        expect(page.locator("#rules")).to_contain_text(
            re.compile("are broken.*may claim", re.DOTALL)
        )
        click(page, "Claim the rest")
        expect(other.locator("#notice")).to_have_text(f"{name} claimed the last {left} tricks.")
        server.kill()
        server.start()
        page.reload()
        points = [str(each.points).replace("-", "−") for each in after.sheet.standings]
        expect(page.locator("#pad tfoot b")).to_have_text(points)

    game = game_until(lambda game: len(game.trick) == 3 and game.winning_seat != game.leader)
    best = game.trick[(game.winning_seat - game.leader) % 4]
    (tmp_path := tmp_path / "again").mkdir()
    with Server(tmp_path).save(game, names) as server:
        page = saved_page(new_page, server)
        expect(page.locator("#trick .winning")).to_have_attribute("data-key", str(best))


def test_a_greyed_bid_says_why_and_the_message_goes_when_the_turn_comes(new_page, tmp_path):
    game = sp.deal(sp.new_game(sp.PRESETS["short"].replace(bidding="whiz"), seed=7, dealer=2))
    with Server(tmp_path).save(game, ["Ann", "Bo", "Cy", "Di"]) as server:
        page = saved_page(new_page, server)
        expect(control(page, "Concede")).to_be_visible()
        control(page, "13").click(force=True)
        expect(page.locator("#notice")).to_have_text("It is Di's turn")
        with Client(server, {"id": "saved"}, "Di") as di:
            di.move()
        expect(page.locator("#status")).to_have_text("Your turn to bid.")
        assert page.locator("#notice").text_content() == ""
        control(page, "13").click(force=True)
        expect(page.locator("#notice")).to_contain_text("13 with whiz bidding; they may bid")


def test_a_message_given_while_a_trick_is_gathered_goes_when_the_turn_comes(new_page, tmp_path):
    def is_last_to_lose(game):
        played = len(game.trick) == 3 and sp.apply(game, sp.legal_actions(game)[0])
        return played and played.turn != game.turn

    game, names = game_until(is_last_to_lose, "short"), ["Ann", "Bo", "Cy", "Di"]
    card = sp.legal_actions(game)[0]
    with Server(tmp_path).save(game, names) as server:
        page = saved_page(new_page, server, token=names[sp.apply(game, card).turn])
        expect(page.locator("#trick .card")).to_have_count(3)
        with Client(server, {"id": "saved"}, names[game.turn]) as last:
            last.send(type="move", move=str(card), moves=0)
            page.locator("#trick .card").nth(3).wait_for(state="attached")
            page.locator("#hand .card").last.dispatch_event("click")
            assert "turn" not in page.locator("#notice").text_content()
            expect(page.locator("#status")).to_have_text("Your turn to play.")
            assert page.locator("#notice").text_content() == ""


@pytest.mark.parametrize("size", [(390, 664), (667, 331), (1280, 720)])
def test_steady_taps_on_keep_all_count_and_one_too_many_is_no_bid(new_page, tmp_path, size):
    game = sp.deal(sp.new_game("two_handed", seed=7, dealer=1))
    with Server(tmp_path).save(game, ["Ann", None], is_practice=True) as server:
        page = saved_page(new_page, server, width=size[0], height=size[1], has_touch=True)
        for held in range(1, 14):
            expect(control(page, "Keep")).to_be_enabled()
            box = control(page, "Keep").bounding_box()
            page.wait_for_timeout(250)
            control(page, "Keep").tap()
            expect(page.locator("#hand .card")).to_have_count(held)
        expect(page.locator("#status")).to_have_text("Your turn to bid.")
        screenshot(page, f"after the draw {size[0]}x{size[1]}")
        for button in page.locator("#moves button").all():
            other = button.bounding_box()
            assert other["y"] + other["height"] <= box["y"]


@pytest.mark.parametrize("moment", ["bidding", "play"])
def test_with_see_cards_on_a_small_screen_no_note_is_cut(new_page, tmp_path, moment):
    game = game_until(lambda game: MOMENTS[moment][1](game) and game.turn == 0)
    names = ["Ann", None, None, None]
    with Server(tmp_path).save(game, names, is_practice=True, shows_cards=True) as server:
        page = saved_page(new_page, server)
        expect(page.locator("#status")).to_contain_text("Your turn")
        if moment == "play":
            click(page, "Last trick")
        assert layout_faults(page, PHONES, f"see cards, {moment}") == {}


def test_the_welcome_page_tells_games_apart_and_a_lost_table_leads_home(new_page, tmp_path):
    with Server(tmp_path) as server:
        page = new_page(f"{server.url}/t/expired", 1280, 600)
        expect(page.locator("#gone")).to_contain_text("It may have expired.")
        page.get_by_role("link", name="Back to the start").click()
        for level in ("Beginner", "Casual", "Strong"):
            page.get_by_label("Game", exact=False).first.select_option("cutthroat")
            page.get_by_label("Robots").select_option(label=level)
            click(page, "Start")
            expect(control(page, "Hint")).to_be_visible()
            expect(control(page, "Concede")).to_have_count(0)
            expect(page.locator("#title")).to_contain_text(f"{level} robots")
            page.get_by_label("Home").click()
            page.reload()
            expect(page.get_by_label("Robots").locator(":checked")).to_have_text(level)
            expect(page.get_by_label("Game", exact=False).first).to_have_value("cutthroat")
        expect(page.locator("#games li")).to_contain_text(["in play, 0 to 0", "Casual", "Beginner"])
        expect(control(page, "Start")).to_be_in_viewport(ratio=1)


def test_a_watcher_is_told_why(new_page, tmp_path):
    game = game_until(lambda game: game.turn == 0, "two_handed")
    with Server(tmp_path, pause=600, patience_seconds=0.1).save(game, ["Bo", "Ann"]) as server:
        with Client(server, {"id": "saved"}, "Bo") as bo, Client(server, {"id": "saved"}) as late:
            if not bo.scene["seats"][1]["may_replace"]:
                bo.until(lambda scene: scene["seats"][1]["may_replace"])
            bo.send(type="replace", seat=1)
            late.until(lambda scene: scene["seats"][1]["may_sit"])
            late.send(type="sit", seat=1, name="Bo")
            late.next("seated")
        expect(saved_page(new_page, server).locator("#guest p")).to_have_text(
            "Your seat went to Bo 2. Every seat is taken. You are watching."
        )
