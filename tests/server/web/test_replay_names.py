"""The names under which a replay is given out, by every way that leads to one."""

import base64
import gzip
import json

import pytest

from tests.core.replay.samples import scripted
from tests.server.results import versus
from tests.server.web.served import KEY, MATCH
from tests.server.web.test_api import Script
from tetris_core.replay import Replay, verify
from tetris_core.replay.renaming import names_in

NAMES = ("Zephyr", "Bo")
FILE = scripted("drop 700 1:drop 5", names=NAMES)


class PoolHere:
    """It runs each job at once, on a copy of the archive's file."""

    def __init__(self, folder):
        self.folder, self.jobs, self.meanwhile = folder, 0, None

    async def run(self, seconds, job, path, shown):
        self.jobs += 1
        (self.folder / "file").write_bytes(self.files[path.name])
        if meanwhile := self.meanwhile:
            self.meanwhile = None
            await meanwhile()
        return job(self.folder / "file", shown)


class Club(Script):
    async def with_replay(self, has_result):
        self.sockets = await self.join("club", *NAMES, tokens=True)
        ids = tuple(self.hub.registry.named(name).id for name in NAMES)
        result = versus(*NAMES, players=ids)
        self.match = result.id if has_result else MATCH
        self.served.archive.database.add(result)
        self.served.archive.files[self.match] = FILE
        return self

    async def file(self):
        """It must be the same by HTTP and by the protocol, and the frames must agree with it."""
        file = (await self.served.ask(f"/replay/{self.match}.replay")).body
        await self.sockets[1].say(type="fetch_replay", match=self.match)
        chunk = await self.sockets[1].wait_for("replay_chunk", "error")
        assert (base64.b64decode(chunk["data"]), chunk["size"]) == (file, len(file))
        frames = gzip.decompress((await self.served.ask(f"/replay/{self.match}.frames")).body)
        self.overview = json.loads(frames.partition(b"\n")[0])
        assert tuple(it["statistics"]["name"] for it in self.overview["seats"]) == names_in(file)
        assert (b"Zephyr" in frames + gzip.decompress(file)) == ("Zephyr" in names_in(file))
        assert verify(Replay.from_bytes(file)).status == "ok"
        return file


@pytest.fixture
def pool(tmp_path):
    return PoolHere(tmp_path)


@pytest.fixture(params=["with a result", "with none"])
async def club(request, serve, pool):
    served = serve(pool=pool)
    pool.files = served.archive.files
    return await Club(served).with_replay(request.param == "with a result")


async def test_a_hidden_name_is_only_the_organisers_until_it_is_shown(club, autojump_clock):
    assert await club.file() == FILE
    await club("POST", "hidden-names", {"player": "Zephyr"})
    assert (names_in(await club.file()), club.overview["hidden"]) == (("Player 1", "Bo"), [0])
    assert (await club.served.ask(f"/api/replays/{club.match}", KEY)).body == FILE
    await club("DELETE", "hidden-names/Zephyr")
    assert await club.file() == FILE


async def test_a_player_is_shown_under_their_present_name(club, autojump_clock):
    await club.sockets[0].say(type="rename", name="Zed")
    await club.sockets[0].wait_for("welcome")
    assert names_in(await club.file()) == ("Zed", "Bo")
    nickname = (await club("POST", "renamings", {"player": "Zed"}))["name"]
    assert names_in(await club.file()) == (nickname, "Bo")
    await club("PATCH", "names", {"policy": "nicknames"})
    assert names_in(await club.file()) == (nickname, club.hub.registry.named("Bo").nickname)
    await club("POST", "hidden-names", {"player": nickname})
    assert names_in(await club.file())[0] == "Player 1"


async def test_a_merged_player_is_shown_and_hidden_as_the_whole(club, autojump_clock):
    await club.join("another", "Zoe", tokens=True)
    await club("POST", "merges", {"player": "Zephyr", "into": "Zoe"})
    assert names_in(await club.file()) == ("Zoe", "Bo")
    await club("POST", "hidden-names", {"player": "Zoe"})
    assert names_in(await club.file()) == ("Player 1", "Bo")


async def test_a_file_is_made_once_and_only_if_it_must_be(club, pool, autojump_clock):
    target = f"/replay/{club.match}.replay"
    await club.served.ask(target)
    assert pool.jobs == 0
    await club("POST", "hidden-names", {"player": "Bo"})
    assert (await club.served.ask(target)).body == (await club.served.ask(target)).body != FILE
    assert pool.jobs == 1


async def test_a_name_that_is_hidden_during_the_work_is_left_out(club, pool, autojump_clock):
    await club("POST", "hidden-names", {"player": "Bo"})
    pool.meanwhile = lambda: club("POST", "hidden-names", {"player": "Zephyr"})
    file = (await club.served.ask(f"/replay/{club.match}.replay")).body
    assert names_in(file) == ("Player 1", "Player 2")


async def test_a_damaged_file_is_not_given_out_with_a_hidden_name(club, autojump_clock):
    damaged = club.served.archive.files[club.match] = FILE[:-8] + bytes(8)
    target = f"/replay/{club.match}.replay"
    assert (await club.served.ask(target)).body == damaged
    await club("POST", "hidden-names", {"player": "Zephyr"})
    reply = await club.served.ask(target)
    assert reply.status == 422 and "organiser" in reply.text
    await club.sockets[1].say(type="fetch_replay", match=club.match)
    assert (await club.sockets[1].wait_for("replay_chunk", "error"))["code"] == "no_replay"
