"""The LAN that other tests rely on to keep their packets off this machine's networks."""

import sys

from testbed.commands import environment
from tetris_core.protocol.discovery import MDNS_VARIABLE

GET = (
    "import http.client, sys\n"
    "web = http.client.HTTPConnection(sys.argv[1])\n"
    "try: web.request('GET', '/'); print(web.getresponse().status)\n"
    "except OSError as error: print(error.strerror)"
)


def test_a_host_reaches_its_own_network_and_no_other(lan, start_server):
    laptop, phone = lan.add_host("192.0.2.10", "198.51.100.10"), lan.add_host("192.0.2.50")
    start_server(host=laptop)
    assert phone.run(sys.executable, "-c", GET, "192.0.2.10:7420") == "200\n"
    assert phone.run(sys.executable, "-c", GET, "198.51.100.10:7420") == "Network is unreachable\n"
    assert [route.split()[0] for route in phone.ip("route").splitlines()] == ["192.0.2.0/24"]
    laptop.change_address("192.0.2.11")
    assert phone.run(sys.executable, "-c", GET, "192.0.2.11:7420") == "200\n"


def test_multicast_is_allowed_only_on_a_host(lan, tmp_path):
    outside = environment(tmp_path)
    assert outside[MDNS_VARIABLE]
    assert MDNS_VARIABLE not in lan.add_host().run("env", env=outside)
