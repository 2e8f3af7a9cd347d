"""What a player's pages show of the organiser and of a tournament, in Chromium."""

import json
import re
from urllib.request import ProxyHandler, Request, build_opener

from playwright.sync_api import expect

from testbed.chromium import link
from testbed.commands import wait_until
from tests.browser.menu_driver import check_screen, enter, heading, press, row, top_out
from tests.browser.player_driver import you_are
from tetris_core.protocol.limits import ADMIN_KEY_FILE

MARKUP = "<img src=x onerror=a()>"


def api(server, method, path, **body):
    key = (server.folder / ADMIN_KEY_FILE).read_text().strip()
    headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
    url = f"http://{server.address}/api/{path}"
    data = None if method == "GET" else json.dumps(body).encode()
    with build_opener(ProxyHandler({})).open(
        Request(url, data, headers, method=method)
    ) as response:
        return json.load(response)


def test_an_entrant_plays_alone_is_called_and_is_brought_back(server, pages, guest):
    api(server, "POST", "tournaments", name="Cup", rules="modern", no_show_seconds=600)
    for name in ("Cy", "Di"):
        guest(server, name, "Busier")
    ada = pages.open(link(server), "phone")
    ada.get_by_label("Your name").fill("Ada")
    ada.get_by_role("button", name=re.compile("Enter .Cup")).click()
    check_screen(ada, "You have entered", "Knockout")
    expect(ada.get_by_role("link", name="Big screen")).to_have_attribute("href", "/watch/Cup")
    press(ada, "Withdraw")
    press(ada, "Withdraw")
    press(ada, "Enter")
    ben = enter(pages, server, MARKUP, "Cup", "phone")
    expect(ben.get_by_text("2 entrants")).to_be_visible()

    press(ada, "Play alone")
    check_screen(ada, "You are called when your set is due")
    ada.get_by_label("Zen").check()
    press(ada, "Play")
    ada.locator(".game").wait_for()
    api(server, "POST", "tournaments/Cup/start")
    their_room = "rooms/Cup%20%231"
    wait_until(lambda: "Cup #1" in json.dumps(api(server, "GET", "overview")), "the set's room")
    api(server, "PATCH", their_room, hold_start=True)
    check_screen(ada, f"You play \u2068{MARKUP}")
    expect(ada).to_have_url(re.compile(r"room=Cup&rules=modern"))
    watcher = enter(pages, server, "Ed", "Cup", "phone")
    check_screen(watcher, "Under way", "0–0")
    watcher.get_by_role("button", name="Watch").click()
    expect(row(watcher, "Ed")).to_contain_text("watching")
    press(watcher, "Leave")
    expect(heading(watcher, "Cup")).to_be_visible()

    press(ben, "Leave")
    press(ben, "Leave")
    api(server, "PATCH", their_room, hold_start=False)
    check_screen(ada, "unless they come")
    check_screen(ben, "You forfeit in")
    press(ben, "Go back")
    top_out(ben)
    check_screen(ada, "You won the tournament!")
    check_screen(watcher, "has won", "2nd")


def test_the_main_button_is_in_sight_and_off_the_list_on_a_sideways_phone(server, pages):
    api(server, "POST", "tournaments", name="Cup", format="arena")
    page = enter(pages, server, "Ada", "Cup", "phone sideways")
    check_screen(page, "You have entered")
    button = page.get_by_role("button", name="Play alone").bounding_box()
    players = page.get_by_role("list", name="Players").bounding_box()
    assert button["y"] + button["height"] <= players["y"] < page.viewport_size["height"]


def test_chat_is_muted_and_cleared_and_an_announcement_reaches_every_menu(server, pages, guest):
    ben = guest(server, "Ben", "club")
    ada = enter(pages, server, "Ada", "club", "phone")
    log = ada.get_by_role("log")
    press(ada, "Edit Ben")
    ada.get_by_role("switch", name="Mute").click()
    expect(ada.get_by_label("Garbage sent")).to_be_hidden()
    press(ada, "Close")
    expect(row(ada, "Ben")).to_contain_text("muted")
    ben.send("say", text="boo")
    ben.wait_for("chat")
    ada.get_by_label("Message", exact=True).fill("hello")
    press(ada, "Send")
    expect(log).to_have_text("Ada hello")
    api(server, "DELETE", "chat")
    expect(log).to_be_empty()

    api(server, "POST", "announcements", text=MARKUP)
    banner = ada.get_by_role("complementary", name="Announcement")
    press(ada, "Leave")
    expect(you_are(ada, "Ada")).to_be_visible()
    expect(banner).to_contain_text(MARKUP)
    check_screen(ada)
    press(ada, "OK")
    expect(banner).to_be_hidden()


def test_a_closed_door_a_seat_code_a_new_name_and_a_ban(server, pages):
    api(server, "PATCH", "door", closed=True)
    first = pages.open(link(server, "/?name=Ada&room=club"))
    expect(first.locator("main")).to_contain_text("ask the organiser to let Ada in")
    api(server, "POST", "admissions", player="Ada")
    expect(heading(first, "club")).to_be_visible()

    code = api(server, "POST", "seat-codes", player="Ada")["code"]
    first.close()
    second = pages.open(link(server))
    expect(second.get_by_text("The door is closed")).to_be_visible()
    second.get_by_label("Your name").fill(code)
    press(second, "Ask to come in")
    expect(row(second, "Ada")).to_contain_text("you · host")
    api(server, "POST", "renamings", player="Ada", name="Ada B")
    expect(row(second, "Ada B")).to_contain_text("you")
    second.reload()
    press(second, "Leave")
    expect(you_are(second, "Ada B")).to_be_visible()

    api(server, "POST", "bans", player="Ada B")
    expect(second.get_by_role("alertdialog")).to_contain_text("has banned you")
    expect(second.get_by_role("alertdialog").get_by_role("button")).to_have_text(
        "Someone else's turn"
    )
    api(server, "DELETE", "bans/Ada%20B")
    second.reload()
    press(second, "Play alone")
    expect(heading(second, "Play alone")).to_be_visible()
