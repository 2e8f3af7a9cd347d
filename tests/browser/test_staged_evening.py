"""Groups into a top 8, run from the console with bots and browsers, a latecomer and a crash."""

import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from testbed.chromium import link
from testbed.commands import HURRIED, command, end, environment
from tests.browser.console_driver import api, go, open_console, rows
from tests.browser.menu_driver import heading, lose_until, press

GROUPS, FINALS = "Cup", "Cup finals"
CARELESS = """
import random

chance = random.Random(1)

def choose(view):
    tallest = sorted(view.placements, key=lambda it: min(row for row, _ in it.cells))
    return chance.choice(tallest[:12])
"""
"""It tops out within seconds, which keeps every set short."""


@pytest.fixture
def start_bots(tmp_path):
    source = tmp_path / "careless.py"
    source.write_text(CARELESS)
    with ExitStack() as stack:

        def start(server, count):
            call = [command("tetris-client"), server.address, f"--room={GROUPS}", "--name=Robot"]
            call += [f"--bot=py:{source}:choose", f"--count={count}", "--pps=6"]
            bots = subprocess.Popen(call, env=environment(tmp_path), stdout=subprocess.DEVNULL)
            stack.callback(end, bots)

        yield start


def start(console):
    press(console, "Start the tournament")
    press(console, "Start")
    expect(heading(console, "Standings so far")).to_be_visible()


def test_groups_go_into_a_top_8_with_a_latecomer_and_a_crash(pages, start_server, start_bots):
    pages.allow_outage()
    server = start_server(timings=HURRIED)
    console = open_console(pages, server)

    def report(name):
        return api(server, "GET", f"tournaments/{name.replace(' ', '%20')}")

    def come(name):
        size = {"width": 420, "height": 480}
        return pages.open(link(server, f"/?name={name}&room={GROUPS}"), viewport=size)

    go(console, "Tournaments")
    press(console, "New tournament")
    form = console.get_by_role("dialog")
    form.get_by_label("Name").fill(GROUPS)
    form.get_by_role("radio", name="Round robin").check()
    form.get_by_label("Groups", exact=True).select_option("3")
    form.get_by_label("First to", exact=True).select_option("1")
    form.get_by_label("Late entry").uncheck()
    press(console, "Create")
    expect(heading(console, GROUPS)).to_be_visible()
    start_bots(server, 7)
    people = [come("Ada")]
    expect(rows(console, "Entrants")).to_have_count(8)
    start(console)

    # Hold keeps the groups from ending before the latecomer's page has loaded.
    console.get_by_label("Hold").check()
    people.append(come("Bo"))
    press(console, "Enter: Bo")
    expect(rows(console, "Group 3")).to_have_count(3)
    expect(rows(console, "Group 3").filter(has_text="came late")).to_contain_text("Bo")
    press(console, "Next stage: its top 8")
    form.get_by_label("First to", exact=True).select_option("1")
    press(console, "Create")
    expect(console.get_by_role("button", name="Start the tournament")).to_be_disabled()
    go(console, f"Open: {GROUPS}")
    console.get_by_label("Hold").uncheck()
    lose_until(people, lambda: len(report(GROUPS)["sets"]) >= 4)

    before = report(GROUPS)
    server.process.kill()
    server.process.wait()
    assert before["state"] == "running"
    expect(console.get_by_role("alert").first).to_contain_text("not answering")
    server = start_server("--port", server.port, timings=HURRIED)
    lose_until(people, lambda: report(GROUPS)["state"] == "finished")
    groups = report(GROUPS)
    assert all(it in groups["sets"] for it in before["sets"])
    assert [it["forfeit"] for it in groups["sets"]] == [False] * 9
    expect(console.get_by_text("through to")).to_have_count(8)

    go(console, f"Open: {FINALS}")
    expect(console.get_by_text("8 of 8 are here.")).to_be_visible()
    expect(rows(console, "Not through")).to_have_count(1)
    places = {it["name"]: it["place"] for it in groups["standings"]}
    seeds = [it["name"] for it in report(FINALS)["entrants"]]
    assert sorted(places[name] for name in seeds) == sorted(places.values())[:8]
    start(console)
    lose_until(people, lambda: report(FINALS)["state"] == "finished")
    finals = report(FINALS)
    assert [it["forfeit"] for it in finals["sets"]] == [False] * 7
    expect(rows(console, "Standings").locator(".place")).to_have_text(
        ["1st", "2nd", "3rd", "3rd", "5th", "5th", "5th", "5th"]
    )
    expect(rows(console, "Standings").first).to_contain_text(finals["sets"][-1]["winner"])
