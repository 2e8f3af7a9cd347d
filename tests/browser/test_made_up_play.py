"""Every screen and dialog of the game's page, in the made-up language.

The names and the chat have no plain letters, so any plain word has missed the catalogue.
"""

import re
from datetime import datetime, timedelta
from urllib.parse import quote

import pytest

from testbed.chromium import HOST, link
from testbed.made_up_language import made_up, missed
from tests.browser.console_driver import api
from tests.browser.made_up import check_translated, made_up_server, open_made_up, texts_of
from tests.browser.made_up import press_made_up as press
from tests.browser.menu_driver import top_out

ON_GAMEPADS = ("LB", "RB")
OF_DATES = ("AM", "PM")
"""Chromium has no dates in the made-up language."""
NOTE_SOCKET = """
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    window.socket = this;
    this.addEventListener("open", () => window.isCutOff && this.close());
  }
};
"""


@pytest.fixture
def server(tmp_path_factory, pages):
    with made_up_server(tmp_path_factory.mktemp("made_up")) as started:
        yield started
        pages.close()


def press_named(page, english, **values):
    page.get_by_role("button", name=made_up(english).format(**values), exact=True).click()


def visit(page, button, english):
    """Open a dialog, check it and close it."""
    press(page, button)
    check_translated(page, english)
    press(page, "Close")


def test_todays_challenge_and_an_import(server, pages):
    page = open_made_up(pages, link(server, f"/?daily=1&name={quote('Åđå')}"), "phone")
    top_out(page)
    check_translated(page, "You lead!")
    press(page, "Today's table")
    check_translated(page, "Score all you can in 2 minutes. Everyone gets the same pieces.")
    press(page, "Back")
    check_translated(page, "Find a match")
    check_translated(page, "You lead!")
    press(page, "Settings")
    data = b'{"handling": {"das": 6, "sdf": 6, "cancel": true}, "controls": {"style": "wasd"}}'
    file = {"name": "config.ttc", "mimeType": "application/octet-stream", "buffer": data}
    page.locator("input[type=file]").set_input_files(file)
    check_translated(page, "Not taken", ON_GAMEPADS)


def test_the_first_screen_the_help_and_the_settings(server, pages):
    page = open_made_up(pages, link(server))
    press(page, "Play alone")
    check_translated(page, "Type your name first.")
    page.get_by_role("textbox").fill("á\u202eé")
    press(page, "Play alone")
    page.get_by_text("U+202E").wait_for()
    check_translated(page, "Your name, or your code")
    page.get_by_role("textbox").fill("BCDF-231")
    press(page, "Play alone")
    check_translated(page, "That looks like a code with a mistake in it: check each letter.")
    press(page, "How to play")
    check_translated(page, "Fill rows")
    press(page, "Change the controls")
    check_translated(page, "Look and sound")
    visit(page, "Reset all settings", "Reset the settings?")
    press(page, "Keys and gamepad buttons")
    press_named(page, "Add a key for {action}", action=made_up("Hold"))
    check_translated(page, "Esc cancels", ON_GAMEPADS)
    page.keyboard.press("Space")
    page.locator("#toasts p").wait_for()
    check_translated(page, "For which rules", ON_GAMEPADS)

    page.evaluate("document.querySelector('dialog:last-of-type input').ariaLabel = 'Missed'")
    assert missed(texts_of(page), ON_GAMEPADS) == {"Missed"}


def test_a_game_alone_its_results_and_the_rankings(server, pages):
    page = open_made_up(pages, link(server, "/?name=Åðå#solo"))
    press(page, "More choices")
    page.get_by_label(made_up("Sprint")).check()
    check_translated(page, "Rows")
    page.get_by_label(made_up("Endless")).check()
    press(page, "Play")
    press(page, "Menu")
    press(page, "Show the numbers")
    check_translated(page, "Ranked")
    page.keyboard.press("p")
    check_translated(page, "Paused")
    page.go_back()
    check_translated(page, "Leave the game?")
    press(page, "Cancel")
    press(page, "Menu")
    check_translated(page, "New game")
    press(page, "Resume")
    top_out(page)
    check_translated(page, "Replay")

    press(page, "Back")
    check_translated(page, "Help")
    press(page, "Back")
    press(page, "Rankings")
    for board in ("Scores", "History"):
        page.get_by_label(made_up(board)).check()
        check_translated(page, "Replay", OF_DATES)
    page.get_by_label(made_up("Ratings")).check()
    check_translated(page, "No rated match yet. Bots, handicaps and options do not count.")
    page.get_by_label(made_up("Season"), exact=True).check()
    check_translated(page, "Nobody has points yet.")


