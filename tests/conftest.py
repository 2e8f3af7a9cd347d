import logging

import pytest

from tests.network import Network


@pytest.fixture
def network(caplog):
    """The server hides its own bugs from its players, so a test fails here if one was logged."""
    yield Network()
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
