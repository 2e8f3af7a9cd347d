"""Rooms, their hosts and their results, in Chromium."""

import json
import re

from playwright.sync_api import expect

from testbed.chromium import link
from tests.browser.console_driver import api
from tests.browser.game_page import wait_for_play
from tests.browser.menu_driver import check_screen, drop_until, enter, heading, press, row

MARKUP = "<img src=x onerror=a()>"
ARABIC = "مرحبا بالعالم 1"
WIDEST = "W" * 24


def test_every_setting_of_the_hosts_reaches_the_room(server, pages, guest):
    page = enter(pages, server, "Ada", "club")
    ben = guest(server, "Ben", "club")
    press(page, "Room settings")
    choices = {"Teams": "2", "First to": "3", "Seats": "8", "Automatic start": "4 ready"}
    for label, value in (choices | {"Previews": "2", "Garbage cap": "3 rows"}).items():
        page.get_by_label(label, exact=True).select_option(value)
    for label in ("Win by two", "Ranked", "Pauses", "Hold the start", "Guests' bots"):
        page.get_by_role("switch", name=label).click()
    # Sixty changes at once are three times what the server takes in a second.
    page.get_by_label("Starting speed").evaluate(
        """(select) => { for (let n = 0; n < 60; n++) {
          select.selectedIndex = n % 20;
          select.dispatchEvent(new Event("change"));
        } }"""
    )
    page.get_by_label("Rules").select_option("Classic")
    expect(page.get_by_label("Previews")).to_be_hidden()
    press(page, "Set a password")
    page.get_by_label("Leave it empty").fill("sesame")
    page.keyboard.press("Enter")
    room = ben.wait_for("room", lambda room: room["locked"])
    wanted = {"rules": "classic", "teams": 2, "first_to": 3, "seats": 8, "speed": 20}
    wanted |= {"auto_start": 4, "win_by_two": True, "hold_start": True}
    wanted |= {"ranked": False, "pauses": False, "guest_bots": False, "options": {"garbage_cap": 3}}
    assert {field: room[field] for field in wanted} == wanted
    press(page, "Close")
    check_screen(page, "Garbage cap 3 rows", "No pauses")

    press(page, "Edit Ben")
    page.get_by_label("Team").select_option("Red")
    page.get_by_label("Garbage sent").select_option("150%")
    page.get_by_label("Garbage received").select_option("50%")
    press(page, "Close")
    expect(row(page, "Ben")).to_contain_text("Red team · sends 150% · gets 50%")
    expect(page.locator("#toasts")).to_be_empty()


def test_players_text_stays_text_on_every_screen(server, pages, guest):
    page = enter(pages, server, MARKUP, MARKUP, "phone")
    others = [guest(server, name, MARKUP) for name in (ARABIC, WIDEST)]
    others[0].send("say", text=f"{MARKUP} {'W' * 150}")
    check_screen(page, MARKUP, ARABIC, WIDEST, "W" * 150)
    assert row(page, ARABIC).locator("bdi").evaluate("it => it.matches(':dir(rtl)')")
    for button in (f"Edit {MARKUP}", f"Edit {WIDEST}", "Room settings", "Invite"):
        press(page, button)
        page.locator("dialog[open]").wait_for()
        check_screen(page)
        press(page, "Close")

    outsider = pages.open(link(server, "/?name=Ben"), "phone")
    check_screen(outsider, f"Join \u2068{MARKUP}")
    press(outsider, "All rooms")
    check_screen(outsider, "Make a room", MARKUP)

    for other in others:
        other.send("ready")
    press(page, "Ready")
    page.locator(".game").wait_for()
    for other in others:
        other.close()
    check_screen(page, "You won!", MARKUP, ARABIC, WIDEST)
    press(page, "All 3 places")
    expect(page.get_by_role("list", name="Places").get_by_role("listitem")).to_have_count(3)
    check_screen(page)
    press(outsider, "Back")
    press(outsider, "Rankings")
    outsider.get_by_label("History").check()
    outsider.get_by_label("Player", exact=True).fill(MARKUP)
    check_screen(outsider, "Against 2 others")


