"""The listening socket, and the addresses at which others can reach it."""

import errno
import ipaddress
import re
import socket
from typing import Final

import ifaddr

_VIRTUAL: Final = re.compile(
    r"virtual|vpn|tunnel|tailscale|zerotier|^(docker|br-|virbr|vmnet|vboxnet|veth|u?tun|tap|wg)",
    re.IGNORECASE,
)


class ListenError(Exception):
    """A sentence that says what went wrong and what to do."""


def listen(host: str | None, port: int) -> socket.socket:
    """Listen on one host's address, or on every interface."""
    try:
        if host is None:
            both = socket.has_dualstack_ipv6()
            family = socket.AF_INET6 if both else socket.AF_INET
            sock = socket.create_server(
                ("", port), family=family, backlog=1024, dualstack_ipv6=both
            )
        else:
            found = socket.getaddrinfo(host.strip().strip("[]"), port, type=socket.SOCK_STREAM)
            family, *_, address = min(found, key=lambda info: info[0] != socket.AF_INET)
            sock = socket.create_server(address, family=family, backlog=1024)
    except (socket.gaierror, UnicodeError):
        raise ListenError(
            f"Cannot find the host {host!r}: give --host an address of this machine, "
            "or leave it out."
        ) from None
    except OSError as error:
        raise ListenError(_explain(error, host, port)) from None
    sock.setblocking(False)
    return sock


def _explain(error: OSError, host: str | None, port: int) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"Port {port} is in use: stop the program that has it, or choose another --port."
    if (
        error.errno == errno.EACCES and port > 1023
    ):  # Windows keeps ranges for its virtual machines.
        return f"The system has reserved port {port}: choose another --port."
    if error.errno == errno.EACCES:
        return f"You may not listen on port {port}: choose a --port above 1023."
    if error.errno == errno.EADDRNOTAVAIL:
        return f"This machine has no address {host}: give --host one that it has, or leave it out."
    return f"Cannot listen on port {port} ({error.strerror}): try another --host or --port."


def host_and_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def own_address(sock: socket.socket) -> str:
    """What this machine can type."""
    host, port = sock.getsockname()[:2]
    host = ipv4_host(sock) or host
    return host_and_port({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)


def ipv4_host(sock: socket.socket) -> str | None:
    """The IPv4 address that it listens on, which is 0.0.0.0 for all, or None if it has none."""
    host: str = sock.getsockname()[0]
    if sock.family == socket.AF_INET:
        return host
    takes_both = host == "::" and not sock.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY)
    return "0.0.0.0" if takes_both else None


def join_addresses(sock: socket.socket) -> list[str]:
    """What other machines can type. It comes from the interface list: nothing is contacted."""
    return addresses_of(*sock.getsockname()[:2])


def addresses_of(host: str, port: int) -> list[str]:
    """As `join_addresses`, for a socket that is bound to that address."""
    hosts = [ipaddress.ip_address(host)]
    if hosts[0].is_unspecified:
        hosts = [
            ipaddress.ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
            for adapter in sorted(ifaddr.get_adapters(), key=_is_virtual)
            for ip in adapter.ips
            if ip.is_IPv4 or ":" in host
        ]
    # A link-local IPv6 address is no use without the name of the other machine's interface.
    usable = [h for h in hosts if not h.is_loopback and not (h.version == 6 and h.is_link_local)]
    # Windows gives a link-local IPv4 address to every adapter that is unplugged.
    usable = [h for h in usable if not h.is_link_local] or usable
    return [host_and_port(str(h), port) for h in sorted(usable, key=lambda h: h.version)]


def _is_virtual(adapter: ifaddr.Adapter) -> bool:
    """Guests cannot reach these, so they are listed last: the QR code is for the first address."""
    return bool(_VIRTUAL.search(adapter.nice_name))
