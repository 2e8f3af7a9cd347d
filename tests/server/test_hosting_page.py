"""The options and limits on the hosting page are the server's own."""

import re
from pathlib import Path

import pytest

from tetris_core.engine.match import Match
from tetris_core.engine.setup import MAX_SEATS
from tetris_core.engine.units import MAX_TICKS, TICKS_PER_MINUTE
from tetris_core.protocol import limits
from tetris_core.protocol.requests import Join
from tetris_core.replay.records import MAX_RECORDS, MAX_UNPACKED
from tetris_server import cli
from tetris_server.match.live_match import STORAGE_TIMEOUT
from tetris_server.net import http, http_connection, port, websocket
from tetris_server.net.connection import MAX_BACKLOG
from tetris_server.net.descriptors import RESERVE
from tetris_server.players.registry import MAX_PLAYERS
from tetris_server.rooms import admission
from tetris_server.session import dispatch, greeting, guess_limit, lookups, peer
from tetris_server.session.capacity import Capacity
from tetris_server.storage import writer
from tetris_server.web import site

PAGE = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
KIB, MIB = 2**10, 2**20
USUAL = Capacity()
FIGURES = {
    "`--port N`": [limits.DEFAULT_PORT],
    "`--max-connections N`": [USUAL.connections],
    "`--max-per-address N`": [USUAL.per_address],
    "A full or read-only": [
        writer.LOW_SPACE_BYTES / MIB,
        writer.MAX_WAITING_RESULTS,
        writer.MAX_WAITING_REPLAY_BYTES / MIB,
    ],
    "A disk that hangs": [STORAGE_TIMEOUT],
    "No file descriptors": [RESERVE],
    "A frame": [limits.MAX_CLIENT_FRAME / KIB, limits.MAX_SERVER_FRAME / KIB],
    "Keystrokes": [peer.INPUTS_PER_SECOND, peer.INPUT_BURST],
    "Other requests": [peer.REQUESTS_PER_SECOND],
    "Wait for the greeting": [limits.HELLO_SECONDS, limits.SILENCE_SECONDS],
    "Connections;": [USUAL.connections, USUAL.per_address],
    "A kept seat": [limits.RESUME_SECONDS, limits.TOKENLESS_RESUME_SECONDS],
    "Removals": [admission.MAX_BANS],
    "Unsent bytes": [MAX_BACKLOG / KIB, limits.SILENCE_SECONDS],
    "Wrong server passwords": [guess_limit.GUESSES, guess_limit.SECONDS_A_GUESS],
    "Rankings and replay chunks": [lookups.MAX_LOOKUPS_EACH, lookups.MAX_LOOKUPS],
    "Results waiting": [dispatch.MAX_UNSTORED],
    "Seats in a room": [MAX_SEATS, admission.MAX_MEMBERS],
    "A player's or a room's name": [1, limits.MAX_NAME_LENGTH],
    "New names": [greeting.NEW_NAMES, MAX_PLAYERS],
    "A match;": [MAX_TICKS / TICKS_PER_MINUTE / 60, MAX_UNPACKED / MIB, MAX_RECORDS // 10**6],
    "An HTTP request's": [http.MAX_HEAD / KIB, http.MAX_HEADERS, http.MAX_BODY / KIB],
    "Wait for a whole request": [http_connection.REQUEST_SECONDS, site.HANDLER_SECONDS],
    "Reading a response": [http_connection.PIECE / KIB, http_connection.PIECE_SECONDS],
    "HTTP requests": [site.REQUEST_BURST, site.REQUESTS_PER_SECOND],
    "HTTP connections": [port.CONNECTIONS_A_BROWSER, port.MAX_VISITORS],
    "WebSocket pings": [websocket.EXTRAS_BURST, websocket.EXTRAS_PER_SECOND],
}


@pytest.mark.parametrize("row", FIGURES)
def test_a_rows_figures_are_the_servers(row):
    (cell,) = re.findall(rf"^\| {re.escape(row)}[^|]*\|([^|]*)", PAGE, re.MULTILINE)
    assert [int(number) for number in re.findall(r"\d+", cell.replace(",", ""))] == FIGURES[row]


def test_the_options_are_those_of_the_command(capsys):
    with pytest.raises(SystemExit):
        cli.main(["--help"])
    table = PAGE.partition("## Options")[2].partition("##")[0]
    listed, offered = (set(re.findall(r"--\w[\w-]*", t)) for t in (table, capsys.readouterr().out))
    assert listed == offered - {"--help", "--version"}


def test_a_room_with_all_its_members_refuses_another(network, monkeypatch):
    monkeypatch.setattr(admission, "MAX_MEMBERS", 2)
    network.room("Ada", "Bob")
    assert network.join("Cy").ask(Join("club", watch=True)) == "room_full"


def test_a_match_ends_with_a_result_after_six_hours():
    match = Match("modern", seats=1, mode="zen")
    match.advance(MAX_TICKS + 1)
    assert match.result.ticks == MAX_TICKS
