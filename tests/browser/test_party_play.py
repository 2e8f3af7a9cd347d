"""Climb and boss on the game's page, and a game beside a battle.

The tours are in the made-up language, so they also find any word that has missed the catalogue.
"""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from testbed.chromium import link
from testbed.made_up_language import made_up
from tests.browser.console_driver import api
from tests.browser.made_up import check_translated, made_up_server, open_made_up
from tests.browser.made_up import press_made_up as press
from tests.browser.menu_driver import check_screen, drop_until, top_out

NOTE_NOTICES = """
window.notices = new Set();
new MutationObserver(() => {
  for (const title of document.querySelectorAll(".party-notice b")) notices.add(title.textContent);
}).observe(document, { childList: true, subtree: true });
"""
SCENERY = """async ([mode, frames]) => {
  const { PALETTES } = await import("/shared/generated/tables.js");
  const { climb } = await import("/play/party/climb.js");
  const { bossFight } = await import("/play/party/boss-fight.js");
  const look = { palette: PALETTES.standard };
  const match = {
    names: [..."ABCDEFG"], setup: { teams: [], boss: 0 }, start: { badges: [] },
    climbs: { best: 11 },
  };
  const app = { settings: { ...look, values: {} } };
  const scenery = mode === "boss" ? bossFight(match) : climb(app, match, () => {});
  return frames.map(({ time, heights = [0], boss }) => {
    Object.assign(match, { boss, tick: 60 * time });
    const order = [...heights.keys()].sort((one, other) => heights[other] - heights[one]);
    const sounds = [];
    const notice = scenery.frame({ time, seat: 0, isOwn: true, heights, order, look, sounds });
    const beside = [...scenery.aside.children].map((it) => it.textContent).filter(Boolean);
    return { title: notice?.title ?? "", count: notice?.count ?? "", sounds, beside };
  });
}"""
REPORT = """async ([mode, match, result]) => {
  const { PALETTES } = await import("/shared/generated/tables.js");
  const { patch } = await import("/shared/dom.js");
  const reports = await import("/play/party/reports.js");
  const { own, room } = reports[`${mode}Report`](match, result, PALETTES.standard, 1);
  const holder = document.body.appendChild(document.createElement("div"));
  patch(holder, own, room);
  return holder.innerText;
}"""


@pytest.fixture
def server(tmp_path_factory, pages):
    with made_up_server(tmp_path_factory.mktemp("party")) as started:
        yield started
        pages.close()


def open_room(server, name, **settings):
    api(server, "POST", "rooms", {"name": name, "rules": "modern", "hold_start": True} | settings)
    return f"rooms/{quote(name)}"


def test_a_latecomer_climbs_falls_and_reloads(server, pages, guest):
    room = open_room(server, "Ĥíļļ", mode="climb", options={"time_limit": 3600})
    guest(server, "Ɓö", "Ĥíļļ")
    api(server, "POST", f"{room}/start")
    page = open_made_up(pages, link(server, "/?name=Åðå"), "phone")
    page.evaluate(NOTE_NOTICES)
    check_translated(page, "A climb is on. Jump in!")
    page.locator(".home .primary").click()
    check_translated(page, "Base camp")
    guest(server, "Çý", "Ĥíļļ")
    expect(page.locator(".ladder .name")).to_have_text([made_up("You"), "Ɓö", "Çý"])
    fell = made_up("Oops! Back in a moment")
    drop_until(page, lambda: page.evaluate("(text) => notices.has(text)", fell))

    page.reload()
    expect(page.locator(".ladder .own")).to_have_text(made_up("You"))
    api(server, "POST", f"{room}/end")
    check_translated(page, "Again")
    check_screen(page)
    press(page, "Again")
    check_translated(page, "Your teacher will start the game")
    check_translated(page, "Cancel ready")
    press(page, "How to play")
    check_translated(page, "Climb the mountain")


def test_a_host_fights_a_boss_alone_and_a_spectator_jumps_in(server, pages):
    host = open_made_up(pages, link(server, "/?name=Ĥö&room=Ðéñ&rules=modern"), "phone")
    press(host, "Room settings")
    host.get_by_label(made_up("Game"), exact=True).select_option(made_up("Boss"))
    host.get_by_label(made_up("Next boss")).select_option(made_up("Gloop"))
    expect(host.get_by_label(made_up("Time limit")).locator(":checked")).to_have_text("3:00")
    for setting in ("Teams", "First to", "Ranked"):
        expect(host.get_by_label(made_up(setting), exact=True)).to_have_count(0)
    press(host, "Close")
    press(host, "Ready")
    expect(host.locator(".boss")).to_contain_text(made_up("Gloop"))
    check_translated(host, "Damage")

    other = open_made_up(pages, link(server, "/?name=Ŵáţ&room=Ðéñ&watch=1"))
    expect(other.locator(".watched")).to_contain_text("Ĥö")
    check_translated(other, "Jump in")
    press(other, "Jump in")
    expect(other.locator(".game")).to_have_attribute("data-input", "keys")
    api(server, "POST", f"rooms/{quote('Ðéñ')}/end")
    check_translated(host, "Again")


