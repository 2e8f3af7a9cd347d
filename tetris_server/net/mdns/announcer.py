"""The server's end of `responder.py`: starting it, hearing from it and stopping it."""

import contextlib
import ipaddress
import logging
import socket
import subprocess
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Final

import trio
from msgspec import json

from tetris_core import child_process
from tetris_server.net.listener import ipv4_host
from tetris_server.net.mdns.messages import Service, Status
from tetris_server.web.devices.lasting_name import LastingName

_RESPONDER: Final = "tetris_server.net.mdns.responder:main"
"""It is named and not imported, so that the server's own process never loads zeroconf."""
_RESTART_SECONDS: Final = 60
_GOODBYE_SECONDS: Final = 2

log = logging.getLogger(__name__)


async def announce_name(
    name: LastingName, listener: socket.socket, tls: bool, on_change: Callable[[], Awaitable[None]]
) -> None:
    """Keep `name` up to date until this is cancelled. It returns at once for a loopback socket."""
    host = ipv4_host(listener)
    if host is None or ipaddress.ip_address(host).is_loopback:
        return
    name.port = listener.getsockname()[1]
    service = json.encode(Service(name.label, host, name.port, tls)).decode()
    told = Status()

    async def note(status: Status) -> None:
        nonlocal told
        if status.problem not in ("", told.problem):
            log.warning("cannot announce %s (%s), but links work", name.host, status.problem)
        if status.addresses and status.addresses != told.addresses:
            log.info("announced %s, which leads to %s", name.host, " and ".join(status.addresses))
        told, name.addresses = status, status.addresses
        await on_change()

    while True:
        try:
            await _run_responder(child_process.command(_RESPONDER, service, our_path=True), note)
            await note(Status(problem="its process ended"))  # untranslated: a log
        except OSError as error:
            await note(Status(problem=str(error.strerror)))
        await trio.sleep(_RESTART_SECONDS)


async def _run_responder(command: list[str], note: Callable[[Status], Awaitable[None]]) -> None:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    process = await trio.to_thread.run_sync(partial(child_process.start, command, **pipes))
    assert process.stdout
    try:
        while line := await trio.to_thread.run_sync(
            process.stdout.readline, abandon_on_cancel=True
        ):
            await note(json.decode(line, type=Status))
    finally:
        with trio.CancelScope(shield=True):
            await trio.to_thread.run_sync(_stop, process)


def _stop(process: "subprocess.Popen[bytes]") -> None:
    assert process.stdin
    with process:
        process.stdin.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(_GOODBYE_SECONDS)
        process.kill()
