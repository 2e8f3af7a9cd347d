"""Running the hub on real sockets, from the first connection to a clean shutdown."""

import gc
import logging
import secrets
import signal
import socket
import ssl
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from typing import Final

import trio

from tetris_core.engine.tables import build_tables
from tetris_core.protocol.events import Shared
from tetris_server.forgetting.files import FolderCleaner
from tetris_server.forgetting.forgetter import Forgetter
from tetris_server.forgetting.routes import forget_routes
from tetris_server.format_worker import FormatWorker
from tetris_server.match.context import MatchContext
from tetris_server.match.timings import USUAL_TIMINGS, Timings
from tetris_server.net.acceptor import Acceptor
from tetris_server.net.listener import join_addresses, own_address
from tetris_server.net.mdns.announcer import announce_name
from tetris_server.net.poller import Poller
from tetris_server.net.port import Port
from tetris_server.net.ticker import Ticker
from tetris_server.players.documents import Documents
from tetris_server.players.refusal import Refusal
from tetris_server.players.registry import Registry
from tetris_server.search_workers import SearchWorkers
from tetris_server.season_worker import SeasonWorker
from tetris_server.session.capacity import Capacity
from tetris_server.session.context import ServerContext
from tetris_server.session.hub import Hub
from tetris_server.session.peer import Peer
from tetris_server.storage.folder import Folder
from tetris_server.storage.key_file import read_or_make_key
from tetris_server.storage.result_store import ResultStore
from tetris_server.storage.season_store import SeasonStore
from tetris_server.storage.startup import StartupState, read_startup_state
from tetris_server.storage.voiding_worker import VoidingWorker
from tetris_server.storage.worker import StorageWorker
from tetris_server.web.api.admin_key import AdminKey
from tetris_server.web.api.api import Api
from tetris_server.web.devices.lasting_name import LastingName
from tetris_server.web.devices.moves import Moves
from tetris_server.web.languages import Languages
from tetris_server.web.origins import Origins
from tetris_server.web.pairing.code_file import CodeFile
from tetris_server.web.pairing.codes import PairingCode
from tetris_server.web.pairing.consoles import Consoles
from tetris_server.web.replay_jobs import ReplayJobs
from tetris_server.web.routes import WebContext, all_routes
from tetris_server.web.served_replays import ServedReplays
from tetris_server.web.sign_in import SignIn
from tetris_server.web.site import Site

FIRST_CLIENT_SECONDS: Final = 15.0
"""How long an embedded server waits for the client that started it."""
COOKIE_KEY_FILE: Final = "tetris-server.cookie-key"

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
    web: bool = True
    """Whether to serve pages and WebSockets. An embedded server waits until it is opened."""
    url: str | None = None
    """The link that players use, where that is not one of this machine's addresses."""
    host: str | None = None
    """The name or address that it was asked to listen on."""
    admin_key: str = field(default="", repr=False)
    """With none, the API refuses everyone."""
    timings: Timings = USUAL_TIMINGS
    languages: Languages = field(default_factory=Languages)
    mdns: bool = False
    """Whether to announce a `.local` name, on each socket that listens beyond loopback."""

    def links(self, addresses: Sequence[str]) -> tuple[str, ...]:
        if not self.web:
            return ()
        scheme = "https" if self.tls else "http"
        return (self.url,) if self.url else tuple(f"{scheme}://{at}" for at in addresses)


async def serve(
    listener: socket.socket,
    folder: Folder,
    options: ServeOptions,
    code_file: CodeFile,
    ready: Callable[[Callable[[], PairingCode]], None],
) -> None:
    """`ready` is given a function that makes a pairing code, in case it wants to print one."""

    def share() -> Shared:
        addresses = acceptor.share()
        port.site, links[:] = site, options.links(addresses)
        return Shared(addresses, tuple(links))

    async def announce(opened: socket.socket) -> None:
        async def follow_address() -> None:
            links[:] = options.links(await trio.to_thread.run_sync(join_addresses, opened)) or links

        if options.mdns:
            await announce_name(name, opened, options.tls is not None, follow_address)

    async def catch_up() -> None:
        await voider.catch_up()
        await worker.catch_up()

    links = list(options.links(join_addresses(listener) or [own_address(listener)]))
    formats = FormatWorker()
    state = read_startup_state(folder, options.fixed_seed)
    name = LastingName(state.server_id)
    with (
        trio.open_signal_receiver(*_STOP_SIGNALS) as signals,
        closing(StorageWorker(folder)) as worker,
        ExitStack() as at_exit,
        Poller.open() as poller,
    ):
        async with trio.open_nursery() as connections:
            async with trio.open_nursery() as running:
                acceptor = Acceptor(running, connections, options.share_host, options.tls, announce)
                searches = at_exit.enter_context(closing(SearchWorkers(running)))
                jobs = ReplayJobs(running, searches.bulk, folder.replays.path_of)
                replays = ServedReplays(running, worker, worker, jobs)
                context = _context(
                    state, options, worker, replays, share, formats, searches, running
                )
                hub = Hub(context, options.capacity)
                ticker = Ticker(hub, poller)
                port = Port(hub, options.capacity, ticker.wake, poller)
                hub.caches.append(jobs.clear)
                results = ResultStore(
                    worker, state.bests, hub.registry, hub.audit, options.fixed_seed
                )
                season = SeasonStore(worker, hub.seasons, hub.final_places)
                voider = VoidingWorker(hub.voidings, results)
                cleaner = FolderCleaner(folder, worker, searches.bulk)
                forgetter = Forgetter(
                    hub, context.documents, worker, results, cleaner, context.matches.today,
                    ticker.wake,
                )  # fmt: skip
                consoles = Consoles(
                    options.admin_key, context.documents, hub.audit, time.time, code_file.read
                )
                site = None
                if options.web:
                    api = Api(AdminKey(options.admin_key), consoles, ticker.wake, catch_up)
                    site = _site(
                        options, folder, hub, name, links, results, api, replays, forgetter, season
                    )
                port.site = None if options.embedded else site
                if options.watch:
                    options.watch(hub, worker, ticker)
                acceptor.open(listener, port.serve)
                running.start_soon(ticker.run)
                if poller:
                    running.start_soon(poller.read_while_quiet)
                running.start_soon(formats.run, ticker.wake)
                running.start_soon(searches.end_idle_processes)
                running.start_soon(voider.run)
                running.start_soon(_follow_voidings, hub, results)
                running.start_soon(forgetter.run)
                running.start_soon(SeasonWorker(hub, season).run)
                running.start_soon(_maintain_storage, worker, hub.registry, results)
                running.start_soon(_keep_rating, worker, results)
                if options.embedded:
                    running.start_soon(stop_when_unused, hub, running.cancel_scope)
                build_tables()
                # Without this, each full collection would stop every match to walk the imports.
                gc.freeze()
                ready(partial(consoles.issue_code, "start"))
                await anext(signals)
                running.cancel_scope.cancel()
            port.close_visitors()
            hub.stop_matches(trio.current_time())
            await worker.catch_up()
            hub.close_all(trio.current_time())
        await worker.catch_up()
        log.info("stopped")