def test_a_set_is_played_by_keyboard_and_keeps_the_score_of_one_who_leaves(server, pages):
    ada, ben = (enter(pages, server, name, "club") for name in ("Ada", "Ben"))
    press(ada, "Room settings")
    ada.get_by_label("First to").select_option("2")
    ada.keyboard.press("Escape")
    expect(ada.get_by_role("button", name="Room settings")).to_be_focused()
    expect(ben.locator("main")).to_match_aria_snapshot(
        """
        - heading "club" [level=1]
        - paragraph: 0 of 2 ready
        - status: You are not ready.
        - list "How this room plays":
          - listitem: First to 2
        - button "Ready"
        - region "2 of 100 seats":
          - list "Players":
            - listitem: /Ben you not ready/
            - listitem: /Ada host not ready/
        - region "Chat":
          - log "Messages"
          - textbox "Message"
        """
    )
    ben.keyboard.press("Enter")
    expect(row(ada, "Ben")).to_have_text("Benready•••")
    ada.keyboard.press("Tab")
    ada.keyboard.press("Tab")
    ada.keyboard.press("Tab")
    ada.keyboard.press("Tab")
    ada.keyboard.press("Enter")
    ada.locator(".game").wait_for()

    def has_ended():
        ada.keyboard.press("ArrowLeft")  # A match is not rated unless both have pressed a key.
        return ben.locator(".results").count()

    drop_until(ben, has_ended)
    expect(ben.get_by_text("Next round in")).to_be_visible()
    expect(ada.locator(".results")).to_contain_text(re.compile("First to 2 · .Ada.: 1 · .Ben.: 0"))

    ben.goto(link(server, "/?room=elsewhere"))
    expect(ben.locator("#toasts")).to_contain_text("You are still playing here")
    expect(ada.locator(".results")).to_have_count(0)
    wait_for_play(ada)
    wait_for_play(ben)
    press(ben, "Menu")
    press(ben, "Give up and leave")
    expect(ada.get_by_text(re.compile(r"Ada. wins the set.*Ben. \(left\): 0"))).to_be_visible()
    ada.get_by_role("button", name="Back to the room").filter(visible=True).click()
    expect(row(ada, "Ben")).to_contain_text("left")

    press(ada, "Leave")
    press(ada, "Rankings")
    ada.get_by_label("Ratings").check()
    ratings = ada.get_by_role("list", name="Results").get_by_role("listitem")
    expect(ratings).to_contain_text(["Adaprovisional", "Benprovisional · won 0"])


def test_a_draft_outlasts_a_refusal_and_a_match_and_a_removal_is_explained(server, pages, guest):
    host = guest(server, "Host", "club")
    page = enter(pages, server, "Ada", "club")
    message = page.get_by_label("Message", exact=True)
    message.focus()
    message.evaluate(
        """(input) => { for (let n = 0; n < 6; n++) {
          input.value = `line ${n}`;
          input.dispatchEvent(new Event("input"));
          input.form.requestSubmit();
        } }"""
    )
    expect(page.get_by_role("log").locator("p")).to_have_count(5)
    expect(message).to_have_value("line 5")

    other = guest(server, "Ben", "club")
    expect(row(page, "Ben")).to_be_visible()
    expect(message).to_be_focused()
    host.send("configure", auto_start=2)
    host.send("ready")
    other.send("ready")
    expect(page.get_by_text(re.compile(r"Starting in \d+"))).to_be_visible()
    host.send("begin")
    page.locator(".game").wait_for()
    other.close()
    expect(page.get_by_role("heading", name="wins")).to_be_visible()
    page.go_back()
    expect(message).to_have_value("line 5")
    page.reload()
    expect(heading(page, "club")).to_be_visible()

    host.send("remove", player="Ada")
    expect(page.get_by_role("dialog")).to_contain_text("removed you")
    press(page, "OK")
    expect(page.get_by_role("button", name="Start a room")).to_be_visible()


def test_a_change_in_a_room_of_400_touches_one_row_and_keeps_the_focus(server, pages):
    crowd = [
        {"name": f"Guest {n}", "bot": False, "ready": False, "wins": 0, "watching": n > 98}
        for n in range(399)
    ]
    page, latest = pages.open(), {}

    def relay(socket):
        def add_crowd(text):
            message = json.loads(text)
            if message["type"] == "room":
                latest["send"] = lambda: socket.send(
                    json.dumps(message | {"members": message["members"] + crowd})
                )
                latest["send"]()
            else:
                socket.send(text)

        socket.connect_to_server().on_message(add_crowd)

    page.route_web_socket("**/ws", relay)
    page.goto(link(server, "/?name=Ada&room=club"))
    expect(heading(page, "100 of 100 seats · 300 watching")).to_be_visible()
    edit = page.get_by_label("Edit Guest 50")
    edit.focus()
    page.locator(".members").evaluate(
        """(list) => {
          window.touched = new Set();
          new MutationObserver((changes) => {
            for (const { target } of changes) touched.add(target.closest("li") ?? list);
          }).observe(list, { subtree: true, childList: true, attributes: true });
        }"""
    )
    crowd[7]["ready"] = True
    latest["send"]()
    expect(page.get_by_text("1 of 100 ready")).to_be_visible()
    assert page.evaluate("[...touched].map((it) => it.textContent)") == ["Guest 7ready•••"]

    crowd.reverse()
    latest["send"]()
    expect(page.locator(".members li").nth(1)).to_contain_text("Guest 98")
    expect(edit).to_be_focused()


def test_a_stopped_match_gives_nobody_a_place(server, pages, guest):
    page = enter(pages, server, "Ada", "club")
    guest(server, "Bo", "club")
    api(server, "POST", "rooms/club/start")
    wait_for_play(page)
    api(server, "POST", "rooms/club/end")
    press(page, "Players")
    expect(page.locator(".place")).to_have_text(["–", "–"])
    for name in ("Close", "Back to the room", "Leave", "Rankings"):
        press(page, name)
    page.get_by_label("History").check()
    expect(page.locator(".place")).to_have_text(["Stopped"])
