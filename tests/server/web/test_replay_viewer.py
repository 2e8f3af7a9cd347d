"""`/replay/MATCH` and its frames, with a pool whose jobs the test decides."""

import pytest
import trio

from tests.server.web.served import MATCH, PAGE
from tetris_core.child_process import ProcessLost
from tetris_core.replay import ReplayError
from tetris_core.translation import Phrase
from tetris_server.process_pool import JobTooSlow, PoolFull
from tetris_server.web import replay_jobs


class ScriptedPool:
    def __init__(self):
        self.jobs, self.seconds, self.error = [], 0, None

    async def run(self, seconds, job, path, shown):
        self.jobs.append(path.name)
        await trio.sleep(self.seconds)
        if self.error:
            raise self.error
        return path.name.encode()


@pytest.fixture
def pool():
    return ScriptedPool()


@pytest.fixture
async def served(serve, pool):
    served = serve(pool=pool)
    served.archive.files |= {match(number): b"a file" for number in range(3)}
    return served


def match(number):
    return f"{MATCH[:-1]}{number}"


def frames(number=0):
    return f"/replay/{match(number)}.frames"


async def test_the_page_costs_no_job_and_an_unknown_match_is_told(served, pool, autojump_clock):
    assert "/viewer/main.js" in (await served.ask(f"/replay/{match(0)}", PAGE)).text
    for target in (f"/replay/{match(9)}", frames(9)):
        reply = await served.ask(target, PAGE)
        assert reply.status == 404 and "no such replay" in reply.text
    assert pool.jobs == []


async def test_a_live_match_is_told_apart_from_an_unknown_one(served, autojump_clock):
    player = await served.websocket()
    await player.hello(name="Ada")
    await player.say(type="solo")
    await player.wait_for("start")
    (room,) = served.hub.lobby.busy
    reply = await served.ask(f"/replay/{room.live.id}", PAGE)
    assert reply.status == 404 and "still being played" in reply.text


async def test_a_slow_job_is_shared_and_outlasts_its_requests(served, pool, autojump_clock):
    pool.seconds = 50
    replies = [await served.ask(frames()) for _ in range(4)]
    assert [reply.status for reply in replies] == [202, 202, 200, 200]
    assert replies[0].headers["retry-after"] == "2"
    assert (replies[-1].text, pool.jobs) == (match(0), [match(0)])


@pytest.mark.parametrize("limit, room", [("MOST_KEPT", 2), ("MOST_BYTES", 2 * len(MATCH))])
async def test_the_least_recently_used_goes(served, pool, autojump_clock, monkeypatch, limit, room):
    monkeypatch.setattr(replay_jobs, limit, room)
    for number in (0, 1, 0, 2, 0, 1):
        assert (await served.ask(frames(number))).text == match(number)
    assert pool.jobs == [match(number) for number in (0, 1, 2, 1)]


async def test_frames_go_with_their_file(served, pool, autojump_clock):
    await served.ask(frames())
    served.archive.files[match(0)] = b"a file from a backup"
    await served.ask(frames())
    del served.archive.files[match(0)]
    assert ((await served.ask(frames())).status, len(pool.jobs)) == (404, 2)


@pytest.mark.parametrize(
    "error, status, words, jobs",
    [
        (
            ReplayError(Phrase("replay_empty", "it is empty")),
            422,
            "cannot be shown: it is empty.",
            1,
        ),
        (JobTooSlow(), 422, "too long", 1),
        (PoolFull(), 503, "Try again", 2),
        (ProcessLost("it ended"), 500, "could not prepare", 2),
    ],
)
async def test_only_a_failure_that_may_pass_is_tried_again(
    served, pool, autojump_clock, error, status, words, jobs
):
    pool.error = error
    for _ in range(2):
        reply = await served.ask(frames())
        assert reply.status == status and words in reply.text
        assert ("retry-after" in reply.headers) == (status == 503)
    assert len(pool.jobs) == jobs


async def test_the_password_guards_the_page_and_the_frames(serve, pool, autojump_clock):
    served = serve(password="secret", pool=pool)
    served.archive.files[match(0)] = b"a file"
    for target in (f"/replay/{match(0)}", frames()):
        assert (await served.ask(target)).status == (await served.ask("/")).status > 400
    assert pool.jobs == []
