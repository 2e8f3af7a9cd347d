"""The keyboard in a page: any key can be bound, typing plays no piece, and TETR.IO's can come."""

from playwright.sync_api import expect

from testbed.chromium import link
from tests.browser.game_page import wait_for_play
from tests.browser.menu_driver import check_screen, drop_until, press, record_requests, top_out
from tests.browser.node import run_node
from tests.core.test_ttc import SAMPLE_FILE
from tetris_client.controls.interrupted_typing import InterruptedTyping
from tetris_client.controls.keymap import action_of

SENTENCES = [
    [("Space", 0.1), ("D", 2.9), ("Space", 3.8), ("Space", 4.9)],
    [("A", 1), ("Enter", 1.1), ("Space", 1.2)],
    [("Left", 0.5), ("Space", 0.6)],
    [("Z", second * 0.9) for second in range(14)],
]
TYPE_ON = """() => new MutationObserver((_, observer) => {
  if (!document.querySelector(".game")) return;
  observer.disconnect();
  for (const code of ["KeyC", "KeyX"]) dispatchEvent(new KeyboardEvent("keydown", { code }));
}).observe(document.body, { childList: true, subtree: true })"""
"""The rest of a sentence, at the very moment that a game comes up. Held keys act at its start."""


def test_a_sentence_ends_and_a_side_counts_as_in_the_window():
    keymap = {"hold": ["Shift"], "hard_drop": ["Right Shift"], "left": ["Left"]}
    keys = ["Left Shift", "Right Shift", "Left", "Left Ctrl"]
    sentences = [[list(it) for it in each] for each in SENTENCES]
    in_page = run_node(f"""
        const heard = {{}};
        globalThis.addEventListener = (type, listener) => (heard[type] = listener);
        const {{ interruptedTyping }} = await import("./play/input/interrupted-typing.js");
        const {{ actionOf }} = await import("./shared/keymaps.js");
        const taken = {sentences}.map((presses) => {{
          heard.input({{ inputType: "insertText" }});
          const takes = interruptedTyping(0);
          return presses.map(([key, at]) => takes(key, at));
        }});
        heard.input({{ inputType: "insertText" }});
        heard.keydown({{ key: "Enter" }});
        const actions = {keys}.map((key) => actionOf({keymap}, key));
        console.log(JSON.stringify([taken, interruptedTyping(0)("Space", 0), actions]));""")
    windows = zip(SENTENCES, (InterruptedTyping(0) for _ in SENTENCES), strict=True)
    taken = [[typing.takes(*it) for it in presses] for presses, typing in windows]
    assert in_page == [taken, False, [action_of(keymap, key) for key in keys]]


def test_chat_that_a_match_interrupts_plays_no_piece(server, pages, guest):
    page = pages.open()
    sent = record_requests(page)
    page.goto(link(server, "/?name=Ada&room=club&rules=modern"))
    press(page, "Ready")
    page.get_by_label("Message", exact=True).press_sequentially("good")
    page.evaluate(TYPE_ON)
    guest(server, "Bob", "club").send("ready")
    wait_for_play(page)
    assert "press" not in sent
    page.keyboard.press("Enter")
    drop_until(page, lambda: "press" in sent)


def test_an_imported_file_binds_tab_and_right_shift_and_its_retry_works_on_the_results(
    server, pages, tmp_path
):
    pages.allow("400 (Bad Request)")
    page = pages.open(link(server, "/?name=Ada"), "phone")
    press(page, "Settings")
    check_screen(page, "10.0 F")

    def choose(data):
        file = {"name": "config.ttc", "mimeType": "application/octet-stream", "buffer": data}
        page.locator("input[type=file]").set_input_files(file)

    for data, why in (b"{", "it is damaged"), (SAMPLE_FILE + b" " * 10**6, "too large"):
        choose(data)
        check_screen(page, "Nothing changed", why)
        press(page, "Close")
    check_screen(page, "10.0 F")
    choose(SAMPLE_FILE)
    check_screen(page, "6.5 F", "Right Shift", "INTLRO is unknown")
    press(page, "Close")
    press(page, "Keys and gamepad buttons")
    for key, name in ("Tab", "Tab"), ("ControlRight", "Right Ctrl"), ("Space", "Space"):
        press(page, "Add a key for Hard drop")
        page.keyboard.press(key)
        expect(page.get_by_role("group", name="Hard drop")).to_contain_text(name)

    page.goto(link(server, "/?solo=1&rules=modern"))
    top_out(page)
    page.keyboard.press("r")
    wait_for_play(page)
