import os
import time
from contextlib import closing

import psutil
import pytest
import trio
import trio.testing

from testbed.commands import PATIENCE, wait_until
from tetris_core.child_process import ProcessLost
from tetris_server.process_pool import JobTooSlow, PoolFull, ProcessPool


@pytest.fixture
def pool():
    with closing(ProcessPool(waiting=1)) as pool:
        yield pool


def wait_for_end(pid):
    def ended():
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(ended, "the process to end")


async def test_jobs_share_another_process_until_the_pool_closes(pool):
    pid = await pool.run(PATIENCE, os.getpid)
    with pytest.raises(ValueError, match="seven"):
        await pool.run(PATIENCE, int, "seven")
    assert await pool.run(PATIENCE, os.getpid) == pid != os.getpid()
    pool.close()
    wait_for_end(pid)


async def test_a_job_that_is_slow_or_crashes_costs_only_its_process(pool):
    pid = await pool.run(PATIENCE, os.getpid)
    with pytest.raises(JobTooSlow):
        await pool.run(0.01, time.sleep, 1000)
    wait_for_end(pid)
    with pytest.raises(ProcessLost):
        await pool.run(PATIENCE, os._exit, 1)
    assert await pool.run(PATIENCE, pow, 2, 10) == 1024


async def test_the_queue_is_bounded_and_cancelling_ends_a_job(pool):
    pid = await pool.run(PATIENCE, os.getpid)
    async with trio.open_nursery() as nursery:
        for _ in range(2):
            nursery.start_soon(pool.run, 1000, time.sleep, 1000)
        await trio.testing.wait_all_tasks_blocked()
        with pytest.raises(PoolFull):
            await pool.run(PATIENCE, os.getpid)
        nursery.cancel_scope.cancel()
    wait_for_end(pid)
    assert await pool.run(PATIENCE, os.getpid) != pid
