"""Codes and kept controls as the game's page reads them, in Node."""

import msgspec

from tests.browser.node import run_node
from tetris_core.protocol.codes import code_in
from tetris_core.protocol.requests import Controls

CODES = ["BCDF-234", "bcd fgh 234", "ＢＣＤＦ－２３４", "bcdf\u2013234", "BCDFGH234"]  # noqa: RUF001
MISTYPED = ["BCDF-231", "BCD-FGH-23", "BCD-FG-234", "BCDFGL234", "BCO-FGH-234", "BCD-FGH-23O"]
NAMES = [
    "Ada",
    "Ada 2",
    "Ben 123",
    "Max-2014",
    "JJ 22",
    "Flynn-12",
    "DRK99",
    "Ann-Eve-Lou",
    "李 234",
]


def test_a_code_is_what_the_server_takes_for_one_and_a_near_one_is_no_name():
    script = """
        import { readFileSync } from "node:fs";
        import { isCode, isMistypedCode } from "./play/player/codes.js";
        const typed = JSON.parse(readFileSync(0));
        console.log(JSON.stringify([typed.filter(isCode), typed.filter(isMistypedCode)]));
    """
    typed = CODES + MISTYPED + NAMES
    assert [it for it in typed if code_in(it)] == CODES
    assert run_node(script, typed) == [CODES, MISTYPED]


def test_kept_controls_are_checked_and_go_back_with_only_what_differs():
    script = """
        import { readFileSync } from "node:fs";
        import { flattened, toKeep } from "./play/player/kept-controls.js";
        import { Settings } from "./shared/settings.js";
        const kept = JSON.parse(readFileSync(0));
        let [stored, sent] = [{ version: 1, das: 90, volume: 5 }, null];
        const settings = new Settings({ read: () => stored, write: (_, it) => (stored = it) });
        settings.usePlayers(flattened(kept), () => (sent = toKeep(settings.controls, kept)));
        const { das, arr, soft_drop, volume } = settings.values;
        const used = [das, arr, soft_drop, volume, settings.keymap("modern").hold];
        settings.change({ volume: 7 });
        const sentForVolume = sent;
        settings.change({ das_cut: 20 });
        settings.bind("modern", { pause: ["P"], aim: [] });
        console.log(JSON.stringify({ used, sentForVolume, sent, stored, polluted: "x" in {} }));
    """
    handling = {"arr": 9999, "soft_drop": 41, "volume": 100, "later": 3}
    keys = {"modern": {"hold": ["V"], "undo": ["U"]}, "__proto__": {"x": ["Q"]}}
    page = run_node(script, {"version": 1, "handling": handling, "keys": keys})
    assert page["used"] == [167, 33, 41, 5, ["V"]]
    assert (page["sentForVolume"], page["polluted"]) == (None, False)
    assert page["stored"] == {"version": 2, "statistics": "on", "das": 90, "volume": 7}
    sent = msgspec.convert(page["sent"], Controls)
    assert sent.handling == {"soft_drop": 41, "das_cut": 20, "volume": 100, "later": 3}
    assert sent.keys["modern"] == {"hold": ("V",), "undo": ("U",), "aim": ()}
