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
from typing import Final

import trio

from tetris_server.bests import Bests
from tetris_server.clerk import Clerk
from tetris_server.doors import Doors
from tetris_server.folder import Folder
from tetris_server.hub import Capacity, Hub
from tetris_server.register import MAX_NAMES, Register
from tetris_server.ticker import Ticker
from tetris_server.venue import Venue

FIRST_CLIENT_SECONDS: Final = 15.0
"""How long an embedded server waits for the client that started it."""

_STOP_SIGNALS: Final = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)
]

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Options:
    capacity: Capacity
    fixed_seed: int | None = None
    embedded: bool = False
    """Whether to stop once no client on this machine is left."""
    share_host: str | None = None
    """Where an embedded server listens once it is opened to the network; None is everywhere."""
    password: str = field(default="", repr=False)
    tls: ssl.SSLContext | None = None
    watch: Callable[[Hub, Clerk, Ticker], None] | None = None
    """Shown the server's parts, to take readings from."""


async def serve(
    listener: socket.socket, folder: Folder, options: Options, ready: Callable[[], None]
) -> None:
    with (
        trio.open_signal_receiver(*_STOP_SIGNALS) as signals,
        closing(Clerk(folder.recorder, folder.store, folder.cap)) as clerk,
    ):
        async with trio.open_nursery() as connections:
            async with trio.open_nursery() as running:
                doors = Doors(running, connections, options.share_host, options.tls)
                venue = _venue(folder, options, clerk, doors)
                hub = Hub(venue, options.capacity)
                ticker = Ticker(hub)
                if options.watch:
                    options.watch(hub, clerk, ticker)
                doors.open(listener, lambda connection: connection.serve(hub, ticker.wake))
                running.start_soon(ticker.run)
                running.start_soon(_follow_releases, clerk, venue.register)
                if options.embedded:
                    running.start_soon(_cancel_when_deserted, hub, running.cancel_scope)
                gc.freeze()  # Or each full collection would stop every match to walk the imports.
                ready()
                await anext(signals)
                running.cancel_scope.cancel()
            hub.stop_matches(trio.current_time())
            await clerk.catch_up()
            hub.close_all(trio.current_time())
        await clerk.catch_up()
        log.info("stopped")


def _venue(folder: Folder, options: Options, clerk: Clerk, doors: Doors) -> Venue:
    store = folder.store
    owners = store.owners()
    with suppress(sqlite3.Error):  # If the disk is full, both can wait for another start.
        store.take_released()  # They are gone from the owners already.
        if len(owners) >= MAX_NAMES:
            store.release_unused()
            owners = store.owners()
    return Venue(
        store.server_id,
        clerk,
        Bests(store.ranked_games(options.fixed_seed)),
        Register(owners, clerk),
        secrets.randbits,
        lambda: datetime.now(UTC),
        options.fixed_seed,
        doors.share if options.embedded else None,
        options.password,
    )


async def _follow_releases(clerk: Clerk, register: Register) -> None:
    while True:
        await trio.sleep(1)
        register.forget(await clerk.released_names())


async def _cancel_when_deserted(hub: Hub, scope: trio.CancelScope) -> None:
    deadline = trio.current_time() + FIRST_CLIENT_SECONDS
    while trio.current_time() < deadline:
        await trio.sleep(0.05)
        if any(peer.local for peer in hub.peers):
            deadline = trio.current_time() + 0.5
    scope.cancel()