@pytest.mark.smoke
def test_a_game_on_a_phone(server, pages):
    page = open_made_up(pages, link(server, "/?name=Éðé&solo=1&rules=classic"), "phone")
    page.get_by_role("slider").wait_for()
    check_translated(page, "Drop")
    for other_way, heading in (("Play by dragging", "Buttons"), ("Play with buttons", "Gestures")):
        press(page, "Menu")
        visit(page, "How to play", heading)
        press(page, other_way)
        page.locator(".tip").wait_for()
        assert missed(texts_of(page)) == set()


def test_finding_a_match(server, pages):
    first, second = (open_made_up(pages, link(server, f"/?name={it}")) for it in ("Ƒí", "Ŝé"))
    press(first, "Find a match")
    check_translated(first, "Nobody else yet")
    first.reload()
    check_translated(first, "Looking for a match…")
    second.get_by_text(made_up("{count} looking").format(count=1)).wait_for()
    press(second, "Find a match")
    for page, rival in ((first, "Ŝé"), (second, "Ƒí")):
        page.get_by_role("heading", name=rival).wait_for()
    top_out(first)
    check_translated(first, "Find another match")
    press(first, "Find another match")
    press(first, "Stop looking")
    first.locator(".search").wait_for(state="detached")


def test_the_lobby_a_room_and_its_match(server, pages, guest):
    guest(server, "Öþö", "Ļöçķ", password="ñö")
    page = open_made_up(pages, link(server, "/?name=Íðí#rooms"))
    press_named(page, "Join {name}", name="Ļöçķ")
    page.get_by_label(made_up("The room's password")).fill("á")
    press(page, "Join")
    page.locator(".problem:not(:empty)").wait_for()
    check_translated(page, "The room's password")
    press(page, "Close")
    press(page, "Make a room")
    page.get_by_label(made_up("The room's name")).fill("Çļüƀ")
    check_translated(page, "Make it")
    press(page, "Make it")
    check_translated(page, "Waiting for an opponent…")

    others = [guest(server, name, "Çļüƀ") for name in ("Ɓö", "Çý")]
    others[0].send("say", text="ĥí")
    visit(page, "Invite", "Copy the link")
    press(page, "Room settings")
    page.get_by_label(made_up("Hold"), exact=True).select_option(made_up("Off"))
    page.get_by_label(made_up("First to")).select_option("2")
    visit(page, "Set a password", "Leave it empty for none")
    press(page, "Close")
    press_named(page, "Edit {name}", name="Íðí")
    visit(page, "Your name, badge and devices", "Your devices")
    press(page, "Close")
    press_named(page, "Edit {name}", name="Ɓö")
    page.get_by_label(made_up("Garbage sent")).select_option(index=2)
    visit(page, "Remove from the room", "Remove this player?")
    press(page, "Close")
    for other in others:
        other.send("ready")
    press(page, "Ready")

    check_translated(page, "Random")
    page.keyboard.press("t")
    press(page, "Menu")
    visit(page, "Room and chat", "A match is on")
    press(page, "Pause the match")
    check_translated(page, "Paused")
    for other in others:
        other.close()
    check_translated(page, "You won!")
    page.locator(".results .row button").first.click()
    check_translated(page, "Every place")
    press(page, "Close")
    press(page, "Back to the room")
    api(server, "POST", "announcements", {"text": "Þížžá"})
    check_translated(page, "From the organiser")


def test_a_tournament(server, pages, guest):
    api(server, "POST", "tournaments", {"name": "Çüþ", "rules": "modern", "no_show_seconds": 600})
    page = open_made_up(pages, link(server, "/?name=Üðü&room=Çüþ"))
    check_translated(page, "You have entered")
    visit(page, "Withdraw", "Withdraw?")
    press(page, "Play alone")
    check_translated(page, "You are called when your set is due.")
    rival = guest(server, "Ŕíṽáļ", "Çüþ")
    api(server, "POST", "tournaments/%C3%87%C3%BC%C3%BE/start")
    rival.wait_for("room", lambda room: room["name"] != "Çüþ")
    rival.send("leave")
    forfeit = made_up("{name} forfeits in {count} seconds unless they come.")
    page.get_by_text(re.compile(forfeit.format(name="", count=r"\d+"))).wait_for()
    visit(page, "Leave", "Leave your set?")

    watcher = open_made_up(pages, link(server, "/?name=Ŵáţ&room=Çüþ"))
    check_translated(watcher, "Under way")
    visit(watcher, "People", "watching")


