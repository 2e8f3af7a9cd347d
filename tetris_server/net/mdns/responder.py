"""The process that answers for the server's name and its service record.

A school's network carries hundreds of multicast packets a second, and each must be parsed. In a
thread of the server that would compete with the ticks. The process ends when its input does, and
withdraws its records first.
"""

import contextlib
import ipaddress
import os
import secrets
import signal
import threading
import time
from collections.abc import Sequence
from typing import Any, Final, NamedTuple

import ifaddr
from msgspec import json
from zeroconf import DNSQuestionType, ServiceInfo, Zeroconf
from zeroconf import Error as ZeroconfError

from tetris_core.protocol.discovery import SERVICE_TYPE
from tetris_server.net.mdns.messages import Service, Status

_LOOK_EVERY: Final = 2.0
_RETRY_SECONDS: Final = 20.0
_CLASH_MILLISECONDS: Final = 1500
"""A responder may hold back an answer for a second, if it has just sent the same one."""


class Network(NamedTuple):
    """This machine's place on one network. Each is told only of the addresses that it can reach."""

    subnet: ipaddress.IPv4Network
    addresses: tuple[str, ...]
    interfaces: tuple[int | None, ...]
    """An adapter that is plugged in again has a new index, and needs new sockets."""


class _OneNetwork(Zeroconf):
    """Linux gives a socket the questions of every network on which any program listens for them."""

    def __init__(self, network: Network) -> None:
        self._subnet = network.subnet
        super().__init__(list(network.addresses))

    def async_send(self, out: Any, addr: str | None = None, *rest: Any, **named: Any) -> None:
        """A direct answer goes only to an asker on this network."""
        if addr is None or ipaddress.ip_address(addr) in self._subnet:
            super().async_send(out, addr, *rest, **named)


class _NameInUse(Exception):
    pass


def networks_of(host: str) -> set[Network]:
    found: dict[ipaddress.IPv4Network, dict[str, int | None]] = {}
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if isinstance(ip.ip, str) and host in ("0.0.0.0", ip.ip):
                subnet = ipaddress.IPv4Interface((ip.ip, ip.network_prefix))
                if not subnet.is_loopback:
                    found.setdefault(subnet.network, {})[ip.ip] = adapter.index
    # Windows gives a link-local address to every adapter that is unplugged.
    usable = [subnet for subnet in found if not subnet.is_link_local] or found
    return {Network(it, tuple(found[it]), tuple(found[it].values())) for it in usable}


class _Responder:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._run = secrets.token_hex(4)
        """Tells our own records from those of a server that runs on a copy of the folder."""
        self._answering: dict[Network, Zeroconf] = {}
        self._failed: dict[Network, tuple[float, str]] = {}
        """When to try again, and what went wrong."""

    def follow(self, networks: set[Network]) -> Status:
        """Answer on these networks, and on no others."""
        for network in self._answering.keys() - networks:
            with contextlib.suppress(OSError, ZeroconfError):
                self._answering.pop(network).close()
        self._failed = {at: failure for at, failure in self._failed.items() if at in networks}
        for network in networks - self._answering.keys():
            if network not in self._failed or time.monotonic() >= self._failed[network][0]:
                self._try(network)
        addresses = sorted(address for it in self._answering for address in it.addresses)
        return Status(tuple(addresses), min((why for _, why in self._failed.values()), default=""))

    def _try(self, network: Network) -> None:
        try:
            self._answering[network] = self._announce(network)
            self._failed.pop(network, None)
        except (OSError, ZeroconfError, _NameInUse) as error:
            why = str(error) or type(error).__name__
            self._failed[network] = time.monotonic() + _RETRY_SECONDS, why

    def _announce(self, network: Network) -> Zeroconf:
        record = self._record(network)
        with contextlib.ExitStack() as on_failure:
            zeroconf = on_failure.enter_context(_OneNetwork(network))
            other = zeroconf.get_service_info(
                SERVICE_TYPE, record.name, _CLASH_MILLISECONDS, DNSQuestionType.QM
            )
            if other and other.decoded_properties.get("run") != self._run:
                # untranslated: a log
                raise _NameInUse("a server on a copy of this folder has the name")
            zeroconf.register_service(record, cooperating_responders=True)
            on_failure.pop_all()
        return zeroconf

    def _record(self, network: Network) -> ServiceInfo:
        """It leaves out the machine's name, which is often its owner's."""
        service = self._service
        return ServiceInfo(
            SERVICE_TYPE,
            f"{service.label}.{SERVICE_TYPE}",
            service.port,
            properties={"txtvers": "1", "tls": int(service.tls), "run": self._run},
            server=f"{service.label}.local.",
            parsed_addresses=list(network.addresses),
        )


def main(arguments: Sequence[str]) -> int:
    # Ctrl-C and a service manager signal the server too, which then closes our input.
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    service = json.decode(arguments[0], type=Service)
    responder, told = _Responder(service), Status()
    server = threading.Thread(target=os.read, args=(0, 1), daemon=True)
    server.start()
    try:
        while server.is_alive():
            if (status := responder.follow(networks_of(service.host))) != told:
                os.write(1, json.encode(told := status) + b"\n")
            server.join(_LOOK_EVERY)
    finally:
        responder.follow(set())
    return 0
