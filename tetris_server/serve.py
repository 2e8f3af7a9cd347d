"""Running the hub on real sockets, from the first connection to a clean shutdown."""

import gc
import logging
import secrets
import signal
import socket
import ssl
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from typing import Final

import trio

from tetris_core.engine.tables import build_tables
from tetris_server.match.context import MatchContext
from tetris_server.net.acceptor import Acceptor
from tetris_server.net.ticker import Ticker
from tetris_server.session.capacity import Capacity
from tetris_server.session.context import ServerContext
from tetris_server.session.hub import Hub
from tetris_server.session.names import NameRegistry
from tetris_server.storage.folder import Folder
from tetris_server.storage.history import History, read_history, read_older_bests
from tetris_server.storage.worker import StorageWorker

FIRST_CLIENT_SECONDS: Final = 15.0
"""How long an embedded server waits for the client that started it."""

_STOP_SIGNALS: Final = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)
]

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class ServeOptions:
    capacity: Capacity
    fixed_seed: int | None = None
    embedded: bool = False
    """Whether to stop once no client on this machine is left."""
    share_host: str | None = None
    """Where an embedded server listens once it is opened to the network; None is everywhere."""
    password: str = field(default="", repr=False)
    tls: ssl.SSLContext | None = None
    watch: Callable[[Hub, StorageWorker, Ticker], None] | None = None
    """Called once with the server's parts, so that metrics can read them."""


async def serve(
    listener: socket.socket, folder: Folder, options: ServeOptions, ready: Callable[[], None]
) -> None:
    history = read_history(folder, options.fixed_seed)
    with (
        trio.open_signal_receiver(*_STOP_SIGNALS) as signals,
        closing(StorageWorker(folder)) as worker,
    ):
        async with trio.open_nursery() as connections:
            async with trio.open_nursery() as running:
                acceptor = Acceptor(running, connections, options.share_host, options.tls)
                context = _context(history, options, worker, acceptor)
                hub = Hub(context, options.capacity)
                ticker = Ticker(hub)
                if options.watch:
                    options.watch(hub, worker, ticker)
                acceptor.open(listener, lambda connection: connection.serve(hub, ticker.wake))
                running.start_soon(ticker.run)
                running.start_soon(read_older_bests, history, worker)
                running.start_soon(_maintain_storage, worker, context.names)
                if options.embedded:
                    running.start_soon(_stop_when_unused, hub, running.cancel_scope)
                build_tables()
                # Without this, each full collection would stop every match to walk the imports.
                gc.freeze()
                ready()
                await anext(signals)
                running.cancel_scope.cancel()
            hub.stop_matches(trio.current_time())
            await worker.catch_up()
            hub.close_all(trio.current_time())
        await worker.catch_up()
        log.info("stopped")


def _context(
    history: History, options: ServeOptions, worker: StorageWorker, acceptor: Acceptor
) -> ServerContext:
    today = partial(datetime.now, UTC)
    return ServerContext(
        history.server_id,
        NameRegistry(history.owners, worker, history.spellings),
        MatchContext(worker, history.bests, secrets.randbits, today, options.fixed_seed),
        acceptor.share if options.embedded else None,
        options.password,
    )


async def _maintain_storage(worker: StorageWorker, names: NameRegistry) -> None:
    while True:
        names.forget(await worker.maintain())
        await trio.sleep(1)


async def _stop_when_unused(hub: Hub, scope: trio.CancelScope) -> None:
    deadline = trio.current_time() + FIRST_CLIENT_SECONDS
    while trio.current_time() < deadline:
        await trio.sleep(0.05)
        if any(peer.local for peer in hub.peers):
            deadline = trio.current_time() + 0.5
    scope.cancel()
