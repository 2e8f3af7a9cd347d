"""Who gets anything of a replay of today's challenge over HTTP."""

import re

from tests.server.web.served import KEY
from tests.server.web.test_replay_viewer import ScriptedPool
from tetris_core.protocol.limits import MATCH_ID
from tetris_server.web import routes


async def play(served, name):
    """Returns the id of a try that was left, and the header that shows the player's pass."""
    player = await served.websocket()
    await player.say(type="hello", version=1, name=name, identify=True)
    await player.wait_for("challenge")
    await player.say(type="identify", token=name * 16)
    await player.say(type="solo", daily=True)
    match = (await player.wait_for("start"))["match"]
    assert "replay_pass" not in await player.wait_for("daily")
    await player.say(type="leave")
    key = (await player.wait_for("daily"))["replay_pass"]
    served.archive.files[match] = b"a file"
    return match, {"Cookie": f"tetris-daily-server-id={key}"}


async def test_every_address_of_a_try_needs_a_pass(serve, monkeypatch, autojump_clock):
    table, guarded = [], routes.guarded
    monkeypatch.setattr(routes, "guarded", lambda it, *rest: guarded(table.extend(it) or it, *rest))
    served = serve(pool=ScriptedPool())
    match, cookie = await play(served, "Ada")
    paths = [it.path.replace(f"({MATCH_ID})", match) for it in table if MATCH_ID in it.path]
    forged = {"Cookie": re.sub(r"\.\w+$", "." + "0" * 32, cookie["Cookie"])}
    (given,) = (await served.ask("/api/results", KEY)).cookies
    assert len(paths) >= 3 and not (await served.ask("/api/results")).cookies
    for path in (it.replace("\\", "") for it in paths):
        for stranger in ({}, forged):
            reply = await served.ask(path, stranger)
            assert reply.status == 403 and "today's challenge" in reply.text
    for allowed in (cookie, {"Cookie": given.partition(";")[0]}):
        assert (await served.ask(f"/replay/{match}.frames", allowed)).status == 200
    assert (await served.ask(f"/api/replays/{match}", KEY)).body == b"a file"