def test_an_arena_and_a_sprint(server, pages, guest):
    for name, format in (("Åŕé", "arena"), ("Šþŕ", "sprint")):
        api(server, "POST", "tournaments", {"name": name, "rules": "modern", "format": format})
    api(server, "POST", "tournaments", {"name": "Ƒíñ", "qualifier": "Šþŕ", "top": 2})
    api(server, "POST", f"tournaments/{quote('Šþŕ')}/start")
    page = open_made_up(pages, link(server, "/?name=Ţŕý&room=Šþŕ"))
    projector = open_made_up(pages, link(server, "/watch/Šþŕ"))
    check_translated(page, "How fast can you go?")
    press(page, "Start a try")
    top_out(page)
    check_translated(page, "most rows")
    check_translated(projector, "Best time", [HOST])
    press(page, "Standings")
    check_translated(page, "How fast can you go?")

    for name in ("Öñé", "Ţŵö"):
        guest(server, name, "Åŕé")
    api(server, "PATCH", f"tournaments/{quote('Åŕé')}", {"held": True})
    api(server, "POST", f"tournaments/{quote('Åŕé')}/start")
    page = open_made_up(pages, link(server, "/?name=Ĺáţé&room=Åŕé&watch=1"))
    projector.goto(link(server, "/watch/Åŕé"))
    check_translated(projector, "Points", [HOST])
    press(page, "Enter")
    check_translated(page, "Nothing new starts until the organiser goes on.")
    press(page, "Rest")
    check_translated(page, "You are resting")
    press(page, "Play alone")
    press(page, "Go back")
    page.locator(".room").wait_for()
    check_translated(projector, "resting", [HOST])
    press(page, "Play again")
    check_translated(page, "Held by the organiser")


def test_players_devices_and_turns(server, pages):
    first = open_made_up(pages, link(server, "/?name=Žöé&solo=1&mode=zen"))
    press(first, "Menu")
    visit(first, "Someone else's turn", "Cancel")
    page = open_made_up(pages, link(server))
    page.get_by_role("textbox").fill("Žöé")
    press(page, "Play alone")
    press(page, "It's me")
    check_translated(page, "Is that you?", ["BCDF"])
    press(page, "Ask the organiser")
    check_translated(page, "That is not me")
    (claim,) = api(server, "GET", "overview")["claims"]
    api(server, "POST", "allowed-claims", {"numbers": [claim["number"]]})
    check_translated(first, "Play here")
    press(page, "Menu")
    press(page, "Leave")
    press(page, "Back")

    press_named(page, "You are {name}", name="Žöé")
    page.get_by_text(made_up("This device"), exact=True).wait_for()
    check_translated(page, "Your badge", OF_DATES)
    for button, english in {
        "Change your name": "Change",
        "Take me off this device": "Cancel",
    }.items():
        press(page, button)
        check_translated(page, english, OF_DATES)
        press(page, "Close")
    press(page, "Add a device")
    code = page.locator(".secret").inner_text()
    check_translated(page, "Add a device", [*OF_DATES, code[:4], f"{HOST}:{server.port}"])
    page.clock.set_system_time(datetime.now() + timedelta(hours=1))
    check_translated(page, "Get a new code", OF_DATES)
    press(page, "Close")
    press(page, "Someone else's turn")
    check_translated(page, "Who is playing?")


def test_a_lost_connection_and_a_new_version(server, pages):
    pages.allow("WebSocket is already in CLOSING")
    page = open_made_up(pages, link(server, "/?name=Ŕé"))
    page.add_init_script(NOTE_SOCKET)
    page.reload()
    press(page, "All rooms")
    check_translated(page, "Make a room")
    page.route("**/catalog.json*", lambda route: route.fulfill(json={"build": "newer"}))
    page.evaluate("() => { window.isCutOff = true; socket.close(); }")
    check_translated(page, "Reconnecting…")
    page.evaluate("window.isCutOff = false")
    check_translated(page, "A new version")


def test_the_ladder_a_duel_and_adding_a_bot(server, pages):
    page = open_made_up(pages, link(server, "/?name=Ŕé&bot=0"))
    check_translated(page, "OK")
    press(page, "Close")
    check_translated(page, "Still learning")
    page = open_made_up(pages, link(server, "/?name=Ñéŵ&bot=2"))
    top_out(page)
    check_translated(page, "Easier level")
    page = open_made_up(pages, link(server, "/?name=Ýðý&room=Ðéñ"))
    visit(page, "Play a bot here", "Still learning")


def test_being_removed_banned_shut_out_and_cut_off(server, pages, guest):
    host = guest(server, "Ĥöšţ", "Ðéñ")
    page = open_made_up(pages, link(server, "/?name=Ýðý&room=Ðéñ"))
    visit(page, "Room settings", "The game")
    host.send("remove", player="Ýðý")
    check_translated(page, "Not in the room")
    api(server, "POST", "bans", {"player": "Ýðý"})
    check_translated(page, "Banned")

    api(server, "PATCH", "door", {"closed": True})
    page = open_made_up(pages, link(server, "/?name=Ñéŵ"))
    check_translated(page, "Stop waiting")
    api(server, "PATCH", "door", {"closed": False})

    pages.allow("ERR_FAILED")
    page.route("**/catalog.json*", lambda route: route.abort())
    page.reload()
    check_translated(page, "Try again", ["Tetris"])
