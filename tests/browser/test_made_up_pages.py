"""The console, the projector and the viewer in the made-up language."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from testbed.chromium import HOST, link
from testbed.commands import wait_until
from testbed.made_up_language import language, made_up
from testbed.workbook import xlsx
from tests.browser.bare_device import BareDevice, turned_away
from tests.browser.console_driver import api, key_link, key_of, pairing_link
from tests.browser.made_up import check_translated, made_up_server, open_made_up, press_made_up
from tests.core.replay.samples import scripted
from tetris_client.cli.replay import main
from tetris_core.engine.setup import Setup
from tetris_core.translation import speaking

ALLOWED = (
    f"http://{HOST}/?room=",
    "tetris-server --pair admin.key /admin",
    "main teams to",  # The log quotes the key of a set, and the fields of the API.
    "AM PM Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",  # Chromium lacks the language's dates.
)
"""Each name in these tests has only one letter, so no name is a plain word."""
MATCH = "20300102-030405-modern-0123abcd"


@pytest.fixture
def club(tmp_path_factory, pages):
    """Each tour has its own, since tests run in any order. Its pages close before it stops."""
    with made_up_server(tmp_path_factory.mktemp("made-up")) as server:
        yield server
        pages.close()


def check(page, english, *allowed):
    # The console lists a projector under the name with which it connects.
    names = ["Projector"] if "/admin" in page.url else []
    check_translated(page, english, (*ALLOWED, *names, *allowed))


def open_tab(page, address, english):
    page.evaluate("(address) => { location.hash = address; }", address)
    check(page, english)


def press_in_row(page, english):
    """The name of a row's button also names the row."""
    page.locator(".rows button").get_by_text(made_up(english), exact=True).first.click()


def choose(page, english):
    page.get_by_role("radio", name=made_up(english)).check()


def look_and_close(page, english):
    expect(page.get_by_role("dialog")).to_contain_text(made_up(english))
    check(page, english)
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)


def open_each(page, press, dialogs):
    """`dialogs` has each button's label, and a text in the dialog that the button opens."""
    for label, english in dialogs.items():
        press(page, label)
        look_and_close(page, english)


def open_console(pages, server):
    page = open_made_up(pages, pairing_link(server))
    check(page, "To join")
    return page


def test_the_consoles_key_evening_and_players(club, pages, guest, request):
    pages.allow("401", "409")
    phone = open_made_up(pages, link(club, "/admin#key=stale"), "phone")
    check(phone, "Pairing code")
    page = open_made_up(pages, key_link(club, "stale"))
    check(page, "That is not the admin key.")
    page.keyboard.type(key_of(club))
    page.keyboard.press("Enter")
    check(page, "No other device is paired.")
    press_made_up(page, "Open the console on a phone")
    check(page, "Show the code")
    press_made_up(page, "Show the code")
    code = page.locator(".pairing-code").inner_text()
    check(page, "Scan this with your phone", code)
    phone.keyboard.type(code)
    phone.keyboard.press("Enter")
    check(phone, "this device")
    phone.close()
    expect(page.get_by_role("dialog")).to_have_count(0)
    open_each(page, press_in_row, {"Sign out": "It will need a new code to come back."})
    open_each(page, press_made_up, {"Clear the chat": "Clear the chat?"})

    first, *_ = (guest(club, name, "R1") for name in ("A1", "A2", "A5"))
    first.send("say", text="123")
    page.get_by_label(made_up("Everyone sees this")).fill("456")
    press_made_up(page, "Announce")
    check(page, "Announced.")
    request.addfinalizer(lambda: api(club, "PATCH", "door", {"closed": False}))
    page.get_by_label(made_up("Close the door")).check()
    api(club, "POST", "admissions", {"player": "A3"})
    api(club, "POST", "mutes", {"player": "A2"})
    api(club, "POST", "renamings", {"player": "A2", "name": "A4"})
    api(club, "POST", "bans", {"player": "A5"})
    api(club, "POST", "admissions", {"player": "A6"})
    turned_away(club, "A8", "1")
    open_each(page, press_made_up, {"Blocked words": "One on each line"})
    page.locator(".new-requests button").click()
    expect(page.get_by_role("dialog")).to_contain_text("a6")
    check(page, "New: anyone can type a name.")
    press_made_up(page, "Admit someone by name")
    check(page, "Their name")
    page.keyboard.press("Escape")

    open_tab(page, "players", "Undo rename")
    dialogs = {
        "Remove from the room": "Remove",
        "Ban": "Cancel",
        "Ban their address": "Cancel",
        "Forget": "Forget for good",
    }
    for label, english in dialogs.items():
        press_in_row(page, "More")
        check(page, "They have no device yet.")
        press_made_up(page, label)
        look_and_close(page, english)
    press_in_row(page, "More")
    press_made_up(page, "Rename")
    page.keyboard.type("A4")
    page.keyboard.press("Enter")
    look_and_close(page, "Someone else has that name.")
    press_in_row(page, "More")
    press_made_up(page, "Seat code")
    check(page, "Close", page.locator(".seat-code").inner_text())
    page.keyboard.press("Escape")
    page.get_by_role("searchbox").fill("A7")
    check(page, "Nobody has such a name.")
    choose(page, "Changes")
    check(page, "Unban")


