import logging

import pytest
import trio

from tests.server.web.served import Served


async def run_here(seconds, job, *arguments):
    """A mock clock would outrun another process."""
    await trio.sleep(0.1)
    return job(*arguments)


@pytest.fixture
async def serve(nursery, caplog, monkeypatch):
    """The server hides its own bugs from its clients, so a test fails here if one was logged.

    A test names `autojump_clock` itself, because pytest-trio looks for a clock nowhere else.
    """
    monkeypatch.setattr("tetris_server.web.api.roster_routes.run_once", run_here)
    started = []

    def start(**options):
        started.append(Served(nursery, **options))
        return started[-1]

    yield start
    for served in started:
        for client in served.clients:
            client.close()
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
