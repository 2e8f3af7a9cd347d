import os
from contextlib import closing
from functools import partial

import pytest
import trio
import trio.testing

from tetris_server.players.refusal import Refusal
from tetris_server.players.searches import SHARE, SHARE_USED, WORKERS_FULL, Urgency
from tetris_server.process_pool import ProcessPool
from tetris_server.search_workers import IDLE_SECONDS, LIMITS, SearchWorkers


@pytest.fixture
def workers(nursery, monkeypatch):
    async def run_here(pool, seconds, job):
        await trio.sleep(1)
        return job()

    monkeypatch.setattr(ProcessPool, "run", run_here)
    return SearchWorkers(nursery)


def submit(workers, answers, owner, value, urgency=Urgency.BULK):
    return workers.submit(urgency, owner, lambda: value, lambda it, now: answers.append(it))


async def test_owners_take_turns_and_a_move_waits_for_none_of_them(workers, autojump_clock):
    answers = []
    for owner in "aaab":
        submit(workers, answers, owner, owner)
        await trio.testing.wait_all_tasks_blocked()
    await trio.sleep(0.5)
    submit(workers, answers, "a", "move", Urgency.MOVE)
    await trio.sleep(10)
    assert answers == ["a", "move", "b", "a", "a"]


async def test_a_share_and_the_queue_are_bounded_until_jobs_end(workers, autojump_clock):
    answers, most = [], LIMITS[Urgency.BULK].jobs
    for owner in ["a"] * SHARE + [str(n) for n in range(most - SHARE)]:
        submit(workers, answers, owner, 1)
    for owner, why in ("a", SHARE_USED), ("b", WORKERS_FULL):
        with pytest.raises(Refusal) as refused:
            submit(workers, answers, owner, 1)
        assert refused.value.phrase == why
    await trio.sleep(most + 1)
    submit(workers, answers, "a", 1)
    await trio.sleep(2)
    assert len(answers) == most + 1


async def test_a_cancelled_job_is_not_run_and_a_failed_one_answers_none(
    workers, caplog, autojump_clock
):
    answers, ran = [], []
    workers.submit(Urgency.HINT, "a", lambda: ran.append(1), lambda *it: ran.append(2))()
    workers.submit(Urgency.HINT, "a", lambda: 1 / 0, lambda it, now: answers.append(it))
    await trio.sleep(5)
    assert (ran, answers) == ([], [None])
    assert "ZeroDivisionError" in caplog.text


async def test_a_process_has_a_low_priority_and_ends_when_it_is_idle(mock_clock):
    async def ask(job):
        send, receive = trio.open_memory_channel(1)
        workers.submit(Urgency.BULK, "a", job, lambda it, now: send.send_nowait(it))
        return await receive.receive()

    async with trio.open_nursery() as nursery:
        with closing(SearchWorkers(nursery)) as workers:
            nursery.start_soon(workers.end_idle_processes)
            first = await ask(os.getpid)
            if hasattr(os, "nice"):
                assert await ask(partial(os.nice, 0)) >= LIMITS[Urgency.BULK].niceness
            for seconds, is_same in (IDLE_SECONDS / 2, True), (IDLE_SECONDS, False):
                mock_clock.jump(seconds)
                await trio.testing.wait_all_tasks_blocked()
                assert (await ask(os.getpid) == first) == is_same
        nursery.cancel_scope.cancel()
