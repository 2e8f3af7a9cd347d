"""What the server prints once it is ready: how to join, and a QR code on a terminal."""

import contextlib
import io
import socket
import sys
from typing import Final

from tetris_core.protocol.limits import ADMIN_KEY_FILE
from tetris_server.net.listener import host_and_port, join_addresses, own_address
from tetris_server.serve import ServeOptions
from tetris_server.storage.folder import Folder
from tetris_server.terminal import allow_colours, print_safely

_BLOCKS: Final = "▀▄█"


def announce(
    listener: socket.socket,
    folder: Folder,
    options: ServeOptions,
    everywhere: bool,
    metrics: str | None,
) -> None:
    host, port = listener.getsockname()[:2]
    here = own_address(listener)
    if everywhere:
        host, here = "0.0.0.0", f"127.0.0.1:{port}"
    scheme, others = "tls://" if options.tls else "", join_addresses(listener)
    with contextlib.suppress(OSError):
        folder.address_file.write_text(scheme + here, encoding="utf-8")
    links = () if options.embedded else options.links(others or [here])
    lines = [
        f"listening on {host_and_port(host, port)}",
        f"  on this machine:  tetris-client {scheme}{here}",
        *(f"  others can join:  tetris-client {scheme}{at}" for at in others),
        f"  replays go to:    {folder.replays.folder}",
        *([f"  metrics are at:   {metrics}"] if metrics else []),
        *(f"  in a browser:     {link}" for link in links),
    ]
    if options.web:
        # Plain HTTP can be overheard, so the link is to this machine unless TLS or --url is used.
        link = options.links((others or [here]) if options.tls else [here])[0]
        lines.append(f"  to organise:      {_console(link, folder, options)}")
    print_safely("\n".join(lines))
    if links and sys.stdout.isatty():
        allow_colours()
        reach = "" if others or options.url else ", which works on this machine only"
        print_safely(f"\n{_qr_code(links[0])}  The code is for {links[0]}{reach}\n")


def _console(link: str, folder: Folder, options: ServeOptions) -> str:
    """Anything but a terminal may be a log, which must not hold the key."""
    if sys.stdout.isatty() and not options.embedded:
        return f"{link}/admin#key={options.admin_key}"
    page = "/admin" if options.embedded else f"{link}/admin"
    return f"{page}, with the key in {folder.path / ADMIN_KEY_FILE}"


def _qr_code(link: str) -> str:
    import segno  # It is slow to import, and a server that a program starts has no use for it.

    code, drawn = segno.make_qr(link), io.StringIO()
    compact = _BLOCKS.encode(sys.stdout.encoding, "ignore").decode(sys.stdout.encoding) == _BLOCKS
    code.terminal(drawn, compact=compact)
    # The light squares are the ones drawn, so a terminal with a light theme needs its colours set.
    return "".join(f"  \x1b[97;40m{row}\x1b[0m\n" for row in drawn.getvalue().splitlines())
