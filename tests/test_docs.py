"""The manual stays true."""

import doctest
import importlib
import re
from pathlib import Path
from typing import get_args

import pytest

from tetris_client.settings.file import SettingsFile
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def anchors(path):
    headings = re.findall("^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_somewhere(path):
    for target, anchor in re.findall(
        r"\]\(([^)#:]*)(?:#([^)]*))?\)", path.read_text(encoding="utf-8")
    ):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), f"{target}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [path.name for path in PAGES[1:] if f"(docs/{path.name})" not in readme] == []


def test_the_python_examples_run():
    results = doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False)
    assert results.attempted > 5 and not results.failed


def test_the_public_names_are_those_listed():
    rows = re.findall(r"^\| `(tetris_[\w.]+)` \| (.*?) \|", page("python.md"), re.MULTILINE)
    assert len(rows) == 4
    for module, names in rows:
        assert set(importlib.import_module(module).__all__) == set(re.findall(r"\w+", names))


@pytest.mark.parametrize("message", get_args(requests.Request) + get_args(events.Event))
def test_the_protocol_page_names_every_message_and_field(message):
    named = set(re.findall(r"`(\w+)", page("protocol.md")))
    assert {message.__struct_config__.tag, *message.__struct_fields__} <= named


def test_the_protocol_page_lists_exactly_the_error_codes():
    table = page("protocol.md").partition("## Errors")[2]
    first_column = " ".join(re.findall(r"^\| (`.*?) \|", table, re.MULTILINE))
    assert set(re.findall(r"`(\w+)`", first_column)) == set(ErrorCode)


def test_the_example_settings_are_read(tmp_path):
    (tmp_path / "example").write_text(
        re.search("```toml\n(.*?)```", page("settings.md"), re.DOTALL)[1]
    )
    assert SettingsFile(tmp_path / "example").settings.handling.das == 100
