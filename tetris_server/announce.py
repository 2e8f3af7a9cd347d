"""What the server prints: how to join and how to organise, with a QR code on a terminal."""

import contextlib
import io
import socket
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Final

from tetris_core.protocol.limits import ADMIN_KEY_FILE
from tetris_server.net.listener import addresses_of, host_and_port, join_addresses, own_address
from tetris_server.serve import ServeOptions
from tetris_server.storage.folder import Folder
from tetris_server.terminal import allow_colours, has_screen, print_safely, quoted
from tetris_server.web.loopback import is_loopback_link
from tetris_server.web.pairing.code_file import Reach
from tetris_server.web.pairing.codes import CODE_SECONDS, PairingCode

_BLOCKS: Final = "▀▄█"


def announce(
    listener: socket.socket,
    folder: Folder,
    options: ServeOptions,
    everywhere: bool,
    metrics: str | None,
    issue_code: Callable[[], PairingCode],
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
        lines += _to_organise(reach_of(listener, options), folder.path, options, issue_code)
    print_safely("\n".join(lines))
    if links:
        reach = "" if others or options.url else ", which works on this machine only"
        _print_qr_code(links[0], f"The code is for {links[0]}{reach}")


def reach_of(listener: socket.socket, options: ServeOptions) -> Reach:
    host, port = listener.getsockname()[:2]
    return Reach(host, port, own_address(listener), options.tls is not None, options.url)


def announce_pairing(code: PairingCode, reach: Reach) -> None:
    """What `--pair` prints."""
    first, *others = _links(reach)
    lines = [
        f"to organise, open:  {first}{code.path}",
        *(f"               or:  {link}{code.path}" for link in others),
        f"or open {first}/admin and type {code.short}",
        f"This pairs one device, within {CODE_SECONDS // 60} minutes. Let nobody else see it.",
    ]
    print_safely("\n".join(lines))
    _print_qr_code(first + code.path, "The QR code is for the first link")


def _to_organise(
    reach: Reach, folder: Path, options: ServeOptions, issue_code: Callable[[], PairingCode]
) -> list[str]:
    """Anything but a terminal may be a log, which must hold no secret that lasts."""
    if options.embedded:
        return [f"  to organise:      /admin, with the key in {folder / ADMIN_KEY_FILE}"]
    link, safe_link = _links(reach)[0], _link_for_key(reach)
    lines = []
    if safe_link and sys.stdout.isatty():
        lines.append(f"  to organise:      {safe_link}/admin#key={options.admin_key}")
        # A class may see this terminal, and the console can make a code when one is wanted.
        if has_screen():
            return lines
    code, label = issue_code(), "or from afar:" if lines else "to organise:"
    return [
        *lines,
        f"  {label:<18}{link}{code.path}",
        f"  pairing code:     {code.short}, for one device within {CODE_SECONDS // 60} minutes",
        f"  for a new one:    tetris-server --dir {quoted(str(folder.resolve()))} --pair",
    ]


def _links(reach: Reach) -> list[str]:
    if reach.url:
        return [reach.url]
    addresses = addresses_of(reach.host, reach.port) or [reach.here]
    return [f"{'https' if reach.tls else 'http'}://{at}" for at in addresses]


def _link_for_key(reach: Reach) -> str | None:
    """Where the key is taken and cannot be overheard, if there is such a link."""
    if reach.tls:
        return next(
            (it for it in _links(reach) if it.startswith("https:")), f"https://{reach.here}"
        )
    return link if is_loopback_link(link := f"http://{reach.here}") else None


def _print_qr_code(link: str, caption: str) -> None:
    if sys.stdout.isatty():
        allow_colours()
        print_safely(f"\n{_qr_code(link)}  {caption}\n")


def _qr_code(link: str) -> str:
    import segno  # It is slow to import, and a server that a program starts has no use for it.

    code, drawn = segno.make_qr(link), io.StringIO()
    compact = _BLOCKS.encode(sys.stdout.encoding, "ignore").decode(sys.stdout.encoding) == _BLOCKS
    code.terminal(drawn, compact=compact)
    # The light squares are the ones drawn, so a terminal with a light theme needs its colours set.
    return "".join(f"  \x1b[97;40m{row}\x1b[0m\n" for row in drawn.getvalue().splitlines())