def test_the_consoles_requests_and_merges(club, pages, request):
    for device in "23":
        request.addfinalizer(BareDevice(club, "F1", device).close)
    page = open_console(pages, club)
    open_tab(page, "players", "Give a nickname")
    choose(page, "Doubles")
    press_in_row(page, "Merge")
    check(page, "The name to keep")
    press_made_up(page, "Merge")
    check(page, "Undo merge")
    choose(page, "All")
    page.get_by_role("searchbox").fill("F1")
    expect(page.locator(".rows li")).to_have_count(1)
    press_in_row(page, "More")
    check(page, "Merged into them")
    press_in_row(page, "Remove")
    check(page, "Remove this device?")
    press_made_up(page, "Cancel")
    press_made_up(page, "Merge with another")
    look_and_close(page, "Their other name")

    for device in "45":
        turned_away(club, "F1", device)
    open_tab(page, "rooms", "New room")
    page.locator("header button").click()
    choose(page, "Is that you?")
    check(page, "Two devices ask for this name.")
    press_in_row(page, "Refuse")
    check(page, "Allow after all")
    # This comes last, or the log that the other tours read would quote a nickname.
    request.addfinalizer(lambda: api(club, "PATCH", "names", {"policy": "any"}))
    api(club, "PATCH", "names", {"policy": "approved"})
    nicknames = [it["name"] for it in api(club, "GET", "overview")["players"]]
    choose(page, "New names")
    check(page, "Approve", *nicknames)


def test_the_consoles_class_list_and_cards(club, pages):
    pages.allow("status of 400")
    page = open_console(pages, club)
    open_tab(page, "class", "No class list yet")
    press_made_up(page, "Add a class list")
    check(page, "Choose the school's file")
    book = xlsx({"5A": [["Name"], ["H J"]], "5B": [["G H", "K L"], ["G H", "M N"], ["", "P Q"]]})
    page.locator("[type=file]").set_input_files({"name": "1", "mimeType": "a/b", "buffer": book})
    check(page, "Which sheet has the class?")
    page.get_by_role("button", name="5B").click()
    check(page, "Which column has the pupils' names?")
    page.get_by_role("dialog").get_by_role("radio").first.check()
    press_made_up(page, "Read the names")
    check(page, "no name in this row")
    page.locator(".saving .primary").click()
    check(page, "has not come yet")
    codes = [it["code"] for it in api(club, "GET", "roster")["classes"][0]["pupils"]]
    press_made_up(page, "Print the cards")
    check(page, "Your code", *codes)
    page.keyboard.press("Escape")
    press_in_row(page, "Card")
    press_made_up(page, "Replace the card")
    check(page, "Cancel", *codes)
    press_made_up(page, "Cancel")
    press_made_up(page, "Take off the list")
    look_and_close(page, "Take off")
    press_made_up(page, "Forget the class")
    check(page, "Forget for good")
    page.get_by_role("switch").check()
    press_made_up(page, "Forget for good")
    check(page, "Done. The server no longer has their names.")


