"""Opening a TCP or TLS stream to a server, and saying in a sentence why that failed."""

import socket
import ssl

import trio

from tetris_client.net.access import Access
from tetris_client.net.address import Address
from tetris_client.net.protocol import Disconnected
from tetris_core.protocol.proof import ends_of
from tetris_core.translation import tr

Stream = trio.SocketStream | trio.SSLStream[trio.SocketStream]


async def open_stream(address: Address, access: Access) -> Stream:
    """Raises Disconnected. The caller sets the time limit."""
    try:
        stream = await trio.open_tcp_stream(address.host, address.port)
        return await _start_tls(stream, address, access) if address.tls else stream
    except (socket.gaierror, UnicodeError):
        problem = tr("Cannot find the host {host}: check its spelling.", host=address.host)
    except OSError as error:
        attempts = getattr(error.__cause__, "exceptions", ())
        if any(isinstance(attempt, ConnectionRefusedError) for attempt in attempts):
            problem = tr(
                "The connection to {address} was refused: "
                "start tetris-server there, or check the address and port.",
                address=str(address),
            )
        else:
            problem = tr(
                "Cannot reach {address}: check the address and your network.", address=str(address)
            )
    raise Disconnected(problem)


def ends_of_stream(stream: Stream) -> str:
    """Empty if the server has gone already."""
    sock = (stream.transport_stream if isinstance(stream, trio.SSLStream) else stream).socket
    try:
        return ends_of(sock.getsockname(), sock.getpeername())
    except OSError:
        return ""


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
            tr(
                "Cannot trust {address} ({reason}): "
                "check the address, or get the host's certificate and give it with --tls-trust.",
                address=str(address),
                reason=cause.verify_message.rstrip("."),
            ),
            "untrusted",
        )
    plain = str(address._replace(tls=False))
    return Disconnected(
        tr("{address} did not answer in TLS: ask the host if it needs tls://.", address=plain)
    )
