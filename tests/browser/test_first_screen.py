"""The first screen's choices, and the cards by which a game is chosen."""

import json

from playwright.sync_api import expect

from testbed.chromium import link
from tests.browser.menu_driver import check_screen, press
from tests.browser.player_driver import LONG, at_home

CHOICES = ("Play alone", "Play a bot", "Learn", "Practise", "Today's challenge", "Find a match")


def choice(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_every_main_choice_is_above_the_fold_and_a_newcomer_is_steered(server, pages, guest):
    guest(server, "Bo", "5B")
    page = pages.open(link(server), "phone")
    for address in ("/", f"/?name={LONG}"):
        page.goto(link(server, address))
        check_screen(page, "1 here", "New here?", "My page" if "name" in address else "Your name")
        for width, height in ((640, 360), (360, 640)):
            page.set_viewport_size({"width": width, "height": height})
            for name in ("Join \u20685B\u2069", *CHOICES):
                expect(choice(page, name)).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("link", name="My page")).to_have_attribute(
        "href", "/player/Wilhelmina%20Wollstonecraf"
    )


def test_the_choices_say_how_far_the_player_has_come(server, pages):
    progress = {"stars": [3, 3, 3, 0, 0, 0, 0, 0, 0, 0], "lesson_done": True, "puzzles_due": 2}

    def relay(socket):
        def pass_on(text):
            event = json.loads(text)
            socket.send(json.dumps(event | progress) if event["type"] == "progress" else text)

        socket.connect_to_server().on_message(pass_on)

    page = pages.open(None, "phone")
    page.route_web_socket("**/ws*", relay)
    page.goto(link(server, "/?name=Ada"))
    expect(page.get_by_role("link", name="9 stars My page")).to_be_visible()
    expect(choice(page, "Play a bot")).to_have_accessible_description("Next: level 4")
    expect(choice(page, "Practise")).to_have_accessible_description("2 puzzles for you")
    expect(page.get_by_text("New here?")).to_have_count(0)


def test_the_rest_of_the_games_are_one_step_in_and_the_chosen_one_stays_in_sight(server, pages):
    page = at_home(pages, server, "Ada")
    press(page, "Play alone")
    cards = page.locator(".cards label")
    expect(cards).to_have_count(4 + 2)
    check_screen(page, "Keep going", "New style")
    press(page, "More choices")
    expect(cards).to_have_count(7 + 5)
    page.get_by_label("Survival").check()
    press(page, "Fewer choices")
    expect(cards).to_have_count(5 + 2)
    expect(page.get_by_label("Survival")).to_be_checked()
    press(page, "Play")
    expect(page).to_have_url(link(server, "/?solo=1&rules=modern&mode=survival#solo"))