def _context(
    state: StartupState,
    options: ServeOptions,
    worker: StorageWorker,
    replays: ServedReplays,
    share: Callable[[], Shared],
    formats: FormatWorker,
    searches: SearchWorkers,
    running: trio.Nursery,
) -> ServerContext:
    async def in_thread(job: Callable[[], bool], then: Callable[[bool, float], None]) -> None:
        then(await trio.to_thread.run_sync(job), trio.current_time())

    today = partial(datetime.now, UTC)
    documents = Documents(state.documents, worker.save_document)
    registry = Registry(documents, secrets.randbits, today)
    registry.release(state.released)
    return ServerContext(
        state.server_id,
        MatchContext(
            worker,
            state.bests,
            registry,
            searches,
            secrets.randbits,
            today,
            options.fixed_seed,
            options.timings,
        ),
        formats.submit,
        lambda job, then: running.start_soon(in_thread, job, then),
        replays,
        share if options.embedded else None,
        options.password,
        documents,
    )


def _site(
    options: ServeOptions,
    folder: Folder,
    hub: Hub,
    name: LastingName,
    links: Sequence[str],
    results: ResultStore,
    api: Api,
    replays: ServedReplays,
    forgetter: Forgetter,
    season: SeasonStore,
) -> Site:
    # The key is kept, so that a restart does not make a whole class type the password again.
    key_file = folder.path / COOKIE_KEY_FILE
    sign_in = SignIn(hub.password, read_or_make_key(key_file).encode() if options.password else b"")
    names = [socket.gethostname(), options.host or ""]
    # A certificate or a public link already gives the server a name of its host's choosing.
    moves = Moves(name, names, allowed=not (options.tls or options.url))
    context = WebContext(
        hub, results, sign_in, api, lambda: links, replays, options.languages, moves,
        season, options.url,
    )  # fmt: skip
    origins = Origins(options.url, names)
    routes = [*all_routes(context), *forget_routes(api, hub.registry, forgetter)]
    return Site(routes, sign_in, origins, options.languages, tls=options.tls is not None)


async def _maintain_storage(
    worker: StorageWorker, registry: Registry, results: ResultStore
) -> None:
    while True:
        registry.release(await worker.maintain())
        if not worker.problem:
            with suppress(Refusal):  # The log has the reason, and it is tried again.
                await results.file_merges()
        await trio.sleep(1)


async def _follow_voidings(hub: Hub, results: ResultStore) -> None:
    """A timed sprint and today's challenge leave out the tries that the organiser has voided."""

    def follow(matches: Mapping[str, bool]) -> None:
        hub.tournaments.set_voided(matches, trio.current_time())
        hub.challenge.set_voided(matches)

    results.on_voided = follow
    with suppress(Refusal):  # The log has the reason.
        tried = [match for it in hub.tournaments.sprints for match in it.history.tried]
        await results.repeat_voidings([*tried, *hub.challenge.matches])


async def _keep_rating(worker: StorageWorker, results: ResultStore) -> None:
    while True:
        if not worker.problem:
            with suppress(Refusal):  # The log has the reason, and it is tried again.
                await results.finish_rating()
        await trio.sleep(1)


async def stop_when_unused(hub: Hub, scope: trio.CancelScope) -> None:
    """A window whose player has gone to another device is given time to come back as a visitor."""
    deadline, windows = trio.current_time() + FIRST_CLIENT_SECONDS, list[Peer]()
    while True:
        earlier, windows = windows, [peer for peer in hub.peers if peer.local_program]
        if windows:
            deadline = trio.current_time() + 0.5
        elif any(peer.lost_player for peer in earlier):
            deadline = trio.current_time() + FIRST_CLIENT_SECONDS
        elif trio.current_time() >= deadline:
            break
        await trio.sleep(0.05)
    scope.cancel()
