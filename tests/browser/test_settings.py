"""The browser's settings and words, in Node. The window's are the judge."""

import pytest

from tests.browser.node import run_node
from tetris_core.engine.clock_text import clock_text
from tetris_core.words.grammar import ordinal


def after_loading(stored, change="{}"):
    """The values and the keys that come of what was stored, and what is stored after a change."""
    return run_node(
        f"""
        import {{ readFileSync }} from "node:fs";
        import {{ Settings }} from "./shared/settings.js";
        let stored = JSON.parse(readFileSync(0));
        const settings = new Settings({{ read: () => stored, write: (_, it) => (stored = it) }});
        const {{ values }} = settings;
        settings.change({change});
        console.log(JSON.stringify({{ values, keys: settings.keymap("modern"), stored }}));
        """,
        stored,
    )


def test_ordinals_and_times_are_the_windows():
    page = run_node(
        """
        import { clockText, ordinal } from "./shared/words.js";
        const numbers = Array.from({ length: 125 }, (_, n) => n);
        const ordinals = numbers.map(ordinal);
        const times = numbers.map((n) => [clockText(n * 61), clockText(n * 61, true)]);
        console.log(JSON.stringify({ ordinals, times }));
        """
    )
    assert page["ordinals"] == [ordinal(n) for n in range(125)]
    assert page["times"] == [
        [clock_text(n * 61), clock_text(n * 61, exact=True)] for n in range(125)
    ]


def test_only_those_who_have_had_the_statistics_start_with_them():
    assert after_loading(None, "{das: 90}")["values"]["statistics"] == "off"
    upgraded = after_loading({"version": 1, "name": "Ada"}, "{das: 90}")["stored"]
    assert (upgraded["version"], after_loading(upgraded)["values"]["statistics"]) == (2, "on")
    assert after_loading({"version": 2, "das": 90})["values"]["statistics"] == "off"


@pytest.mark.parametrize("stored", ["text", [1], {"das": "x", "arr": -1, "palette": "__proto__"}])
def test_damaged_settings_give_the_defaults(stored):
    assert after_loading(stored)["values"] == after_loading(None)["values"]


def test_one_damaged_value_costs_no_other():
    keys = {"keys.modern.hold": ["V"], "keys.modern.left": [3]}
    loaded = after_loading({"version": 1, "das": 90, "arr": None, "touch": "gestures", **keys})
    assert [loaded["values"][name] for name in ("das", "arr", "touch")] == [90, 33, "gestures"]
    assert (loaded["keys"]["hold"], loaded["keys"]["left"]) == (["V"], ["Left", "Pad Left"])


def test_a_change_is_stored_with_a_version_and_keeps_what_a_later_release_stored():
    assert after_loading(None, "{das: 90}")["stored"] == {"version": 2, "das": 90}
    later = {"version": 3, "theme": "light", "touch": "tilt"}
    assert after_loading(later, "{das: 90}")["stored"] == later | {"das": 90}
