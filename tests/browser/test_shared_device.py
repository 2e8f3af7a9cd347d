"""Taking turns on one device, and a player's own devices, badge and controls, in Chromium."""

from datetime import datetime, timedelta

from playwright.sync_api import expect

from testbed.chromium import link
from testbed.commands import wait_until
from tests.browser.console_driver import api
from tests.browser.game_page import wait_for_play
from tests.browser.menu_driver import check_screen, enter, heading, press, row
from tests.browser.player_driver import (
    LONG,
    all_stored,
    at_home,
    give,
    here,
    name_field,
    new_tab,
    seat_code,
    you_are,
)

TURN = "Someone else's turn"
DAS = "Repeat delay (DAS), exactly"
DEFAULT_DAS = 167


def take_turn(page, name):
    """As one who is new to the device, and stays on the first screen."""
    press(page, TURN)
    name_field(page).fill(name)
    press(page, "Rankings")
    press(page, "Back")


def set_das(page, milliseconds):
    press(page, "Settings")
    page.get_by_label(DAS).fill(str(milliseconds))
    page.keyboard.press("Tab")
    press(page, "Close")


def check_das(page, milliseconds):
    press(page, "Settings")
    expect(page.get_by_label(DAS)).to_have_value(str(milliseconds))
    press(page, "Close")


def test_a_turn_ends_with_leaving_the_room_and_asks_first_in_a_match(server, pages, guest):
    page = enter(pages, server, LONG, "club", "phone")
    rival = guest(server, "Rival", "club")
    page.get_by_label("Message", exact=True).fill("my secret")
    check_screen(page, TURN)
    press(page, TURN)
    check_screen(page, "Who is playing?", LONG)
    assert here(server) == ["Rival"]
    page.reload()
    give(page, "Ben")
    expect(row(page, "Ben")).to_contain_text("you")
    expect(page.get_by_label("Message", exact=True)).to_have_value("")

    rival.send("ready")
    press(page, "Ready")
    wait_for_play(page)
    press(page, "Menu")
    check_screen(page, TURN)
    press(page, TURN)
    check_screen(page, "will be out of it")
    press(page, "Leave")
    rival.wait_for("end")
    check_screen(page, "Ben", LONG)
    press(page, LONG)
    check_screen(page, TURN)
    expect(you_are(page, LONG)).to_be_visible()

    page.evaluate("localStorage.clear()")
    tab = new_tab(page, link(server, "/?room=club"))
    press(tab, "Ben")
    expect(row(tab, "Ben")).to_contain_text("you")


def test_a_tournaments_set_is_not_left_for_a_link_or_a_turn_without_asking(server, pages, guest):
    api(server, "POST", "tournaments", {"name": "Cup", "first_to": 2, "no_show_seconds": 600})
    first, rival = enter(pages, server, "Ada", "Cup", "phone"), guest(server, "Rival", "Cup")
    api(server, "POST", "tournaments/Cup/start")
    rival.wait_for("room", lambda room: room["name"] != "Cup")
    rival.send("leave")
    check_screen(first, "unless they come")
    second = new_tab(first, link(server, "/?solo=1"))
    check_screen(second, "You are still playing here", "unless they come")
    press(second, TURN)
    check_screen(second, "will lose the set")


def test_a_ban_does_not_keep_the_other_children_off_a_tablet(server, pages):
    page = at_home(pages, server, "Ada")
    take_turn(page, "Cy")
    api(server, "POST", "bans", {"player": "Cy"})
    check_screen(page, "has banned you")
    press(page, TURN)
    press(page, "Cy")
    check_screen(page, "has banned you")
    press(page, TURN)
    press(page, "Ada")
    press(page, "Play alone")
    press(page, "Play")
    wait_for_play(page)


def test_a_device_is_added_by_its_qr_code_and_removed_with_its_memory(server, pages):
    laptop = at_home(pages, server, LONG)
    you_are(laptop, LONG).click()
    check_screen(laptop, "This device", "Linux computer (Chrome)")
    with laptop.expect_response("**/device/code-link") as answer:
        press(laptop, "Add a device")
    check_screen(laptop, "Scan this", "club.test")
    scanned = answer.value.json()["link"]
    assert scanned == link(server, f"/#code={laptop.locator('.secret').inner_text()}")

    phone = pages.open(scanned, "phone")
    you_are(phone, LONG).click()
    expect(heading(laptop, "Playing somewhere else")).to_be_visible()
    check_screen(phone, "Last used")
    press(phone, "Remove Linux computer (Chrome)")
    check_screen(phone, "you will need a code")
    press(phone, "Remove")
    expect(phone.get_by_text("Last used")).to_have_count(0)
    press(laptop, "Play here")
    check_screen(laptop, "no longer on this device")

    press(phone, "Take me off this device")
    check_screen(phone, "Your scores stay.")
    press(phone, "Remove")
    for page in (laptop, phone):
        expect(name_field(page)).to_have_value("")
        assert LONG not in all_stored(page) + page.content()
    wait_until(lambda: here(server) == [], lambda: here(server))


def test_a_server_on_no_network_shows_a_code_but_no_link_to_itself(server, pages):
    page = pages.open(f"http://{server.address}/?name=Ada", "phone")
    you_are(page, "Ada").click()
    with page.expect_response("**/device/code-link"):
        press(page, "Add a device")
    check_screen(page, "type this code in place of your name")
    page.clock.set_system_time(datetime.now() + timedelta(hours=1))
    press(page, "Get a new code")
    expect(page.locator(".secret")).to_be_visible()
    expect(page.get_by_role("img")).to_have_count(0)


