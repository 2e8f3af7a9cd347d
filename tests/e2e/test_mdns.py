"""The server's name and service record, as other hosts of a LAN hear them."""

import json
import re
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from testbed.commands import Server, is_running, wait_until
from tests.e2e.announced import announced_name
from tetris_core.protocol.limits import LOG_FILE

LOOK_UP = "import socket, sys; print(*sorted(socket.gethostbyname_ex(sys.argv[1])[2]))"
FETCH = """
import ssl, sys, urllib.request as web
context = ssl.create_default_context()
context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
opener = web.build_opener(web.ProxyHandler({}), web.HTTPSHandler(context=context))
print(opener.open(sys.argv[1]).read().decode())
"""
BROWSE = """
import threading, zeroconf
def note(zeroconf, service_type, name, state_change):
    print(state_change.name, name.partition(".")[0], flush=True)
zeroconf.ServiceBrowser(zeroconf.Zeroconf(), "_tetris._tcp.local.", [note])
print("ready", flush=True)
threading.Event().wait()
"""
SHARE = """
import socket, sys
from tetris_core.protocol.framing import encode
from tetris_core.protocol.requests import Hello, Share
with socket.create_connection(("127.0.0.1", int(sys.argv[1]))) as window:
    window.sendall(encode(Hello(1)) + encode(Share()))
    sys.stdin.read()
"""


@pytest.fixture
def laptop(lan):
    return lan.add_host("192.0.2.10", "198.51.100.10")


@pytest.fixture
def add_phone(lan):
    def add_phone(address="192.0.2.50"):
        phone = lan.add_host(address)
        phone.resolve_local_names()
        return phone

    return add_phone


def look_up(phone, name):
    return phone.run(sys.executable, "-c", LOOK_UP, name).split()


def fetch(host, url):
    return json.loads(host.run(sys.executable, "-c", FETCH, url))


def changes_heard_by(phone, folder):
    """A function that returns the lines that a service browser there has printed."""
    with (path := folder / f"heard-{phone.address}").open("w") as out:
        phone.start(sys.executable, "-c", BROWSE, stdout=out)
    wait_until(path.read_text, "the service browser")
    return path.read_text


def has_multicast(host):
    return "224.0.0.251" in host.ip("maddress")


def test_each_network_is_told_its_own_address_and_then_of_a_change(start_server, laptop, add_phone):
    server = start_server(host=laptop)
    name = announced_name(server, "192.0.2.10 and 198.51.100.10")
    assert re.fullmatch(r"tetris-[a-z2-9]{6}\.local", name)
    near, far = add_phone(), add_phone("198.51.100.50")
    for _ in range(3):
        assert (look_up(near, name), look_up(far, name)) == (["192.0.2.10"], ["198.51.100.10"])
    assert "zeroconf" not in Path(f"/proc/{server.process.pid}/maps").read_text()

    laptop.change_address("192.0.2.11")
    announced_name(server, "192.0.2.11")
    assert look_up(near, name) == ["192.0.2.11"]
    assert fetch(near, f"http://{name}:7420/device")["share_at"] == "http://192.0.2.11:7420"
    assert fetch(near, "http://192.0.2.11:7420/device")["move_to"] == f"http://{name}:7420"


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_it_is_announced_only_where_it_listens_and_withdrawn_at_a_stop(
    start_server, lan, laptop, tmp_path, stop
):
    near = changes_heard_by(lan.add_host("192.0.2.50"), tmp_path)
    far = changes_heard_by(lan.add_host("198.51.100.50"), tmp_path)
    server = start_server("--host", "192.0.2.10", host=laptop)
    label = announced_name(server).removesuffix(".local")
    wait_until(lambda: f"Added {label}" in near(), near)
    (responder,) = psutil.Process(server.process.pid).children()
    server.process.send_signal(stop)
    wait_until(lambda: f"Removed {label}" in near(), near)
    wait_until(lambda: not is_running(responder), "the responder to end")
    assert far() == "ready\n"


def test_two_servers_have_two_names_and_a_copy_waits_for_its_own(lan, add_phone, tmp_path):
    with ExitStack() as stack:

        def start(folder, address):
            server = Server(tmp_path / folder, host=lan.add_host(address))
            stack.callback(server.stop)
            return server

        start("first", "192.0.2.9").stop()
        shutil.copytree(tmp_path / "first", tmp_path / "copy")
        first, other = start("first", "192.0.2.10"), start("other", "192.0.2.11")
        names = announced_name(first, "192.0.2.10"), announced_name(other)
        copy = start("copy", "192.0.2.12")
        wait_until(lambda: "a copy of this folder" in copy.log.read_text(), copy.log.read_text)
        phone = add_phone()
        assert [look_up(phone, name) for name in names] == [["192.0.2.10"], ["192.0.2.11"]]


def test_it_is_silent_on_loopback_or_when_told_and_the_windows_own_until_opened(
    start_server, lan, laptop, tmp_path
):
    with ExitStack() as stack:
        quiet = [
            Server(tmp_path / "loopback", "--host=127.0.0.1", "--port=0", host=laptop),
            Server(tmp_path / "told", "--no-mdns", "--port=0", host=laptop),
        ]
        for server in quiet:
            stack.callback(server.stop)
        own = start_server("--embedded", "--host=127.0.0.1", "--port=0", host=laptop)
        assert not has_multicast(laptop) and not psutil.Process(own.process.pid).children()
        laptop.start(sys.executable, "-c", SHARE, own.port, stdin=subprocess.PIPE)
        own.log = own.folder / LOG_FILE
        wait_until(own.log.exists, "its first line")
        announced_name(own)
        assert has_multicast(laptop)
        assert [psutil.Process(server.process.pid).children() for server in quiet] == [[], []]


def test_a_failure_is_one_line_in_the_log_and_stops_nothing(start_server, laptop):
    hog = "import socket; s = socket.socket(type=2); s.bind(('', 5353)); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    laptop.start(sys.executable, "-c", hog, **pipes).stdout.readline()
    log = (server := start_server(host=laptop)).log.read_text
    wait_until(lambda: "Address already in use" in log(), log)
    psutil.Process(server.process.pid).children()[0].kill()
    wait_until(lambda: "its process ended" in log(), log)
    assert server.stop() == 0
    assert log().count("cannot announce") == 2 and "Traceback" not in log()


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_pages_stay_where_the_host_has_given_a_link_or_a_certificate(
    start_server, laptop, certified, scheme
):
    options = certified if scheme == "https" else ["--url", "http://club.lan:7420"]
    announced_name(start_server(*options, host=laptop))
    assert fetch(laptop, f"{scheme}://192.0.2.10:7420/device")["move_to"] is None
