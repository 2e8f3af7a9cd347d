"""What a program could do with the first release's `View`, `Placement` and environments."""

import json
from pathlib import Path

import pytest

from tests.released.bot_program import answers


def test_a_released_program_finds_what_it_found_then():
    pytest.importorskip("pettingzoo")
    then = json.loads(Path(__file__).with_name("bot_answers.json").read_text(encoding="utf-8"))
    assert answers() == then
