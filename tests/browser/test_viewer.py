"""The replay viewer in Chromium, from a server and from a file."""

import gzip
import json

import psutil
from playwright.sync_api import expect

from testbed.chromium import link
from testbed.commands import PATIENCE, is_running, wait_until
from tests.browser.node import ROOT
from tests.core.replay.samples import scripted
from tetris_client.cli.replay import main
from tetris_core.engine.setup import Setup

MATCH = "20300102-030405-modern-0123abcd"
NAMES = ("</script><b>Ada", "Bo")
DUEL = scripted(
    "60 drop 30 1:drop 30 left drop 480",
    Setup.newest("modern", seats=2, options={"hold": False}),
    NAMES,
)


def opened(pages, url, device="laptop"):
    """With reduced motion, it waits at the start."""
    page = pages.open(url, device, reduced_motion="reduce")
    page.wait_for_selector(".viewer")
    return page


def says(locator, text):
    expect(locator).to_contain_text(text, timeout=PATIENCE * 1000)


def exported(folder, file, *flags):
    replay, out = folder / "game.replay", folder / "game.html"
    replay.write_bytes(file)
    assert main([str(replay), "--export", str(out), *flags]) == 0
    return out.as_uri()


def test_a_served_replay_by_keyboard_and_its_process_ends_with_the_server(server, pages):
    (server.folder / "replays" / f"{MATCH}.replay").write_bytes(DUEL)
    page = opened(pages, link(server, f"/replay/{MATCH}"))
    moment = page.get_by_role("status")
    for key, expected in [
        ("ArrowRight", f"0:01.000 · \u2068{NAMES[0]}\u2069: 1 piece "),
        (",", f"0:00.983 · \u2068{NAMES[0]}\u2069: 0 pieces"),
        ("n", "Bo\u2069: 0 pieces"),
        ("ArrowRight", "0:01.500 · \u2068Bo\u2069: 1 piece "),
        ("l", "0:06.500"),
        ("ArrowLeft", "0:01.500"),
        ("9", "0:09.000"),
        ("Space", "Stopped"),
    ]:
        page.keyboard.press(key)
        says(moment, expected)
    page.keyboard.press("s")
    for text in ("Verified", "Hold off", NAMES[0], "PPS: pieces placed a second"):
        says(page.get_by_role("dialog"), text)
    page.get_by_label("Colour-blind palette").check()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the replay").click()
    assert download.value.path().read_bytes() == DUEL

    children = psutil.Process(server.process.pid).children()
    assert children
    server.process.kill()
    wait_until(lambda: not any(map(is_running, children)), "the server's processes to end")


def test_a_boss_with_its_warning_a_latecomer_and_falls(pages, tmp_path):
    file = (ROOT / "replays" / "regression" / "modern-boss.replay").read_bytes()
    page = opened(pages, exported(tmp_path, file, "--no-review"))
    strip, notes, time = (
        page.locator(".party-strip"),
        page.locator(".note"),
        page.get_by_role("slider"),
    )
    expect(page.locator(".marks .fall")).to_have_count(3)
    time.fill("1020")
    says(strip, "2:43 left")
    expect(strip.locator(".warning b")).to_have_text(["It is about to stamp!", "3"])
    expect(page.get_by_role("meter")).to_have_attribute("aria-valuenow", "91")
    says(notes.nth(3), "Blocked!")
    says(notes.last, "Not here yet")
    time.fill("1400")
    expect(strip.locator(".warning")).to_be_empty()
    expect(notes.last).to_have_text("· 0")
    page.keyboard.press("End")
    says(page.locator(".ending"), "Stomper is beaten!")
    expect(page.get_by_text("1st")).to_have_count(0)


def test_a_damaged_replay_says_so(server, pages):
    pages.allow("status of 422")
    (server.folder / "replays" / f"{MATCH}.replay").write_bytes(b"not a replay")
    page = pages.open(link(server, f"/replay/{MATCH}"))
    says(page.get_by_role("alert"), "This replay cannot be shown: it is not a Tetris replay.")


def test_an_exported_replay_by_touch_with_no_network(pages, tmp_path):
    url = exported(tmp_path, DUEL, "--from", "1", "--seat", "1")
    page, asked = pages.open(None, "phone", reduced_motion="reduce", offline=True), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(url)
    moment = page.get_by_role("status")
    says(moment, "0:01.000 · \u2068Bo")
    page.get_by_role("button", name="Next piece").tap()
    says(moment, "0:01.500")
    page.locator(".rival .board").tap()
    says(moment, NAMES[0])
    says(page.locator(".player > .board"), NAMES[0])
    page.get_by_role("slider").tap()
    says(moment, "0:05.")
    page.get_by_role("button", name="Statistics").tap()
    says(page.get_by_role("dialog"), "Only 0:01 to 0:10 is here")
    assert [it for it in asked if not it.startswith(("data:", "blob:"))] == [url]
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    pages.allow("Content Security Policy", "CSP violation")
    restyle = """() => {
      document.head.appendChild(document.createElement("style")).append("h1 { opacity: 0 }");
      return getComputedStyle(document.querySelector("h1")).opacity;
    }"""
    assert page.evaluate(restyle) == "1"