def test_a_forgotten_child_is_not_brought_back_by_the_tablet(server, pages):
    page = at_home(pages, server, "Ada")
    take_turn(page, "Ben")
    page.goto("about:blank")
    api(server, "DELETE", "players/Ben")
    page.goto(link(server))
    check_screen(page, "Who is playing?", "Ada")
    assert "Ben" not in all_stored(page) + page.content()


def test_a_chosen_badge_is_on_every_screen(server, pages, guest):
    def picture(holder):
        return holder.locator("canvas.badge").first.evaluate(
            """(canvas) => [[0.5, 0.6], [0.3, 0.4], [0.5, 0.4]].map(([x, y]) => {
              const at = [(x + 0.02) * canvas.width, y * canvas.height].map(Math.floor);
              const [red, green, , alpha] = canvas.getContext("2d").getImageData(...at, 1, 1).data;
              return alpha > 200 && red > 2 * green;
            })"""
        )

    def wait_for_red_t(holder):
        wait_until(lambda: picture(holder) == [True, False, True], lambda: picture(holder))

    rival = guest(server, "Rival", "club")
    page = enter(pages, server, "Ada", "club", "phone")
    screen = pages.open(link(server, "/watch/club"))
    assert picture(row(screen, "Ada")) != [True, False, True]
    press(page, "Edit Ada")
    for piece in "IOSZJLIOSZJLT":  # More than the server takes in ten seconds.
        page.get_by_label(f"The shape of the {piece} piece").check()
    page.get_by_label("The colour of the Z piece").check()
    press(page, "Close")
    wait_for_red_t(row(page, "Ada"))
    wait_for_red_t(row(screen, "Ada"))

    rival.send("ready")
    press(page, "Ready")
    wait_for_red_t(screen.locator(".plate", has_text="Ada"))
    wait_for_play(page)
    rival.close()
    for each in (page, screen):
        wait_for_red_t(each.get_by_role("list", name="Podium").locator("li", has_text="Ada"))
    check_screen(page, TURN)
    api(server, "POST", "tournaments", {"name": "Cup"})
    page.goto(link(server, "/?room=Cup"))
    screen.goto(link(server, "/watch/Cup"))
    wait_for_red_t(row(screen, "Ada"))
    press(page, TURN)
    wait_for_red_t(page.get_by_role("button", name="Ada"))


def test_controls_follow_a_player_and_reach_no_other(server, pages):
    tablet = pages.open(link(server))
    set_das(tablet, 150)
    name_field(tablet).fill("Ada")
    press(tablet, "Rankings")
    press(tablet, "Back")
    check_das(tablet, 150)
    set_das(tablet, 100)
    press(tablet, "Settings")
    press(tablet, "Keys and gamepad buttons")
    press(tablet, "Remove C")
    for _ in range(2):
        press(tablet, "Close")
    take_turn(tablet, "Ben")
    check_das(tablet, 150)
    set_das(tablet, 300)
    assert tablet.evaluate("JSON.parse(localStorage['tetris.settings'])") == {
        "version": 2,
        "das": 150,
    }

    home = pages.open(link(server))
    set_das(home, 50)
    home.goto(link(server, f"/#code={seat_code(server, 'Ada')}"))
    expect(you_are(home, "Ada")).to_be_visible()
    check_das(home, 100)
    press(home, "How to play")
    expect(home.get_by_role("region", name="Keys for Modern")).to_contain_text("HoldShift")
    press(home, "Close")
    for das in (50, 100):
        you_are(home, "Ada").click()
        home.get_by_role("switch", name="My controls follow me").click()
        press(home, "Close")
        check_das(home, das)

    home.close()
    for name, das in {"Ada": 100, "Ben": 300}.items():
        press(tablet, TURN)
        press(tablet, name)
        press(tablet, "Rankings")
        expect(tablet.get_by_text("Nobody is on this board yet.")).to_be_visible()
        press(tablet, "Back")
        check_das(tablet, das)


def test_each_childs_controls_outlast_the_servers_folder_and_go_with_her(
    start_server, pages, tmp_path
):
    pages.allow_outage()
    server = start_server()
    tablet = at_home(pages, server, "Ada", "tablet")
    set_das(tablet, 100)
    take_turn(tablet, "Ben")
    set_das(tablet, 300)
    tablet.goto("about:blank")
    server.stop()
    server.folder.rename(tmp_path / "lost")

    server = start_server("--port", server.port)
    tablet.goto(link(server))
    expect(tablet.get_by_text("No room is open yet")).to_be_visible()
    check_das(tablet, 300)
    for name, das in {"Cy": DEFAULT_DAS, "Ada": 100}.items():
        take_turn(tablet, name)
        check_das(tablet, das)
    for das in (DEFAULT_DAS, 100):
        you_are(tablet, "Ada").click()
        tablet.get_by_role("switch", name="My controls follow me").click()
        tablet.reload()
        expect(tablet.get_by_text("No room is open yet")).to_be_visible()
        check_das(tablet, das)

    home = pages.open(link(server, f"/#code={seat_code(server, 'Ben')}"))
    expect(you_are(home, "Ben")).to_be_visible()
    check_das(home, 300)
    you_are(tablet, "Ada").click()
    press(tablet, "Take me off this device")
    press(tablet, "Remove")
    wait_until(lambda: "Ada" not in all_stored(tablet), lambda: all_stored(tablet))
    pages.close()
