"""Running the hub on real sockets, from the first connection to a clean shutdown."""

import logging
import secrets
import signal
import socket
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Final

import trio

from tetris_server.bests import Bests
from tetris_server.clerk import Clerk
from tetris_server.connection import Connection
from tetris_server.folder import Folder
from tetris_server.hub import Capacity, Hub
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


async def serve(
    listener: socket.socket, folder: Folder, options: Options, ready: Callable[[], None]
) -> None:
    with (
        trio.open_signal_receiver(*_STOP_SIGNALS) as signals,
        closing(Clerk(folder.recorder, folder.store)) as clerk,
    ):
        venue = Venue(
            folder.store.server_id,
            clerk,
            Bests(folder.store.ranked_games(options.fixed_seed)),
            secrets.randbits,
            lambda: datetime.now(UTC),
            options.fixed_seed,
        )
        hub = Hub(venue, options.capacity)
        ticker = Ticker(hub)
        async with trio.open_nursery() as connections:
            async with trio.open_nursery() as running:
                running.start_soon(ticker.run)
                running.start_soon(_accept, listener, hub, ticker, connections)
                if options.embedded:
                    running.start_soon(_cancel_when_deserted, hub, running.cancel_scope)
                ready()
                await anext(signals)
                running.cancel_scope.cancel()
            listener.close()
            hub.stop_matches(trio.current_time())
            await clerk.catch_up()
            await trio.lowlevel.checkpoint()  # Connections just accepted get to meet the hub.
            hub.stop_matches(trio.current_time())
            hub.close_all(trio.current_time())
        await clerk.catch_up()
        log.info("stopped")


async def _accept(
    listener: socket.socket, hub: Hub, ticker: Ticker, connections: trio.Nursery
) -> None:
    while True:
        await trio.lowlevel.wait_readable(listener)
        try:
            sock, address = listener.accept()
        except (BlockingIOError, ConnectionError):
            continue
        except OSError as error:
            log.warning("cannot take a new connection: %s", error.strerror)
            await trio.sleep(1)
        else:
            connections.start_soon(Connection(sock, address[0]).serve, hub, ticker.wake)


async def _cancel_when_deserted(hub: Hub, scope: trio.CancelScope) -> None:
    deadline = trio.current_time() + FIRST_CLIENT_SECONDS
    while trio.current_time() < deadline:
        await trio.sleep(0.05)
        if any(peer.local for peer in hub.peers):
            deadline = trio.current_time() + 0.5
    scope.cancel()