def test_a_room_in_the_console_and_on_the_projector(club, pages, guest):
    projector = open_made_up(pages, link(club, "/watch"))
    check(projector, "The name of a room or a tournament")
    projector.keyboard.type("R2")
    projector.keyboard.press("Enter")
    check(projector, "Not open yet")
    console = open_console(pages, club)
    api(club, "POST", "rooms", {"name": "R2", "rules": "modern", "first_to": 2, "teams": 2})
    players = [guest(club, f"B{number}", "R2") for number in range(5)]
    api(club, "POST", "rooms/R2/removals", {"player": "B4"})
    expect(projector.locator(".group li")).to_have_count(4)
    check(projector, "Scan, or open")

    open_tab(console, "rooms", "New room")
    open_each(console, press_made_up, {"New room": "Matches start"})
    open_tab(console, "rooms?name=R2", "Let back")
    dialogs = {"Link to join": "Close", "Settings": "Room settings", "Close the room": "Cancel"}
    open_each(console, press_made_up, dialogs | {"Add bot": "Bot level"})
    open_each(console, press_in_row, {"Score": "Wins", "Team, handicap": "Starting speed"})

    api(club, "PATCH", "rooms/R2", {"teams": 0})
    press_made_up(console, "Start with everyone")
    expect(projector.locator(".seat")).to_have_count(4)
    api(club, "POST", "rooms/R2/pause")
    check(projector, "by the organiser")
    check(console, "Resume")
    dialogs = {"End the match": "End the match?", "Replay the round": "Replay the round?"}
    open_each(console, press_made_up, dialogs)
    press_made_up(console, "Resume")
    for player in players[:2]:
        player.send("leave")
    expect(projector.locator(".seat")).to_have_count(2)
    check(projector, "Last two")
    players[2].send("leave")
    expect(projector.locator(".paged li")).to_have_count(4)
    check(projector, "left")

    api(club, "POST", "hidden-names", {"player": "B0"})
    open_tab(console, "results", "Void")
    open_each(console, press_in_row, {"Void": "Void this result?", "Events": "Close"})
    api(club, "POST", "seasons")
    dialogs = {"Undo new season": "Undo the new season?", "New season": "Start a new season?"}
    open_each(console, press_made_up, dialogs)
    api(club, "DELETE", "seasons/2")
    open_each(console, press_made_up, {"All events": "Leave out"})
    api(club, "POST", "rooms/R2/replay")
    check(console, "It is void because its round was played again.")
    open_each(console, press_in_row, {"Count it anyway": "Count this result?"})
    console.locator("input[type=date]").last.fill("2020-01-01")
    check(console, "“From” is after “To”. Change one of the dates.")


@pytest.mark.parametrize(("cup", "format"), [("C1", "knockout"), ("C2", "round_robin")])
def test_a_tournament_in_the_console_and_on_the_projector(club, pages, guest, cup, format):
    pages.allow("status of 404")
    path = f"tournaments/{cup}"
    api(club, "POST", "tournaments", {"name": cup, "format": format, "password": "1"})
    names = [f"{cup}{number}" for number in range(3)]
    for name in names:
        guest(club, name, cup, password="1")
    projector = open_made_up(pages, link(club, f"/watch/{cup}"))
    check(projector, "Its password")
    projector.keyboard.type("1")
    projector.keyboard.press("Enter")
    check(projector, "entries are open")

    console = open_console(pages, club)
    open_tab(console, "tournaments", "New tournament")
    open_each(console, press_made_up, {"New tournament": "No-show time"})
    open_tab(console, f"tournaments?name={cup}", "By hand")
    console.get_by_label(made_up("By hand")).check()
    open_each(console, press_in_row, {"Seed": "Move", "Withdraw": "Cancel"})
    dialogs = {"Settings": "Room settings", "Delete": "Cancel", "Start the tournament": "Start"}
    dialogs["Enter players"] = "Find a player"
    open_each(console, press_made_up, dialogs)

    api(club, "POST", f"{path}/start", {"seeding": names})
    projector.locator(".live .name").first.wait_for()
    check(projector, "bye" if format == "knockout" else "Sets won–lost")
    check(console, "Standings so far")
    open_each(console, press_in_row, {"Decide": "Set the result"})

    def decide_a_set():
        report = api(club, "GET", path)
        for it in report["playing"][:1]:
            score = [int(name == min(it["players"])) for name in it["players"]]
            api(club, "POST", f"{path}/sets/{it['key']}/score", {"wins": score})
        return report["state"] == "finished"

    api(club, "POST", f"{path}/withdrawals", {"player": names[2]})
    wait_until(decide_a_set, "the tournament to finish")
    check(console, "Final standings")
    open_each(console, press_in_row, {"Undo": "Undo your change to this set?"})
    open_each(console, press_in_row, {"Play again": "Play the set again?", "Reinstate": "Cancel"})
    expect(projector.locator(".paged .name")).to_have_count(3)
    expect(projector.locator(".steps")).to_be_visible()
    check(projector, "Knockout" if format == "knockout" else "Round robin")
    api(club, "DELETE", path)
    check(console, "It has closed.")


