"""The servers that answer on this machine's networks, by multicast DNS.

Anyone on the network can answer, so all that is heard is only a suggestion of where to connect.
"""

import contextlib
import ipaddress
import threading
import time
from typing import TYPE_CHECKING, Final, NamedTuple

from tetris_client.net.address import Address
from tetris_core.protocol.discovery import SERVICE_TYPE
from tetris_core.protocol.names import printable

if TYPE_CHECKING:
    from zeroconf import ServiceInfo

MAX_SERVERS: Final = 30
_ROUND_SECONDS: Final = 2.0
_FORGET_SECONDS: Final = 7.0
"""Wi-Fi loses multicast packets often, so a server may miss a few rounds."""
_RESOLVE_MILLISECONDS: Final = 500


class NearbyServer(NamedTuple):
    label: str
    """Its lasting name, without `.local`."""
    address: Address


class Nearby:
    """Nothing is imported or sent before `listen`, and none of the methods waits."""

    def __init__(self) -> None:
        self._heard: dict[NearbyServer, float] = {}
        """When each last answered. The listening thread replaces this, and never changes it."""
        self._stopped = threading.Event()
        self._stopped.set()

    @property
    def servers(self) -> list[NearbyServer]:
        """In the order in which they were first heard, so that none moves under the pointer."""
        return list(self._current())

    def listen(self) -> None:
        if self._stopped.is_set():
            self._stopped = threading.Event()
            threading.Thread(target=self._ask_until, args=(self._stopped,), daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _current(self) -> dict[NearbyServer, float]:
        since = time.monotonic() - _FORGET_SECONDS
        return {server: at for server, at in self._heard.items() if at > since}

    def _ask_until(self, stopped: threading.Event) -> None:
        """Each round starts afresh, so a change of network or a server that crashed is noticed."""
        from zeroconf import Error, ServiceBrowser, Zeroconf

        def on_answer(zeroconf: Zeroconf, name: str, **change: object) -> None:
            with contextlib.suppress(Error):
                record = zeroconf.get_service_info(SERVICE_TYPE, name, _RESOLVE_MILLISECONDS)
                if record and (server := server_in(record)):
                    heard = self._current()
                    if server in heard or len(heard) < MAX_SERVERS:
                        self._heard = heard | {server: time.monotonic()}

        while not stopped.is_set():
            with contextlib.ExitStack() as stack:
                # A machine with no network raises RuntimeError.
                with contextlib.suppress(OSError, RuntimeError, Error):
                    # Asking for direct answers opens no port that a firewall would ask about.
                    zeroconf = stack.enter_context(Zeroconf(unicast=True))
                    stack.enter_context(ServiceBrowser(zeroconf, SERVICE_TYPE, [on_answer]))
                stopped.wait(_ROUND_SECONDS)


def server_in(record: "ServiceInfo") -> NearbyServer | None:
    hosts = sorted(map(ipaddress.IPv4Address, record.addresses))
    # A window treats a server on loopback as its own machine's, which no stranger may claim to be.
    host = next((it for it in hosts if not (it.is_loopback or it.is_unspecified)), None)
    if not (host and record.port):
        return None
    facts, label = record.decoded_properties, printable(record.name.partition(".")[0])
    return NearbyServer(label, Address(str(host), record.port, facts.get("tls") == "1"))
