import base64
import gzip
import json
import re

import pytest

from tests.browser.node import run_node
from tests.core.replay.samples import scripted
from tetris_client.cli.replay import main
from tetris_client.export.bundle import bundle

NAMES = ("Zebediah", "</script><b>")


@pytest.fixture
def export(tmp_path):
    def export(ending, *flags):
        replay, out = tmp_path / "Zebediah.replay", tmp_path / f"out{ending}"
        replay.write_bytes(scripted("30 drop 30 1:drop 30", names=NAMES))
        assert main([str(replay), "--export", str(out), *flags]) == 0
        return out.read_text(encoding="utf-8")

    return export


def frames_in(page):
    return gzip.decompress(base64.b64decode(re.search(r'id="frames".*?>(.*?)<', page)[1])).decode()


def test_names_are_only_in_the_frames_and_hidden_ones_are_nowhere(export):
    shown, hidden = export(".html"), export(".html", "--hide-names")
    for name in NAMES:
        assert name in frames_in(shown)
        assert name not in shown + hidden + frames_in(hidden)
    overview = json.loads(frames_in(hidden).partition("\n")[0])
    assert [seat["statistics"]["name"] for seat in overview["seats"]] == ["Player 1", "Player 2"]
    assert overview["status"] == "ok"


def test_other_exports_hide_names_too(export):
    assert json.loads(export(".json", "--hide-names"))["players"] == ["Player 1", "Player 2"]


def test_no_module_ends_its_script_early_and_no_file_is_named(export):
    page = export(".html")
    assert (page.count("</script"), page.count("</style"), page.count("<!--")) == (3, 1, 0)
    assert [it for it in re.findall(r'(?:src|href)="(.*?)"', page) if it[:5] != "data:"] == []


@pytest.mark.parametrize(
    "source",
    [
        'import * as b from "./b.js";',
        'import b, { c } from "./b.js";',
        'import "./b.js";',
        'import { a } from "./a.js";',
        'const later = () => import("./b.js");',
        "export let n = 1;",
        "export const { a, b } = {};",
        "export default function f() {}",
        'export { b } from "./b.js";',
        "const = 1;",
    ],
)
def test_a_module_that_bundling_would_change_is_refused(source):
    with pytest.raises(ValueError, match=r"/a\.js"):
        bundle("/a.js", {"/a.js": source, "/b.js": ""}.get)


def test_text_that_looks_like_an_import_or_an_export_stays_text():
    modules = {
        "/a/main.js": """import {
              one as first, // A comment.
              two, lines, Box } from "../b.js"
            console.log(JSON.stringify([first, two, lines(), new Box().size]))""",
        "/b.js": "export const one = 1, two = 2;\nexport class Box { size = 3; }\n"
        'export function lines() { return `\nexport const x\nimport { y } from "./c.js";`; }',
    }
    text = '\nexport const x\nimport { y } from "./c.js";'
    assert run_node(bundle("/a/main.js", modules.get)) == [1, 2, text, 3]
