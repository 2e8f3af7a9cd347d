"""Running the hub on real sockets, from the first connection to a clean shutdown."""

import gc
import logging
import secrets
import signal
import socket
import sqlite3
import ssl
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from typing import Final

import trio

from tetris_server.match.bests import Bests
from tetris_server.match.context import MatchContext
from tetris_server.net.acceptor import Acceptor
from tetris_server.net.ticker import Ticker
from tetris_server.session.capacity import Capacity
from tetris_server.session.context import ServerContext
from tetris_server.session.hub import Hub
from tetris_server.session.names import MAX_NAMES, NameRegistry
from tetris_server.storage.folder import Folder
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
    with (
        trio.open_signal_receiver(*_STOP_SIGNALS) as signals,
        closing(StorageWorker(folder.replays, folder.database, folder.cap)) as worker,
    ):
        async with trio.open_nursery() as connections:
            async with trio.open_nursery() as running:
                acceptor = Acceptor(running, connections, options.share_host, options.tls)
                context = _context(folder, options, worker, acceptor)
                hub = Hub(context, options.capacity)
                ticker = Ticker(hub)
                if options.watch:
                    options.watch(hub, worker, ticker)
                acceptor.open(listener, lambda connection: connection.serve(hub, ticker.wake))
                running.start_soon(ticker.run)
                running.start_soon(_follow_releases, worker, context.names)
                if options.embedded:
                    running.start_soon(_stop_when_unused, hub, running.cancel_scope)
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
    folder: Folder, options: ServeOptions, worker: StorageWorker, acceptor: Acceptor
) -> ServerContext:
    database = folder.database
    owners = database.owners()
    with suppress(sqlite3.Error):  # If the disk is full, both can wait for another start.
        database.pop_released()  # They are gone from the owners already.
        if len(owners) >= MAX_NAMES:
            database.release_unused()
            owners = database.owners()
    bests = Bests(database.ranked_games(options.fixed_seed))
    return ServerContext(
        database.server_id,
        NameRegistry(owners, worker),
        MatchContext(
            worker, bests, secrets.randbits, partial(datetime.now, UTC), options.fixed_seed
        ),
        acceptor.share if options.embedded else None,
        options.password,
    )


async def _follow_releases(worker: StorageWorker, names: NameRegistry) -> None:
    while True:
        await trio.sleep(1)
        names.forget(await worker.released_names())


async def _stop_when_unused(hub: Hub, scope: trio.CancelScope) -> None:
    deadline = trio.current_time() + FIRST_CLIENT_SECONDS
    while trio.current_time() < deadline:
        await trio.sleep(0.05)
        if any(peer.local for peer in hub.peers):
            deadline = trio.current_time() + 0.5
    scope.cancel()
