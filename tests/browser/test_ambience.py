"""The page's music, scenery, skins and vibration."""

import msgspec
import numpy as np
import pytest
from playwright.sync_api import expect

from testbed.chromium import link
from testbed.commands import wait_until
from tests.browser.game_page import wait_for_play
from tests.browser.menu_driver import press, top_out
from tests.browser.node import run_node
from tests.music_checks import RATE, clicks, loudness, peak, pitch, window_music
from tetris_client.settings.palette import PALETTES
from tetris_core.ambience import music
from tetris_core.engine.gravity import BY_LINES

RENDER = """async ([rate, length, dangers]) => {
  const { Sequencer } = await import("/play/ambience/sequencer.js");
  const context = new OfflineAudioContext(1, length, rate);
  const sequencer = new Sequencer(context.destination);
  for (const [until, danger] of dangers) sequencer.book(0, until, danger);
  const samples = (await context.startRendering()).getChannelData(0);
  return samples.map((it) => Math.round(it * 32767)).join();
}"""
SPY = """
window.felt = [];
navigator.vibrate = (length) => felt.push(length);
const { setTargetAtTime } = AudioParam.prototype;
AudioParam.prototype.setTargetAtTime = function (...given) {
  window.loudness = given[0];
  return setTargetAtTime.apply(this, given);
};
"""
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
  return loudness;
}"""
LANDSCAPES_AT = """async ([gravity, cases]) => {
  const { landscapeAt } = await import("/play/ambience/landscape.js");
  return cases.map(([lines, versus]) =>
    landscapeAt({ versus, mode: {}, rules: { gravity } }, { lines, tick: 0 }));
}"""


def test_a_page_starts_with_no_music_and_vibrates_unless_it_was_quietened():
    stored = [{}, {"volume": 0}, {"motion": "reduced"}, {"volume": 0, "vibration": "on"}]
    assert run_node(
        """
        import { readFileSync } from "node:fs";
        import { Settings } from "./shared/settings.js";
        const all = JSON.parse(readFileSync(0)).map((it) => new Settings({ read: () => it }));
        console.log(JSON.stringify(all.map((it) => [it.values.music, it.vibrates])));
        """,
        stored,
    ) == [[0, True], [0, False], [0, False], [0, True]]


def test_the_page_plays_the_windows_music(pages, server):
    """It is calm for 20 steps, which take 6 seconds, and then dire."""
    window = window_music([0] * 20 + [1] * (music.STEPS - 20))
    samples = pages.open(link(server)).evaluate(RENDER, [RATE, len(window), [[5.9, 0], [50, 1]]])
    sound = np.array(samples.split(","), float) / 0x7FFF
    assert pitch(sound[: RATE // 2], above=410) == pytest.approx(440, rel=0.002)
    assert peak(sound) < 0.65 and not clicks(sound)
    assert np.corrcoef(loudness(sound), loudness(window))[0, 1] > 0.9
    assert sound.std() == pytest.approx(window.std(), rel=0.05)


def test_a_game_on_a_phone_with_all_of_it(pages, server):
    page = pages.open(device="phone")
    page.add_init_script(SPY)
    page.goto(link(server, "/?name=Ada&solo=1&rules=modern&mode=zen"))
    wait_for_play(page)
    expect(page.locator(".landscape-0")).to_be_visible()
    cases = [[9, False], [10, False], [95, False], [25, True]]
    assert page.evaluate(LANDSCAPES_AT, [msgspec.to_builtins(BY_LINES), cases]) == [0, 1, 1, 2]

    def wait_for_music(volume):
        wait_until(lambda: page.evaluate("window.loudness") == volume, f"music at {volume}")

    press(page, "Menu")
    press(page, "Turn music on")
    wait_for_music(0.4)
    assert page.evaluate(SET_HIDDEN, True) == 0
    page.evaluate(SET_HIDDEN, False)
    press(page, "Menu")
    press(page, "Resume")
    wait_for_music(0.4)
    press(page, "Menu")
    wait_for_music(0)

    press(page, "Settings")
    expect(page.get_by_role("switch", name="Vibration")).to_be_checked()
    page.get_by_role("radio", name="Jelly").check()
    page.get_by_role("switch", name="Scenery").uncheck()
    expect(page.locator(".landscape")).to_have_count(0)
    page.goto(link(server, "/?name=Ada&solo=1&rules=modern&mode=endless"))
    wait_for_play(page)
    page.keyboard.press("ArrowLeft")
    wait_for_music(0.4)
    top_out(page)
    wait_for_music(0)
    assert page.evaluate("felt")[-1] == 300


def test_every_skin_keeps_the_middle_of_a_cell_and_a_laptop_has_no_vibration(pages, server):
    page = pages.open(link(server))
    press(page, "Settings")
    previews = page.locator(".segments canvas")
    expect(previews).to_have_count(5)
    expect(page.get_by_role("switch", name="Vibration")).to_have_count(0)
    read = """(all) => all.map((canvas) => [
      canvas.toDataURL(), [...canvas.getContext("2d").getImageData(8, 8, 1, 1).data],
    ])"""
    pictures, middles = zip(*previews.evaluate_all(read), strict=True)
    assert len(set(pictures)) == 5
    assert middles == (pytest.approx([*PALETTES["standard"].cells["T"], 255], abs=2),) * 5
