"""The projector, with nobody touching it but to give a password."""

import http.client
import json
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from testbed.chromium import link
from testbed.commands import PATIENCE, wait_until
from tests.browser.console_driver import go, open_console
from tests.browser.menu_driver import Guest, enter, heading, press
from tests.browser.node import run_node

_PAINTED_WELLS = """() => [...document.querySelectorAll(".frame canvas")].filter((well) =>
  well.getContext("2d").getImageData(0, 0, well.width, well.height).data.some(Boolean)).length"""


def organise(server, method, path, **body):
    key = (server.folder / "admin.key").read_text().strip()
    headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, PATIENCE)) as connection:
        connection.request(method, f"/api/{path}", json.dumps(body), headers)
        reply = connection.getresponse()
        assert reply.status < 300, reply.read()


@pytest.fixture
def guests():
    with ExitStack() as stack:
        yield lambda server, room, *names, **join: [
            stack.enter_context(closing(Guest(server, name, room, **join))) for name in names
        ]


def rows(page, name):
    return page.get_by_role("list", name=name).get_by_role("listitem")


def test_a_room_from_before_it_exists_to_its_podium(pages, server, guests):
    page = pages.open(link(server, "/watch/club"), reduced_motion="reduce")
    expect(heading(page, "Not open yet")).to_be_visible()
    ada, bob, cy = guests(server, "club", "Ada", "<b>Bob", "Cy", rules="modern")
    ada.send("ready")
    bob.send("ready")
    expect(heading(page, "2 of 3 ready")).to_be_visible()
    expect(page.locator(".waited .name")).to_have_text(["Cy"])
    expect(page.locator(".address")).to_have_text(f"club.test:{server.port}")
    room = ada.wait_for("room", lambda room: len(room["members"]) == 4)
    assert (room["host"], room["members"][3]["watching"]) == ("Ada", True)
    assert page.evaluate("localStorage.length") == 0
    expect(page.locator("body")).to_have_css("cursor", "none")

    bob.send("say", text="<i>rude")
    organise(server, "POST", "announcements", text="Pizza")
    expect(page.get_by_text("Pizza")).to_be_visible()
    expect(page.get_by_text("rude")).to_have_count(0)
    organise(server, "PATCH", "chat", projector=True)
    expect(rows(page, "Chat")).to_have_text(["<b>Bob <i>rude"])
    organise(server, "DELETE", "chat")
    expect(rows(page, "Chat")).to_have_count(0)

    cy.send("ready")
    expect(page.locator(".seat")).to_have_count(3)
    organise(server, "POST", "rooms/club/pause")
    expect(page.locator(".sign")).to_contain_text("by the organiser")
    organise(server, "POST", "rooms/club/resume")
    expect(page.locator(".sign")).to_be_hidden()
    cy.send("leave")
    expect(rows(page, "Knock-outs")).to_have_text(["3rdCyleft"])
    expect(page.locator(".seat .name")).to_have_text(["Ada", "<b>Bob"])
    organise(server, "POST", "renamings", player="Ada", name="Ann")
    expect(page.locator(".seat .name")).to_have_text(["Ann", "<b>Bob"])
    ada.send("leave")
    expect(rows(page, "Places").locator(".name")).to_have_text(["<b>Bob", "Ann", "Cy"])
    expect(page.locator(".confetti")).to_have_count(0)

    bob.send("leave")
    bob.wait_for("lobby", lambda lobby: not lobby["rooms"])
    expect(rows(page, "Podium")).to_have_count(3)


def test_a_match_that_is_ended_shows_no_places(pages, server, guests):
    page = pages.open(link(server, "/watch/club"), reduced_motion="reduce")
    player = enter(pages, server, "Ada", "club")
    (bob,) = guests(server, "club", "Bob", rules="modern")
    bob.send("ready")
    press(player, "Ready")
    expect(page.locator(".seat")).to_have_count(2)
    organise(server, "POST", "rooms/club/end")
    expect(page.locator(".seat")).to_have_count(0)
    assert page.locator(".outcome").count() == 0
    expect(player.get_by_text("did not finish, so nobody won")).to_be_visible()
    console = open_console(pages, server)
    go(console, "Results")
    expect(rows(console, "Matches")).to_contain_text(["stopped"])


def test_a_locked_tournament_through_a_restart_and_a_closed_door(pages, start_server, guests):
    pages.allow_outage()
    server = start_server()
    organise(server, "POST", "tournaments", name="Cup", rules="modern", password="sesame")
    organise(server, "PATCH", "door", closed=True)
    page = pages.open(link(server, "/watch/cup"))
    expect(page.get_by_text("The door is closed")).to_be_visible()
    organise(server, "PATCH", "door", closed=False)
    for password in ("wrong", "sesame"):
        page.get_by_label("Its password").fill(password)
        page.keyboard.press("Enter")
        if password == "wrong":
            expect(page.get_by_text("That is not the password.")).to_be_visible()
    entrants = guests(server, "Cup", "Ada", "Bob", "Cy", password="sesame")
    expect(heading(page, "3 entrants")).to_be_visible()

    organise(server, "POST", "tournaments/Cup/start", seeding=["Ada", "Bob", "Cy"])
    for entrant in entrants[1:]:
        entrant.wait_for("room", lambda room: room["name"] != "Cup")
        entrant.send("ready")
    expect(page.locator(".set.shown .name")).to_have_text(["Bob", "Cy"])
    expect(page.locator(".seat .name")).to_have_text(["Bob", "Cy"])
    organise(server, "POST", "tournaments/Cup/sets/main-1-2/score", wins=[0, 1])
    expect(page.locator(".set.shown .name")).to_have_text(["Ada", "Cy"])

    server.stop()
    expect(page.get_by_text("Waiting for the server.")).to_be_visible()
    server = start_server("--port", server.port)
    expect(page.locator(".trouble")).to_be_hidden()
    organise(server, "POST", "tournaments/Cup/sets/main-2-1/score", wins=[0, 1])
    expect(rows(page, "Places")).to_have_text(["1stCy2–0", "2ndAda0–1", "3rdBob0–1"])


