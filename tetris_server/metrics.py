"""Prometheus metrics, on loopback. Importing this needs the `[metrics]` extra."""

from collections.abc import Iterator
from typing import Final

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from tetris_server.net.listener import ListenError
from tetris_server.net.ticker import Ticker
from tetris_server.session.hub import Hub
from tetris_server.storage.worker import StorageWorker

_LATENESS: Final = (0.001, 0.002, 0.003, 0.005, 0.008, 0.012, 0.017, 0.033, 0.1, 1.0)


class Metrics:
    """They are served from a thread, which only reads."""

    def __init__(self, port: int) -> None:
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        try:
            self._http, _ = start_http_server(port, "127.0.0.1", self._registry)
        except OSError as error:
            raise ListenError(
                f"Cannot serve metrics on port {port} ({error.strerror}): "
                "choose another --metrics-port."
            ) from None
        self.url = f"http://127.0.0.1:{self._http.server_port}/metrics"

    def watch(self, hub: Hub, worker: StorageWorker, ticker: Ticker) -> None:
        self._registry.register(_Collector(hub, worker))
        ticker.on_tick = Histogram(
            "tetris_tick_lateness_seconds",
            "From when a tick was due until its work was done",
            registry=self._registry,
            buckets=_LATENESS,
        ).observe

    def close(self) -> None:
        self._http.shutdown()
        self._http.server_close()


class _Collector(Collector):
    def __init__(self, hub: Hub, worker: StorageWorker) -> None:
        self._hub = hub
        self._worker = worker

    def collect(self) -> Iterator[Metric]:
        hub, worker, rooms = self._hub, self._worker, self._hub.lobby.places.copy()
        for name, meaning, value in (
            ("connections", "Open connections", len(hub.peers)),
            ("players", "Players, with those whose seat is being kept", len(hub.lobby.players)),
            ("rooms", "Rooms and solo games", len(rooms)),
            ("live_matches", "Matches in progress", sum(bool(room.live) for room in rooms)),
            ("unfiled_results", "Results that wait for the disk", worker.unstored),
        ):
            yield GaugeMetricFamily(f"tetris_{name}", meaning, value)
        for name, meaning, value in (
            ("messages", "Messages from clients", hub.messages),
            ("stalls", "Times that the server lost over 100 ms", hub.stalls),
            ("bugs", "Errors in the server that were contained", hub.bugs),
            ("results", "Matches that have ended and gone to the disk", worker.stored),
            ("disk_failures", "Writes that failed", worker.failures),
        ):
            yield CounterMetricFamily(f"tetris_{name}", meaning, value)