def test_a_latecomer_plays_beside_a_battle_and_is_called_back(server, pages, guest):
    room = open_room(server, "Ƒíĝĥţ")
    for name in ("Öñé", "Ţŵö"):
        guest(server, name, "Ƒíĝĥţ")
    api(server, "POST", f"{room}/start")
    api(server, "POST", f"{room}/pause")
    page = open_made_up(pages, link(server, "/?name=Ļáţé&room=Ƒíĝĥţ"))
    check_translated(page, "You play in the next match")
    press(page, "Play while you wait")
    page.locator(".corner").wait_for()
    page.reload()
    expect(page.locator(".corner bdi")).to_have_text(["Öñé", "Ţŵö"])
    page.go_back()
    press(page, "Play while you wait")
    page.locator(".corner").wait_for()
    top_out(page)
    check_translated(page, "You will be called back for the next match")
    press(page, "Play again")
    page.locator(".game .corner").wait_for()

    api(server, "POST", f"{room}/end")
    page.locator(".corner canvas").first.wait_for(state="detached")
    api(server, "PATCH", room, {"speed": 2})
    check_translated(page, "Press Ready to play in the next match")
    press(page, "Ready")
    check_translated(page, "You will be called back for the next match")
    api(server, "POST", f"{room}/start", {"everyone": True})
    expect(page.locator(".game .board")).to_have_count(3)
    expect(page.locator(".corner")).to_have_count(0)


def test_what_is_said_in_play_and_in_the_results(server, pages):
    page = pages.open(link(server))

    heights = [[4, 30, 9, 6, 4, 1, 0], [10], [9], [10], [12], [13]]
    frames = [{"time": 10 * n, "heights": each} for n, each in enumerate(heights)]
    climb = page.evaluate(SCENERY, ["climb", frames])
    assert climb[0]["beside"] == ["C+5", "D+2", "You", "E=", "F−3"]
    # Neither the zone that a page opens in nor one that is reached twice is news.
    cheers = ["", "New zone: Forest", "", "", "Higher than ever before!", ""]
    assert [it["title"] for it in climb] == cheers

    resting = {"bar": 900, "attack": None, "strikes_at": 0, "blockers": []}
    stamping = resting | {"attack": "stamp", "strikes_at": 420}
    states = {
        0: resting, 1: stamping | {"blockers": [1]}, 5: stamping, 7: resting,
        8: stamping | {"strikes_at": 720}, 12: resting | {"blockers": [0]},
    }  # fmt: skip
    fight = page.evaluate(SCENERY, ["boss", [{"time": t, "boss": it} for t, it in states.items()]])
    assert [(it["title"], it["count"], it["sounds"]) for it in fight] == [
        ("", "", []),
        ("It is about to stamp!", "6", ["warning"]),
        ("It is about to stamp!", "2", ["count"]),
        ("", "", ["strike"]),
        ("It is about to stamp!", "4", ["warning"]),
        ("Blocked!", "", ["block"]),
    ]

    awards = [{"kind": "combo", "seat": 1, "value": 4}]
    match = {
        "seat": 0, "names": ["Ada", "<b>Bo"], "setup": {"seats": 2, "teams": [], "boss": 0},
        "start": {"badges": []}, "end": {"awards": awards}, "boss": {"bar": 41},
        "climbs": {"best": 12, "recent": [12, 7]},
    }  # fmt: skip
    standings = [
        {"place": place, "height": height, "lines": 9, "score": 0, "outcome": "finished"}
        for place, height in ((2, 21), (1, 40))
    ]
    text = page.evaluate(REPORT, ["climb", match, {"winners": [1], "standings": standings}])
    for line in ("9 m higher than ever", "Waterfall · 2nd of 2", "12\n7\n21", "Together: 61 m"):
        assert line in text
    text = page.evaluate(REPORT, ["boss", match, {"winners": [], "standings": standings}])
    for line in ("Stomper got away", "5% left", "Your damage: 21", "<b>Bo\nClears in a row: 4"):
        assert line in text
    assert "2nd" not in text
