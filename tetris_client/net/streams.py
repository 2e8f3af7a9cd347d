"""Opening a TCP or TLS stream to a server, and saying in a sentence why that failed."""

import socket
import ssl

import trio

from tetris_client.net.access import Access
from tetris_client.net.address import Address
from tetris_client.net.protocol import Disconnected

Stream = trio.SocketStream | trio.SSLStream[trio.SocketStream]


async def open_stream(address: Address, access: Access) -> Stream:
    """Raises Disconnected. It has no time limit of its own."""
    try:
        stream = await trio.open_tcp_stream(address.host, address.port)
        return await _start_tls(stream, address, access) if address.tls else stream
    except (socket.gaierror, UnicodeError):
        problem = f"Cannot find the host {address.host}: check its spelling."
    except OSError as error:
        attempts = getattr(error.__cause__, "exceptions", ())
        if any(isinstance(attempt, ConnectionRefusedError) for attempt in attempts):
            problem = (
                f"The connection to {address} was refused: "
                "start tetris-server there, or check the address and port."
            )
        else:
            problem = f"Cannot reach {address}: check the address and your network."
    raise Disconnected(problem)


async def _start_tls(plain: trio.SocketStream, address: Address, access: Access) -> Stream:
    try:
        # Frames carry their own lengths, so a stream that is cut needs no closing handshake.
        stream = trio.SSLStream(
            plain, access.tls, server_hostname=address.host, https_compatible=True
        )
        await stream.do_handshake()
    except BaseException as error:
        await trio.aclose_forcefully(plain)
        if isinstance(error, ValueError):
            raise Disconnected(str(error), "untrusted") from None
        if isinstance(error, trio.BrokenResourceError):
            raise _handshake_failure(address, error.__cause__) from None
        raise
    return stream


def _handshake_failure(address: Address, cause: BaseException | None) -> Disconnected:
    if isinstance(cause, ssl.SSLCertVerificationError):
        return Disconnected(
            f"Cannot trust {address} ({cause.verify_message.rstrip('.')}): "
            "check the address, or get the host's certificate and give it with --tls-trust.",
            "untrusted",
        )
    plain = address._replace(tls=False)
    return Disconnected(f"{plain} did not answer in TLS: ask the host if it needs tls://.")
