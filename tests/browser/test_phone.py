"""What a phone shows: a newcomer's plain game, and words that are whole, legible and in sight."""

import json

from playwright.sync_api import expect

from testbed.chromium import link
from tests.browser.game_page import wait_for_play
from tests.browser.menu_driver import enter, press, top_out
from tests.browser.node import run_node

UPRIGHT, SIDEWAYS = {"width": 360, "height": 640}, {"width": 640, "height": 360}
_POOR_TEXT = """(mayBeCut) => {
  const faults = [];
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { currentNode: node, currentNode: { parentElement: parent, data } } = walker;
    if (!data.trim() || !parent.checkVisibility() || parent.closest(".unseen")) continue;
    if (parseFloat(getComputedStyle(parent).fontSize) < 11) faults.push(`small: ${data}`);
    for (const { 0: word, index } of data.matchAll(/[\\p{L}\\p{N}]+/gu)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const lines = new Set([...range.getClientRects()].map(({ top }) => top));
      if (lines.size > 1) faults.push(`broken: ${word}`);
    }
    const box = parent.closest("h1, dt, dd");
    if (box && !box.matches(mayBeCut) && box.scrollWidth > box.clientWidth + 1) {
      faults.push(`cut: ${data}`);
    }
  }
  return faults;
}"""


def check_text(page):
    """Held either way, no text is tiny, no word is broken, and no heading or figure is cut."""
    for size in (SIDEWAYS, UPRIGHT):
        page.set_viewport_size(size)
        page.evaluate(
            "async () => { for (const _ of '123') await new Promise(requestAnimationFrame) }"
        )
        assert page.evaluate(_POOR_TEXT, ".bar h1") == [], size


def overlap(one, other):
    one, other = one.bounding_box(), other.bounding_box()
    return one["y"] < other["y"] + other["height"] and other["y"] < one["y"] + one["height"]


def test_a_newcomer_sees_no_numbers_until_they_ask_but_is_told_of_a_poor_connection(server, pages):
    lag = 0

    def relay(socket):
        def pass_on(text):
            event = json.loads(text)
            if event["type"] == "pong":
                text = json.dumps(event | {"stamp": event["stamp"] - lag})
            socket.send(text)

        socket.connect_to_server().on_message(pass_on)

    page = pages.open(None, "phone")
    page.route_web_socket("**/ws*", relay)
    page.goto(link(server, "/?name=Ada&solo=1&rules=modern&mode=sprint"))
    wait_for_play(page)
    labels, footer = page.locator(".side > .stats dt"), page.locator("footer")
    menu = page.get_by_role("dialog")
    expect(labels).to_have_text(["Level", "Rows", "Score"])
    expect(footer).to_have_text("")

    press(page, "Menu")
    expect(menu.locator("p.muted")).to_have_text("Modern")
    press(page, "Show the numbers")
    expect(labels.last).to_have_text("Keys/piece")
    expect(footer).to_contain_text(" ms")
    expect(footer).to_contain_text("Not ranked")
    check_text(page)

    top_out(page)
    figures = page.locator(".figures li")
    expect(figures).to_have_count(6)
    check_text(page)
    press(page, "Hide the numbers")
    expect(figures).to_have_count(3)
    expect(page.locator("main")).not_to_contain_text("ranked")

    press(page, "Show the numbers")
    press(page, "Play again")
    wait_for_play(page)
    expect(footer).to_contain_text("Ranked")
    press(page, "Menu")  # The pause is what takes the ranking away.
    expect(menu).to_contain_text("Not ranked")

    press(page, "Hide the numbers")
    lag = 0.4
    expect(footer.locator("> :last-child")).to_have_text("poor connection")


def test_a_room_of_long_names_and_four_teams(server, pages, guest):
    room = "Wednesdayafternoonclub"
    names = ("Christopherrobinson", "Wilhelmina Wollstonecraf", "Bo")
    others = [guest(server, name, room, rules="modern") for name in names]
    others[0].send("configure", teams=4, first_to=3)
    others[0].wait_for("room", lambda it: it["first_to"] == 3)
    page = enter(pages, server, "Maximiliansworthy", room, "phone")
    others[2].send("say", text="hello")
    for size in (SIDEWAYS, UPRIGHT):
        page.set_viewport_size(size)
        for part in (page.get_by_text("hello"), page.get_by_label("Message", exact=True)):
            expect(part).to_be_in_viewport(ratio=1)
            part.click(trial=True)  # Nothing covers it.
    check_text(page)

    page.evaluate("async () => (await import('/shared/ui/messages.js')).toast('Hello', 600)")
    toast = page.locator("#toasts p").last
    assert not overlap(toast, page.get_by_role("button", name="Leave"))
    press(page, "Room settings")
    assert not overlap(toast, page.get_by_role("button", name="Close"))
    press(page, "Close")

    page.evaluate("""() => {
      localStorage["tetris.settings"] = JSON.stringify({ version: 2, statistics: "on" });
      dispatchEvent(new Event("storage"));
    }""")
    for other in others:
        other.send("ready")
    press(page, "Ready")
    wait_for_play(page)
    expect(page.locator(".game h1")).to_contain_text("Gold")
    check_text(page)


def test_a_long_name_wins_whole(server, pages, guest):
    rival = guest(server, "Christopherrobinson", "club", rules="modern")
    page = enter(pages, server, "Maximiliansworthy", "club", "phone")
    rival.send("ready")
    press(page, "Ready")
    wait_for_play(page)
    top_out(page)
    check_text(page)


def test_a_best_needs_a_row_and_a_teammate_is_no_rival():
    said = run_node(
        """
        import { soloReport } from "./play/results/result-report.js";
        import { describeEntry } from "./shared/rankings/rows.js";
        const modes = [{ name: "endless", ranked_by: "score" }];
        const app = { catalog: { modes, room_modes: modes }, settings: {} };
        const setup = { mode: "endless", rules: "modern" };
        const match = { setup, start: {}, end: { ranked: true }, confirmed: () => null };
        const reports = [0, 1].map((lines) =>
          soloReport(app, match, { ticks: 60, standings: [{ score: 200, lines, pieces: 9 }] }));
        const rows = [[4, 0], [4, 1], [3, 1]].map(([seats, teammates]) => {
          const entry = { ...setup, seats, teammates, rival: "Bo", place: 1, ticks: 1, date: 0 };
          return describeEntry(app.catalog, "history", entry, 0).title;
        });
        console.log(JSON.stringify([reports.map((it) => [it.title, it.celebrates]), rows]));
        """
    )
    assert said == [
        [["Game over", False], ["New record!", True]],
        ["Against 3 others", "Against 2 others", "Against \u2068Bo\u2069"],
    ]
