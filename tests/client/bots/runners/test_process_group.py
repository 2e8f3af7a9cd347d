"""No bot outlives the process that started it, even if that one is killed outright."""

import subprocess
import sys

import pytest

from testbed.commands import wait_until
from tests.client.bots.sample_bots import is_released, lock_holder, python_bot, stand_in

OWNER = """
import sys
from tetris_client.bots.runners.bot import Conditions
from tetris_client.bots.runners.spec import parse_spec
from tetris_core import Game

bot = parse_spec(sys.argv[1]).start(0, Conditions(timeout=60, start_timeout=60))
bot.choose(Game("modern"))
open(sys.argv[2], "w").close()
input()
"""


@pytest.mark.parametrize("state", ["hung engine", "suspended engine", "hung Python bot"])
def test_a_bot_and_its_children_end_with_a_killed_owner(tmp_path, state):
    log, lock, reached = tmp_path / "log", tmp_path / "log.lock", tmp_path / "reached"
    # This power is one step for the interpreter, so no other thread of the bot gets to run.
    hang = f"open({str(reached)!r}, 'w').close(); 9 ** 9 ** 9"
    bot = {
        "hung engine": stand_in(log, "has_a_child", "hangs"),
        "suspended engine": stand_in(log, "has_a_child"),
        "hung Python bot": python_bot(tmp_path, lock_holder(lock, hang)),
    }[state]

    def is_in_state():
        asked = log.exists() and "suggest" in log.read_text()
        return asked if state == "hung engine" else reached.exists()

    call = [sys.executable, "-c", OWNER, bot, reached]
    with subprocess.Popen(call, stdin=subprocess.PIPE) as owner:
        try:
            wait_until(is_in_state, f"a {state}")
            assert not is_released(lock, patience=0)
        finally:
            owner.kill()
    assert is_released(lock)