def test_a_locked_room_is_asked_about_once_and_a_ranked_pause_hides_its_wells(pages, server):
    organise(server, "POST", "rooms", name="club", rules="modern")
    for name in ("Ada", "Bob"):
        enter(pages, server, name, "club", "phone")
    organise(server, "PATCH", "rooms/club", password="sesame")
    page = pages.open(link(server, "/watch/club"))
    page.get_by_label("Its password").fill("sesame")
    page.keyboard.press("Enter")
    expect(heading(page, "0 of 2 ready")).to_be_visible()
    page.reload()
    organise(server, "POST", "rooms/club/start")
    wait_until(lambda: page.evaluate(_PAINTED_WELLS) == 2, "the wells")
    organise(server, "POST", "rooms/club/pause")
    expect(page.locator(".sign")).to_contain_text("Paused")
    assert page.evaluate(_PAINTED_WELLS) == 0


def test_the_pages_of_the_largest_bracket_show_every_set_in_play_and_none_is_crowded():
    pages = run_node("""
        import { bracketPages } from "./watch/bracket-pages.js";
        const round = (section, size, number) => ({
          section,
          stage_phrase: { code: "stage_round" },
          sets: Array.from({ length: size }, (_, n) => (
            { key: `${section} ${number} ${n}`, bye: false, wins: null })),
        });
        const main = [128, 64, 32, 16, 8, 4, 2, 1].map((size, n) => round("main", size, n));
        const losers = [64, 64, 32, 32, 16, 16].map((size, n) => round("losers", size, n));
        for (const set of main[0].sets) set.wins = [1, 0];
        console.log(JSON.stringify(bracketPages([...main, ...losers])));
    """)
    columns = [[it["key"] for it in round["sets"]] for (part,) in pages for round in part]
    assert {len(column) for column in columns} == {8, 4, 2}
    shown = [key for column in columns for key in column]
    assert len(shown) == len(set(shown))
    assert {f"{side} {n}" for side in ("main 1", "losers 0") for n in range(64)} <= set(shown)
    assert "main 0 0" not in shown


def test_play_ins_and_the_set_for_third_place_are_shown_beside_the_tree():
    pages = run_node("""
        import { bracketPages } from "./watch/bracket-pages.js";
        const round = (section, code, ...keys) => ({
          section,
          stage_phrase: { code },
          sets: keys.map((key) => ({ key, players: [1, 2], wins: key === "done" ? [1, 0] : null })),
        });
        console.log(JSON.stringify(bracketPages([
          round("late", "stage_play_in", "done", "play-in"),
          round("main", "stage_semi_final", "a", "b"),
          round("final", "stage_third_place", "third"),
          round("main", "stage_final", "final"),
        ])));
    """)
    (parts,) = pages
    keys = [[[it["key"] for it in round["sets"]] for round in part] for part in parts]
    assert keys == [[["a", "b"], ["final"]], [["play-in"]], [["third"]]]


def test_a_sprints_clock_the_tables_of_groups_and_an_ending_with_no_champion(pages, server, guests):
    organise(server, "POST", "tournaments", name="Heat", format="sprint", minutes=5)
    organise(server, "POST", "tournaments/Heat/start")
    page = pages.open(link(server, "/watch/Heat"))
    expect(page.locator("time")).to_contain_text("4:")
    expect(page.locator(".code")).to_be_visible()
    guests(server, "Heat", "Ada")
    expect(rows(page, "Table")).to_have_text(["–Ada"])

    organise(server, "POST", "tournaments", name="Cup", format="round_robin", groups=2)
    guests(server, "Cup", *"BCDE")
    page.goto(link(server, "/watch/Cup"))
    expect(heading(page, "4 entrants")).to_be_visible()
    organise(server, "POST", "tournaments/Cup/start", seeding=list("BCDE"))
    expect(rows(page, "Group 2").locator(".name")).to_have_text(["C", "D"])

    organise(server, "POST", "tournaments", name="Void", no_show_seconds=5)
    for name in "BC":
        organise(server, "POST", "tournaments/Void/entrants", player=name)
    organise(server, "PATCH", "tournaments/Void", held=True)
    organise(server, "POST", "tournaments/Void/start")
    for name in "BC":
        organise(server, "POST", "tournaments/Void/withdrawals", player=name)
    page.goto(link(server, "/watch/Void"))
    expect(heading(page, "There is no champion")).to_be_visible()
    expect(rows(page, "Podium")).to_have_count(0)


def test_the_live_set_is_followed_to_its_end_and_then_goes_to_those_shown_least():
    chosen = run_node("""
        import { LiveChoice } from "./watch/live-choice.js";
        const set = (room, players, but) => ({ room, players, playing: true, missing: [], ...but });
        const [choice, chosen] = [new LiveChoice(), []];
        const at = (now, ...live) => (choice.update(live, now), chosen.push(choice.set?.room));
        at(0, set("a", [0, 1], { playing: false }), set("b", [2, 3]));
        at(1, set("a", [0, 1]), set("b", [2, 3], { playing: false }));
        at(2, set("c", [2, 4]), set("d", [5, 6]));
        at(5, set("c", [2, 4]), set("d", [5, 6]));
        at(6, set("c", [2, 4]), set("d", [5, 6], { missing: [5] }));
        at(10);
        console.log(JSON.stringify(chosen));
    """)
    assert chosen == ["b", "b", "b", "d", "c", None]
