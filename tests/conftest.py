import gc
import logging
import os
import shutil

import pytest
import trustme

from testbed.commands import Server
from testbed.desktop import Desktop
from testbed.namespaces import Lan, why_unavailable
from testbed.network import Network
from tests.skipping import skip_outside_ci
from tetris_core.protocol.discovery import MDNS_VARIABLE
from tetris_server.match.timings import USUAL_TIMINGS

COSTLY_FIXTURES = {"desktop", "lan", "pages", "start_server"}


def pytest_configure():
    """Nothing that a test starts may send multicast, unless it runs on a host of the `lan`."""
    os.environ[MDNS_VARIABLE] = "1"


def pytest_itemcollected(item):
    """A test that starts a window, a page or a server of its own is slow, unless it is `smoke`."""
    if COSTLY_FIXTURES.intersection(item.fixturenames) and not item.get_closest_marker("smoke"):
        item.add_marker("slow")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Keep the garbage collector from walking the imports and the tests again and again."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.fixture
def network(caplog):
    """The server hides its own bugs from its players, so a test fails here if one was logged."""
    yield Network()
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture
def start_server(tmp_path):
    """Starts servers on one folder, and stops them after the test."""
    started = []

    def start(*arguments, **options):
        started.append(Server(tmp_path / "server", *arguments, **options))
        return started[-1]

    yield start
    for server in started:
        server.stop()


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture
def installed_server(start_server):
    """The installed command, with the waits that players get."""
    return start_server(timings=USUAL_TIMINGS)


@pytest.fixture
def lan():
    if reason := why_unavailable():
        skip_outside_ci(reason)
    with Lan() as lan:
        yield lan


@pytest.fixture(scope="session")
def virtual_screen():
    if missing := [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]:
        skip_outside_ci(f"window tests need {' and '.join(missing)}")
    desktop = Desktop()
    yield desktop
    desktop.close()


@pytest.fixture
def desktop(virtual_screen):
    yield virtual_screen
    virtual_screen.close_windows()


@pytest.fixture
def certified(tmp_path):
    """Returns the server's options, and leaves its authority in `ca.pem`."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    issued = authority.issue_cert("127.0.0.1", "club.test")
    issued.cert_chain_pems[0].write_to_path(tmp_path / "cert.pem")
    issued.private_key_pem.write_to_path(tmp_path / "key.pem")
    return ["--tls-cert", tmp_path / "cert.pem", "--tls-key", tmp_path / "key.pem"]
