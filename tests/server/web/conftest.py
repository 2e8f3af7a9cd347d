import logging

import pytest

from tests.server.web.served import Served


@pytest.fixture
async def serve(nursery, caplog):
    """The server hides its own bugs from its clients, so a test fails here if one was logged.

    A test names `autojump_clock` itself, because pytest-trio looks for a clock nowhere else.
    """
    started = []

    def start(**options):
        started.append(Served(nursery, **options))
        return started[-1]

    yield start
    for served in started:
        for client in served.clients:
            client.close()
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
