"""A bot in an arena is always ready, even after it has missed a set."""

import pytest
import trio

from tetris_client.bots.runners.online import OnlineBot
from tetris_client.net.address import Address
from tetris_core.protocol.events import TournamentState
from tetris_core.protocol.requests import Rest


@pytest.mark.parametrize(("missed", "expected"), [(True, [Rest("Cup", False)]), (False, [])])
def test_it_asks_to_play_again_only_after_a_missed_set(missed, expected):
    bot, sent = OnlineBot(Address("127.0.0.1"), "Bot", None, 1, trio.CapacityLimiter(1)), []
    bot.session.send = sent.append
    bot._receive(TournamentState("Cup", "arena", "running", entered=True, missed=missed), 0.0)
    assert sent == expected