def test_the_moment_is_described_when_a_seek_bar_that_was_held_is_let_go(pages, tmp_path):
    page = opened(pages, exported(tmp_path, DUEL))
    moment = page.get_by_role("status")
    says(moment, "0:00.000")
    page.get_by_role("slider").hover()
    page.mouse.down()
    # Only a frame empties it, so that frame has seen the new time while the bar was held.
    expect(moment).to_have_text("", timeout=PATIENCE * 1000)
    page.mouse.up()
    says(moment, "0:05.")


def test_a_hundred_seats_with_hidden_names_and_an_edited_file(pages, tmp_path):
    names = [f"Pupil {number}" for number in range(100)]
    file = scripted("30 99:drop 30", Setup.newest("modern", seats=100), names)
    edited = gzip.compress(gzip.decompress(file).replace(b"Pupil 42", b"Pupil 24"))
    page = opened(pages, exported(tmp_path, edited, "--hide-names"))
    says(page.locator(".viewer > header"), "Does not verify")
    page.locator(".crowd .board").nth(99).click()
    page.keyboard.press("ArrowRight")
    says(page.get_by_role("status"), "0:00.500 · \u2068Player 100\u2069: 1 piece ")
    assert "Pupil" not in page.content()


def test_the_review_of_an_exported_page_by_keyboard_and_by_touch(pages, tmp_path, capsys):
    file = scripted("30 drop hold 30 drop 30 drop 30 1:drop drop 30")
    url = exported(tmp_path, file)
    assert main([str(tmp_path / "game.replay"), "--review", "--json", "--seat", "0"]) == 0
    mistakes = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    worst = max(mistakes, key=lambda mistake: mistake["loss"])

    def shows(page, mistake):
        says(page.locator(".coach .card"), f"piece {mistake['piece'] + 1}{mistake['reason']}")
        says(page.get_by_role("status"), f": {mistake['piece']} piece")
        well = page.locator(".frame:has(.outlines)").bounding_box()
        for kind in ("played", "better"):
            boxes = [cell.bounding_box() for cell in page.locator(f".outlines .{kind}").all()]
            cells = [[round((it[at] - well[at]) / it["width"]) for at in "yx"] for it in boxes]
            assert cells == mistake[kind]

    page = opened(pages, url)
    expect(page.locator(".marks :is(.mistake, .blunder)")).to_have_count(len(mistakes))
    for key, mistake in [("c", mistakes[0]), ("m", mistakes[1]), ("Shift+M", mistakes[0])]:
        page.keyboard.press(key)
        shows(page, mistake)
    page.keyboard.press("n")
    says(page.locator(".coach"), "in 1 piece")
    page.keyboard.press("c")
    expect(page.locator(".coach")).to_be_hidden()

    phone = opened(pages, url, "phone")
    phone.get_by_role("button", name="Review").tap()
    phone.get_by_role("button", name="Worst").tap()
    shows(phone, worst)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


CLIPPED_LABELS = """(labels) => labels.filter((label) => {
  const text = document.createRange();
  text.selectNodeContents(label);
  return text.getBoundingClientRect().width > label.getBoundingClientRect().width + 1;
}).map((label) => label.textContent)"""


def test_a_served_replay_opens_on_ones_own_seat_and_has_the_coach(server, pages):
    # Bo's eight pieces take 17 keys, which is exactly 2.125 a piece.
    script = "30 1:left 1:right " * 4 + "1:left " + "30 1:drop " * 8
    file = scripted(script + "30", Setup.newest("modern", seats=2))
    (server.folder / "replays" / f"{MATCH}.replay").write_bytes(file)
    page = pages.open(None, "phone", reduced_motion="reduce")
    page.add_init_script("""localStorage["tetris.player"] = '{"version": 1, "name": "Bo"}'""")
    page.goto(link(server, f"/replay/{MATCH}"))
    says(page.get_by_role("status"), "Bo")

    page.get_by_role("button", name="Review").tap()
    says(page.locator(".coach .card"), "Better, with the")
    fix = page.get_by_role("link", name="Fix your worst moves")
    assert f"match={MATCH}&seat=1" in fix.get_attribute("href")
    assert page.locator(".player dt:visible").evaluate_all(CLIPPED_LABELS) == []
    page.keyboard.press("n")
    says(page.locator(".coach .card"), "Nothing to improve.")
    expect(fix).to_be_hidden()

    page.get_by_role("button", name="Statistics").click()
    says(page.get_by_role("row", name="KPP"), "2.12")
    page.keyboard.press("Escape")
    page.keyboard.press("Space")
    says(page.locator(".ending"), "Stopped")
    expect(page.get_by_role("dialog")).to_be_hidden()
