import logging

import pytest

from tests.server.web.served import Served


@pytest.fixture
async def serve(nursery, autojump_clock, caplog):
    """The server hides its own bugs from its clients, so a test fails here if one was logged."""
    started = []

    def start(**options):
        started.append(Served(nursery, **options))
        return started[-1]

    yield start
    for served in started:
        for client in served.clients:
            client.close()
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
