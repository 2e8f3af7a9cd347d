"""Working formats out away from the ticks."""

import pytest
import trio

from tetris_core.child_process import ProcessLost
from tetris_server.format_worker import FormatWorker
from tetris_server.process_pool import ProcessPool
from tetris_server.tournament.formats import FormatJob, work_out
from tetris_server.tournament.log import LateEntry, Paired, SetResult, Withdrawal
from tetris_server.tournament.results import Plan


@pytest.fixture
async def through_worker(nursery):
    worker, (woken, wakes) = FormatWorker(), trio.open_memory_channel(1)
    nursery.start_soon(worker.run, lambda: woken.send_nowait(None))

    async def answer(job):
        answers = []
        worker.submit(job, lambda progress, now: answers.append(progress))
        assert not answers
        await wakes.receive()
        (progress,) = answers
        return progress

    return answer


def after_a_round(format, entrants):
    pairings = work_out(Plan(format, entrants), ()).pairings
    log = [SetResult(it.key, it.players, (1, 2), it.players[1], ("m",)) for it in pairings]
    return FormatJob(Plan(format, entrants), (*log, Withdrawal(1)))


async def test_a_thread_and_a_process_give_what_the_format_does(through_worker):
    for job in (after_a_round("knockout", 5), after_a_round("round_robin", 40)):
        assert await through_worker(job) == job()


async def test_a_lost_process_costs_no_answer(through_worker, monkeypatch, caplog):
    async def fail(*arguments):
        raise ProcessLost("it ended")

    monkeypatch.setattr(ProcessPool, "run", fail)
    job = after_a_round("round_robin", 40)
    assert await through_worker(job) == job()
    assert "its process failed" in caplog.text


async def test_a_bug_is_answered_too_and_stops_no_later_job(through_worker, caplog):
    assert (
        await through_worker(FormatJob(Plan("knockout", 4), (Paired(1, ()), LateEntry(4, None))))
        is None
    )
    assert "a bug in the server" in caplog.text
    assert len((await through_worker(FormatJob(Plan("knockout", 4), ()))).pairings) == 2