def test_timed_formats_groups_and_stages_in_the_console(club, pages, guest):
    def make(name, **terms):
        api(club, "POST", "tournaments", {"name": name, "held": True, **terms})

    console = open_console(pages, club)
    make("G1", format="round_robin", groups=2)
    make("G2", qualifier="G1", top=3, format="double", final_first_to=3)
    make("G3", format="arena")
    make("G4", format="sprint")
    for number in range(4):
        guest(club, f"H{number}", "G1")
    guest(club, "H5", "G3")
    api(club, "POST", "tournaments/G3/entrants", {"player": "H0"})
    open_tab(console, "tournaments?name=G2", "They are entered when the qualifier finishes.")
    open_tab(console, "tournaments?name=G4", "Rows in each try")
    for name in "G1", "G3", "G4":
        api(club, "POST", f"tournaments/{name}/start")
    check(console, "No new try begins, and the clock stops")
    open_tab(console, "tournaments?name=G3", "No new set begins, and the clock stops")
    guest(club, "H6", "G1")
    open_tab(console, "tournaments?name=G1", "asks to play")
    for it in api(club, "GET", "tournaments/G1")["playing"]:
        api(club, "POST", f"tournaments/G1/sets/{it['key']}/score", {"wins": [1, 0]})
    check(console, "Final standings")
    open_tab(console, "tournaments?name=G2", "lost the tie for the last place")


def test_a_class_in_the_console(club, pages, guest):
    console = open_console(pages, club)
    check(console, "Start a class")
    name = api(club, "POST", "class", {"name": "K1"})["room"]["name"]
    path = f"rooms/{quote(name)}"
    check(console, "Pupils scan the code on the projector.", f"http://{HOST}/watch/")
    guest(club, "K2", name)
    for mode in "climb", "boss":
        api(club, "PATCH", path, {"mode": mode})
        api(club, "POST", f"{path}/start")
        check(console, "The round is on", f"http://{HOST}/watch/")
        api(club, "POST", f"{path}/end")
        check(console, "Next round", f"http://{HOST}/watch/")
    open_tab(console, f"rooms?name={name}", "Replay the round")
    open_each(console, press_made_up, {"Replay the round": "The last round will be voided."})
    api(club, "DELETE", path)
    open_tab(console, "results", "Void")


@pytest.mark.parametrize("mode", ["climb", "boss"])
def test_a_party_on_the_projector(club, pages, guest, mode):
    room = f"{mode[0]}7"
    api(club, "POST", "rooms", {"name": room, "rules": "modern", "mode": mode})
    player = guest(club, f"{mode[0]}8", room)
    projector = open_made_up(pages, link(club, f"/watch/{room}"))
    check(projector, "Sound on")
    api(club, "POST", f"rooms/{room}/start")
    projector.locator(".spotlight .name").wait_for()
    check(projector, "Jump in")
    player.send("leave")
    projector.locator(".outcome").wait_for()
    check(projector, "Sound on")
    api(club, "DELETE", f"rooms/{room}")


@pytest.mark.parametrize(("mode", "english"), [("climb", "Base camp"), ("boss", "Stomper")])
def test_a_party_in_the_viewer(club, pages, mode, english):
    match = MATCH.replace("0123abcd", "0123abc" + mode[0])
    file = scripted("900", Setup.newest("modern", mode, seats=3), ("F1", "F2", "F3"))
    (club.folder / "replays" / f"{match}.replay").write_bytes(file)
    page = open_made_up(pages, link(club, f"/replay/{match}"))
    check(page, english)
    page.keyboard.press("End")
    press_made_up(page, "Statistics")
    check(page, "Falls")


def test_the_served_viewer_and_its_details(club, pages, guest):
    pages.allow("status of 422")
    replay = club.folder / "replays" / f"{MATCH}.replay"
    replay.write_bytes(b"not a replay")
    page = open_made_up(pages, link(club, f"/replay/{MATCH}"))
    check(page, "Go to the game")

    setup = Setup.newest("modern", seats=2, options={"previews": 2})
    replay.write_bytes(scripted("60 drop 30 1:drop 30", setup, ("D1", "D2")))
    page.reload()
    check(page, "Verified")
    page.keyboard.press("End")
    check(page, "Stopped")
    press_made_up(page, "Statistics")
    check(page, "The timeline")

    guest(club, "D2", "D3")
    api(club, "POST", "hidden-names", {"player": "D2"})
    page.reload()
    press_made_up(page, "Statistics")
    check(page, "The timeline")
    expect(page.get_by_role("table")).to_contain_text(made_up("Player {number}").format(number=2))


def test_an_exported_viewer_and_its_coach(pages, tmp_path):
    replay, out = tmp_path / "game.replay", tmp_path / "game.html"
    replay.write_bytes(scripted("30 drop hold 30 drop 30 drop 30", Setup.newest("modern"), ("E1",)))
    with speaking(language()):
        assert main([str(replay), "--export", str(out)]) == 0
    page = open_made_up(pages, out.as_uri())
    press_made_up(page, "Review")
    page.locator(".advice").wait_for()
    check(page, "Worst")
    press_made_up(page, "Statistics")
    check(page, "Open or close the review")
