"""A player stays one person on a second tab, another device and under a new name, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from testbed.chromium import link
from testbed.commands import wait_until
from tests.browser.console_driver import api
from tests.browser.game_page import wait_for_play
from tests.browser.menu_driver import (
    check_screen,
    drop_until,
    enter,
    heading,
    press,
    record_requests,
    row,
    start_match,
    top_out,
)
from tests.browser.player_driver import (
    LONG,
    all_stored,
    at_home,
    cards,
    give,
    here,
    name_field,
    new_tab,
    rename,
    seat_code,
    you_are,
)


def test_a_second_scan_takes_the_seat_in_mid_match_and_the_first_tab_lets_it(server, pages, guest):
    first = enter(pages, server, "Ada", "club", "phone")
    ben = guest(server, "Ben", "club")
    start_match(first, ben)
    second = new_tab(first, link(server, "/?room=elsewhere"))
    wait_for_play(second)
    expect(second.locator("#toasts")).to_contain_text("You are still playing here")
    check_screen(first, "Playing somewhere else")
    assert "Ben" not in first.content()

    requests = record_requests(first)
    first.keyboard.press("Enter")
    first.evaluate("dispatchEvent(new Event('online'))")
    first.reload()
    first.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    check_screen(first, "You are now playing in another tab")
    assert requests == [] and here(server) == ["Ada", "Ben"]

    press(first, "Play here")
    wait_for_play(first)
    expect(heading(second, "Playing somewhere else")).to_be_visible()
    second.close()
    ben.close()
    expect(heading(first, "You won!")).to_be_visible()


def test_a_second_tab_keeps_a_game_alone_and_asks_before_it_leaves_one(server, pages):
    solo = link(server, "/?name=Ada&solo=1&rules=modern&mode=zen")
    first = pages.open(solo, "phone")
    wait_for_play(first)
    second = first.context.new_page()
    requests = record_requests(second)
    second.goto(solo)
    wait_for_play(second)
    assert not {"solo", "leave"} & set(requests)
    third = new_tab(first, link(server, "/?room=club"))
    check_screen(third, "Leave the game?")
    press(third, "Leave")
    expect(row(third, "Ada")).to_contain_text("you")

    third.goto(solo)
    wait_for_play(third)
    third.goto(link(server, "/?name=Ada&room=club"))
    expect(row(third, "Ada")).to_contain_text("you")


def test_a_link_to_a_game_alone_makes_no_player_of_one_who_gave_no_name(server, pages):
    solo = link(server, "/?solo=1&rules=modern&mode=zen")
    page = pages.open(solo, "phone")
    wait_for_play(page)
    requests = record_requests(page)
    page.reload()
    wait_for_play(page)
    assert "solo" not in requests
    page.goto(link(server))
    give(page, "Ada")
    press(page, "Someone else's turn")
    page.goto(solo)
    expect(page.get_by_role("group", name="Who is playing?")).to_have_text("Ada")
    press(page, "Ada")
    wait_for_play(page)
    assert here(server) == ["Ada"]


def test_a_code_adds_a_device_for_good_and_is_never_a_name(start_server, pages):
    pages.allow_outage()
    server = start_server()
    old = enter(pages, server, "Maya", "club")
    code = seat_code(server, "Maya")
    new = pages.open(link(server), "phone")
    give(new, code.lower().replace("-", " "))
    expect(row(new, "Maya")).to_contain_text("you · host")
    expect(heading(old, "Playing somewhere else")).to_be_visible()

    late = pages.open(link(server), "phone")
    for typed, answer in {code: "wrong, used or too old", f"{code[:-1]}1": "a mistake"}.items():
        give(late, typed)
        check_screen(late, answer)
    assert here(server) == ["Maya"]
    assert code[:4] not in (all_stored(new) + all_stored(late)).upper()

    server.stop()
    server = start_server("--port", server.port)
    new.goto(link(server))
    expect(you_are(new, "Maya")).to_be_visible()
    expect(heading(old, "Playing somewhere else")).to_be_visible()
    pages.close()


def test_a_cards_link_needs_no_tap_and_leaves_no_trace(server, pages, guest):
    ada, ben = cards(server, "Ada", "Ben")
    rival = guest(server, "Rival", "club")
    page = pages.open(link(server, f"/?room=club#code={ada}"), "phone")
    expect(row(page, "Ada")).to_contain_text("you")
    start_match(page, rival)

    page.evaluate("window.isSamePage = true")
    address = page.url
    page.goto(f"{address}#code={ada}")
    wait_until(lambda: page.evaluate("location.href") == address, "the code to go")
    page.goto(f"{address}#code=BBB-BBB-222")
    check_screen(page, "wrong, used or too old")
    press(page, "OK")
    page.goto(f"{address}#code={ben}")
    check_screen(page, "will be out of it")
    press(page, "Cancel")
    wait_until(lambda: here(server) == ["Ada", "Rival"], lambda: here(server))
    assert page.evaluate("isSamePage")
    page.reload()
    wait_for_play(page)

    page.goto(link(server, f"/#code={ben}"))
    press(page, "Leave")
    expect(you_are(page, "Ben")).to_be_visible()
    assert rival.wait_for("end")["result"]["standings"][1]["outcome"] == "left"
    assert here(server) == ["Ben", "Rival"]
    visited = page.context.new_cdp_session(page).send("Page.getNavigationHistory")["entries"]
    assert not [entry["url"] for entry in visited if "code" in entry["url"]]
    assert ada not in all_stored(page) and ben not in all_stored(page)


def test_a_wrong_card_does_not_play_on_as_the_last_child(server, pages):
    tablet = at_home(pages, server, "Ada")
    tab = new_tab(tablet, link(server, "/?room=club#code=BBB-BBB-222"))
    check_screen(tab, "wrong, used or too old", "Who is playing?")
    expect(you_are(tablet, "Ada")).to_be_visible()
    tab.goto(f"{tab.url}#code={cards(server, 'Ben')[0]}")
    expect(row(tab, "Ben")).to_contain_text("you")


def test_a_name_that_is_taken_leads_to_a_code_the_organiser_or_another_name(server, pages):
    at_home(pages, server, LONG).close()
    page = pages.open(link(server, "/?room=club"), "phone")
    give(page, LONG)
    check_screen(page, "Is that you?", LONG)
    for typed, answer in {"Ada": "like BCDF-234", "BBBB-222": "wrong, used or too old"}.items():
        page.get_by_label("Your code", exact=True).fill(typed)
        press(page, "It's me")
        check_screen(page, answer)
    press(page, "Ask the organiser")
    check_screen(page, "Your number is 1.")
    api(server, "POST", "refused-claims", {"number": 1})
    check_screen(page, "The organiser says that you are not")
    press(page, "No, choose another name")
    give(page, "Mia 🩷")
    expect(row(page, "Mia 🩷")).to_contain_text("you")

    asker = pages.open(link(server, "/?room=club"), "phone")
    give(asker, LONG)
    press(asker, "Ask the organiser")
    expect(asker.locator(".number")).to_have_text("2")
    asker.reload()
    expect(asker.locator(".number")).to_have_text("2")
    api(server, "POST", "allowed-claims", {"numbers": [2]})
    expect(row(asker, LONG)).to_contain_text("you")

    with_code = pages.open(link(server), "phone")
    give(with_code, LONG)
    with_code.get_by_label("Your code", exact=True).fill(seat_code(server, LONG))
    press(with_code, "It's me")
    expect(row(with_code, LONG)).to_contain_text("you")


def test_two_of_one_name_at_the_door_show_numbers_and_only_the_chosen_gets_in(server, pages):
    api(server, "PATCH", "door", {"closed": True})
    waiting = []
    for number in "12":
        waiting.append(pages.open(link(server, "/?name=Ada&room=club"), "phone"))
        expect(waiting[-1].locator(".number")).to_have_text(number)
    check_screen(waiting[1], "let Ada in")
    api(server, "POST", "admissions", {"player": "Ada", "number": 2})
    expect(row(waiting[1], "Ada")).to_contain_text("you")
    press(waiting[0], "Stop waiting")
    check_screen(waiting[0], "The door is closed")
    expect(name_field(waiting[0])).to_have_value("")


def test_a_browser_that_has_lost_its_storage_needs_no_typing(server, pages):
    page = at_home(pages, server, "Ada")
    api(server, "PATCH", "door", {"closed": True})
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    page.goto(link(server, "/?room=club"))
    expect(row(page, "Ada")).to_contain_text("you")


def test_the_last_releases_name_leads_to_the_numbered_player_that_it_made(server, pages):
    at_home(pages, server, "Ada")
    page = pages.open(link(server, "/?name=Ada"))
    expect(page.locator("#toasts")).to_contain_text(re.compile("is taken.*you are .Ada 2"))
    page.evaluate(
        """() => {
          localStorage.removeItem("tetris.player");
          localStorage.setItem("tetris.settings", '{"version": 1, "name": "Ada", "volume": 5}');
        }"""
    )
    tab = new_tab(page, link(server))
    expect(heading(page, "Playing somewhere else")).to_be_visible()
    expect(you_are(tab, "Ada 2")).to_be_visible()
    stored = tab.evaluate(
        "['player', 'settings'].map((it) => JSON.parse(localStorage[`tetris.${it}`]))"
    )
    player = api(server, "GET", "players/Ada%202")["id"]
    assert stored == [
        {"version": 1, "player": player, "name": "Ada 2"},
        {"version": 2, "volume": 5, "statistics": "on"},
    ]


def test_a_lone_hosts_new_name_changes_nothing_else(server, pages, guest):
    guest(server, "Ben", "other")
    page = at_home(pages, server, "Ada")
    press(page, "All rooms")
    press(page, "Make a room")
    page.get_by_label("The room's name").fill("Den")
    press(page, "More choices")
    page.get_by_label("Password").fill("sesame")
    press(page, "Make it")
    page.get_by_label("Message", exact=True).fill("hello")
    press(page, "Send")
    expect(page.get_by_role("log")).to_have_text("Ada hello")
    press(page, "Edit Ada")
    press(page, "Your name, badge and devices")
    rename(page, "Ben")
    check_screen(page, "Someone else has that name.")
    page.get_by_label("Your name", exact=True).fill(LONG)
    press(page, "Change")
    expect(page.get_by_role("dialog")).to_have_count(1)
    press(page, "Close")
    expect(row(page, LONG)).to_contain_text("you · host")
    expect(page.get_by_role("log")).to_have_text(f"{LONG} hello")
    check_screen(page, "Den", "Password")
    expect(row(new_tab(page, link(server, "/?name=Ada")), LONG)).to_contain_text("you")


def test_the_organisers_rename_shows_everywhere_and_puts_nobody_out(server, pages):
    api(server, "PATCH", "chat", {"projector": True})
    ada, ben = (enter(pages, server, name, "Rude") for name in ("Rude", "Ben"))
    screen = pages.open(link(server, "/watch/Rude"))
    expect(row(screen, "Ben")).to_be_visible()
    ada.get_by_label("Message", exact=True).fill("hello")
    press(ada, "Send")
    expect(ben.get_by_role("log")).to_have_text("Rude hello")
    for page in (ada, ben):
        press(page, "Ready")
    wait_for_play(ben)

    api(server, "POST", "renamings", {"player": "Rude", "name": "Otter"})
    expect(screen).to_have_url(link(server, "/watch/Otter"))
    expect(screen.get_by_role("list", name="Chat")).to_have_text("Otter hello")
    expect(ben).to_have_url(re.compile("room=Otter"))
    top_out(ben)
    expect(screen.get_by_role("list", name="Podium")).to_contain_text("Otter")

    expect(ada.locator(".results")).to_be_visible()
    ada.evaluate(
        """new MutationObserver(() => (window.sawGame ||= !!document.querySelector(".game")))
          .observe(document.body, { childList: true, subtree: true })"""
    )
    api(server, "POST", "renamings", {"player": "Otter", "name": "Heron"})
    expect(ada.get_by_role("list", name="Podium")).to_contain_text("Heron")
    assert ada.evaluate("[sawGame, toasts.innerText.includes('Otter')]") == [False, False]
    for page in (ben, screen):
        expect(page.get_by_role("list", name="Podium")).to_contain_text("Heron")
        expect(page.locator("body")).not_to_contain_text(re.compile("Rude|Otter"))
    press(ben, "Back to the room")
    press(ben, "Edit Heron")
    ben.get_by_role("switch", name="Mute").click()
    expect(row(ben, "Heron")).to_contain_text("muted")
    press(ada, "Back to the room")
    expect(ada.get_by_role("log")).to_have_text("Heron hello")
    ada.goto("about:blank")
    api(server, "DELETE", "renamings/Heron")
    expect(row(ben, "Rude")).to_contain_text("muted")
    ada.goto(link(server))
    expect(row(ada, "Rude")).to_contain_text("you")


def test_after_a_removal_is_undone_the_big_button_leads_back(server, pages, guest):
    guest(server, "Host", "club")
    page = enter(pages, server, "Ada", "club")
    api(server, "POST", "rooms/club/removals", {"player": "Ada"})
    press(page, "OK")
    expect(page.get_by_role("button", name="Start a room")).to_be_visible()
    api(server, "DELETE", "rooms/club/removals/Ada")
    page.get_by_role("button", name=re.compile("Join .club")).click()
    expect(row(page, "Ada")).to_contain_text("you")


def test_each_choice_of_names_is_explained_and_only_what_works_is_offered(server, pages):
    def choose(policy):
        api(server, "PATCH", "names", {"policy": policy})

    choose("approved")
    page = pages.open(link(server), "phone")
    check_screen(page, "You have a made-up name until")
    name_field(page).fill(LONG)
    press(page, "Rankings")
    press(page, "Back")
    expect(page.locator("main")).to_contain_text(re.compile("You are .+ until the organiser has"))
    check_screen(page)
    page.locator("button.who").click()
    change = page.get_by_role("button", name="Change your name")
    change.click()
    expect(page.get_by_label("Your name", exact=True)).to_have_value(LONG)
    check_screen(page, "until the organiser has seen the new one")

    choose("nicknames")
    expect(page.get_by_role("dialog")).to_have_count(1)
    expect(page.get_by_role("dialog")).to_contain_text("Everyone has a made-up name here")
    expect(change).to_have_count(0)
    choose("any")
    expect(change).to_be_visible()
    press(page, "Close")
    expect(you_are(page, LONG)).to_be_visible()

    (card,) = cards(server, "Ben")
    choose("class_list")
    other = pages.open(link(server), "phone")
    check_screen(other, "Type the code on your card")
    give(other, "Stranger")
    check_screen(other, "Only the class can play here")
    give(other, card)
    press(other, "Edit Ben")
    press(other, "Your name, badge and devices")
    check_screen(other, "Your name comes from the class list.")


@pytest.mark.parametrize("kind", ["rooms", "tournaments"])
def test_a_link_elsewhere_leaves_her_in_the_set_that_waits_for_her(start_server, pages, kind):
    pages.allow_outage()
    server = start_server()
    api(server, "POST", kind, {"name": "Cup", "rules": "modern", "first_to": 3})
    ada, ben = (enter(pages, server, name, "Cup", "phone") for name in ("Ada", "Ben"))
    api(server, "POST", f"{kind}/Cup/start")
    wait_for_play(ben)
    if kind == "rooms":
        drop_until(ben, lambda: "'wins': 1" in str(api(server, "GET", "rooms/Cup")))
    # A restart takes her place at once, as sleeping does after a minute.
    for page in (ada, ben):
        page.goto("about:blank")
    server.stop()
    server = start_server("--port", server.port)
    tab = new_tab(ada, link(server, "/?room=elsewhere"))
    expect(tab.locator("#toasts")).to_contain_text("You are still playing here")
    assert [it["name"][:3] for it in api(server, "GET", "overview")["rooms"]] == ["Cup"]
    expect(row(tab, "Ada")).to_contain_text("you")
    pages.close()


def test_a_pupil_who_types_her_name_is_asked_for_at_once_and_may_find_her_card(server, pages):
    (card,) = cards(server, LONG)
    page = pages.open(link(server, "/?room=club"), "phone")
    give(page, LONG)
    check_screen(page, "Your number is 1.", "That is not me")
    for typed, answer in {"BBBB-222": "wrong, used or too old", card: "you · host"}.items():
        page.get_by_label("Your code", exact=True).fill(typed)
        press(page, "It's me")
        check_screen(page, answer)
    assert api(server, "GET", "overview")["claims"] == []
