"""A field that is added to a struct reaches the pages with no other edit."""

import json
import shutil
from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from tests.browser.node import WEB, run_node
from tetris_core.protocol import events
from tetris_core.translation import Phrase
from tools.readers import event_readers


class Sticker(Struct, frozen=True):
    name: str
    size: Annotated[int, Meta(ge=1, lt=4)]


class Chat(events.Chat, frozen=True):
    """As if these fields had been written into events.py."""

    tone: Literal["plain", "loud"] = "plain"
    likes: int = 0
    stickers: tuple[Sticker, ...] = ()
    caption: Phrase | None = None


LINE = {"type": "chat", "name": "Ada", "text": "hi"}
DEFAULTS = {"announcement": False, "tone": "plain", "likes": 0, "stickers": [], "caption": None}


def nested(depth):
    inner = {"why": nested(depth - 1)} if depth else {"count": -1}
    return {"code": "c", "text": "t", "values": inner}


def read_by_a_page(folder, lines):
    """What the generated reader makes of each line, or None where it refuses one."""
    for part in ("engine", "generated"):
        (folder / part).mkdir()
    (folder / "package.json").write_text('{"type": "module"}')
    shutil.copy(WEB / "shared" / "engine" / "schema.js", folder / "engine")
    shutil.copy(WEB / "shared" / "generated" / "constants.js", folder / "generated")
    (folder / "generated" / "events.js").write_text(event_readers([Chat]), encoding="utf-8")
    script = f"""
        import {{ readFileSync }} from "node:fs";
        import {{ Invalid }} from {json.dumps((folder / "engine" / "schema.js").as_uri())};
        import {{ READERS }} from {json.dumps((folder / "generated" / "events.js").as_uri())};
        console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map((line) => {{
          try {{
            return READERS.chat(line);
          }} catch (error) {{
            if (error instanceof Invalid) return null;
            throw error;
          }}
        }})));"""
    return run_node(script, [LINE | line for line in lines])


def test_new_fields_are_read_with_their_defaults_and_their_text_is_made_printable(tmp_path):
    given = {"tone": "loud", "likes": 2, "caption": nested(3)}
    sticker = {"name": "a\u202eb", "size": 3}
    caption = {"code": "c", "text": "\n", "values": {"name": "\x1b"}}
    assert read_by_a_page(tmp_path, [{}, given, {"stickers": [sticker]}, {"caption": caption}]) == [
        LINE | DEFAULTS,
        LINE | DEFAULTS | given,
        LINE | DEFAULTS | {"stickers": [{"name": "a\ufffdb", "size": 3}]},
        LINE | DEFAULTS | {"caption": caption | {"text": "\ufffd", "values": {"name": "\ufffd"}}},
    ]


def test_new_fields_are_checked(tmp_path):
    bad = [
        {"tone": "shrill"},
        {"likes": -1},
        {"likes": 0.5},
        {"stickers": [{"name": "a", "size": 4}]},
        {"stickers": [{"size": 1}]},
        {"stickers": [{"name": "a" * 5000, "size": 1}]},
        {"caption": nested(0) | {"values": {"why": None}}},
        {"caption": nested(0) | {"values": {"why": True}}},
        {"caption": nested(100)},
    ]
    assert read_by_a_page(tmp_path, bad) == [None] * len(bad)


def test_a_field_that_a_page_could_not_check_stops_the_generator():
    class Picture(events.Chat, frozen=True):
        data: bytes = b""

    with pytest.raises(TypeError, match="no reader"):
        event_readers([Picture])
