"""The patcher of `dom.js`, in one page."""

import pytest
from playwright.sync_api import expect

from testbed.chromium import HOST, Pages
from tests.browser.node import WEB

PREPARE = """async () => {
  Object.assign(window, await import("/dom.js"));
  window.unmount?.();
  window.root = create("div");
  document.body.replaceChildren(root);
  window.show = (view) => void (window.unmount = mount(root, view));
  window.rows = (names) => patch(root, [...names].map((key) => h("button", { key }, key)));
  window.changesIn = (act) => {
    const observer = new MutationObserver(() => {});
    const kinds = { childList: true, attributes: true, characterData: true };
    observer.observe(root, { subtree: true, ...kinds });
    act();
    return observer.takeRecords().map(({ type }) => type);
  };
}"""


@pytest.fixture(scope="module")
def blank_page(browser):
    pages = Pages(browser)
    page = pages.open()
    page.route("**/*", lambda route: route.fulfill(body="<body>", content_type="text/html"))
    page.route("**/dom.js", lambda route: route.fulfill(path=WEB / "shared" / "dom.js"))
    page.goto(f"http://{HOST}/")
    yield page
    pages.close()
    assert pages.problems == []


@pytest.fixture
def page(blank_page):
    blank_page.evaluate(PREPARE)
    return blank_page


def run(page, script):
    return page.evaluate(f"async () => {{ {script} }}")


def test_a_row_keeps_its_element_for_as_long_as_its_key(page):
    script = """
        rows("abc");
        const before = [...root.children];
        rows("cda");
        return [root.textContent, [...root.children].map((it) => before.indexOf(it))];
    """
    assert run(page, script) == ["cda", [2, -1, 0]]


def test_the_focus_moves_with_its_row_and_goes_to_the_list_when_the_row_has_gone(page):
    script = (
        "rows('abc'); root.lastChild.focus(); rows('cab'); return document.activeElement.innerText"
    )
    assert run(page, script) == "c"
    assert run(page, "rows('ab'); return document.activeElement === root")


def test_an_input_shows_the_state_and_keeps_its_caret(page):
    script = """
        let text = "ad";
        const oninput = ({ target }) => (text = target.value.replace(/[0-9]/g, ""));
        show(() => [text.length > 2 && h("p", null, text), h("input", { value: text, oninput })]);
    """
    run(page, script)
    box = page.get_by_role("textbox")
    box.press("End")
    box.press("ArrowLeft")
    page.keyboard.type("bc7")
    expect(box).to_have_value("abcd")
    expect(box).to_be_focused()
    expect(page.get_by_role("paragraph")).to_have_text("abcd")


def test_a_checkbox_whose_change_is_not_taken_goes_back(page):
    script = """
        window.changes = 0;
        show(() => h("input", { type: "checkbox", checked: false, onchange: () => changes++ }));
    """
    run(page, script)
    page.get_by_role("checkbox").click()
    assert page.evaluate("[changes, root.firstChild.checked]") == [1, False]


def test_a_redraw_leaves_the_choice_in_an_open_list_alone(page):
    script = """
        window.chosen = 0;
        const onchange = ({ target }) => (chosen = target.selectedIndex);
        const options = () => [..."abc"].map((text) => h("option", null, text));
        show(() => h("select", { selectedIndex: chosen, onchange }, options()));
    """
    run(page, script)
    page.get_by_role("combobox").click()
    page.locator("select:open").wait_for()
    page.keyboard.press("ArrowDown")
    assert run(page, "redraw(); await null; return chosen") == 0
    page.keyboard.press("Enter")
    page.wait_for_function("() => chosen === 1")


def test_an_empty_child_shows_nothing_and_keeps_its_place(page):
    script = """
        patch(root, null, undefined, false, "", [], h("p", null, "last"));
        const [html, last] = [root.innerHTML, root.lastChild];
        patch(root, h("p"), "b", h("p"), "d", [h("p"), h("p")], h("p", null, "last"));
        return [html, root.childNodes.length, root.lastChild === last];
    """
    assert run(page, script) == ["<p>last</p>", 7, True]


def test_a_property_that_a_view_no_longer_gives_is_removed(page):
    script = """
        let clicks = 0;
        const style = { color: "red", "--team": "blue" };
        const properties = { title: "t", tabIndex: 2, role: "tab", "aria-label": "l", style };
        patch(root, h("button.one", { ...properties, onclick: () => clicks++ }, "text"));
        root.firstChild.click();
        const names = root.firstChild.getAttributeNames().sort();
        patch(root, h("button", { style: { color: "red" } }));
        root.firstChild.click();
        return [names, root.innerHTML, clicks];
    """
    names = ["aria-label", "class", "role", "style", "tabindex", "title"]
    assert run(page, script) == [names, '<button style="color: red;"></button>', 1]


def test_a_real_node_is_put_in_as_it_is_and_left_alone(page):
    script = """
        const canvas = create("canvas");
        patch(root, "a", canvas);
        const changes = changesIn(() => patch(root, "a", canvas));
        const isThere = root.lastChild === canvas;
        patch(root, "a");
        return [changes, isThere, canvas.isConnected];
    """
    assert run(page, script) == [[], True, False]


def test_text_stays_text_and_is_touched_only_when_it_differs(page):
    script = """
        const say = (text) => changesIn(() => patch(root, h("p", { role: "status" }, text)));
        say("<img src=x>");
        return [root.innerText, root.querySelector("img"), say("<img src=x>"), say("other")];
    """
    assert run(page, script) == ["<img src=x>", None, [], ["characterData"]]


def test_a_drawing_is_made_of_svg_elements(page):
    script = """
        const path = { tag: "path", properties: { d: "M0 0h5" }, children: [] };
        patch(root, { tag: "svg", properties: { className: "icon" }, children: [path] });
        return root.querySelector(".icon path").getTotalLength();
    """
    assert run(page, script) == 5


def test_what_has_not_changed_is_not_described_or_patched_again(page):
    script = """
        const calls = [];
        const note = (what) => () => void calls.push(what);
        const same = h("p", { patched: note("same") });
        for (const n of [1, 1, 2]) patch(root, same, memo("p", null, { n }, note(`memo ${n}`)));
        const atFrame = patchOnChange(create("p"), (n) => note(`frame ${n}`)());
        for (const n of [1, 1, 2]) atFrame(n);
        return calls;
    """
    assert run(page, script) == ["same", "memo 1", "memo 2", "frame 1", "frame 2"]


def test_redraws_are_merged_and_the_soonest_timer_wins(page):
    script = """
        let views = 0;
        show(() => String(++views));
        redraw();
        redraw();
        await null;
        const merged = views;
        for (const seconds of [600, 0.01, 600]) redrawIn(seconds);
        return merged;
    """
    assert run(page, script) == 2
    expect(page.locator("body")).to_have_text("3")
