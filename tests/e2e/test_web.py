"""Pages and WebSocket from the real command, on real sockets."""

import contextlib
import http.client
import io
import json
import os
import re
import socket
import ssl
import subprocess
import sys

import pytest
import segno
import wsproto
from wsproto import events as ws

from testbed.commands import PATIENCE, command, end, run, wait_until
from tests.e2e.raw_client import Raw
from tetris_core.protocol import events
from tetris_core.protocol.requests import Hello, Press, Share, Solo
from tetris_core.replay.reader import Replay
from tetris_core.replay.verify import verify

GET = b"GET / HTTP/1.1\r\nHost: club.test\r\n\r\n"


def get(port, target, trust=None):
    web = (
        http.client.HTTPSConnection("127.0.0.1", port, timeout=PATIENCE, context=trust)
        if trust
        else http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
    )
    with contextlib.closing(web):
        web.request("GET", target)
        response = web.getresponse()
        return response.status, response.headers, response.read()


@pytest.mark.smoke
def test_a_game_played_in_frames_is_downloaded_from_the_same_port(server):
    with Raw(server, Hello(1), Solo("modern", countdown=0)) as player:
        player.wait_for(events.Snapshot)
        player.say(*[Press("drop")] * 20)
        match = player.wait_for(events.Saved).match
    status, _, body = get(server.port, f"/replay/{match}.replay")
    assert (status, body) == (200, server.replays()[0].read_bytes())
    assert verify(Replay.from_bytes(body)).status == "ok"


def test_tls_carries_pages_and_the_socket_and_plain_http_is_sent_there(
    start_server, certified, tmp_path
):
    server, trust = start_server(*certified), ssl.create_default_context(cafile=tmp_path / "ca.pem")
    status, headers, _ = get(server.port, "/?room=club")
    assert (status, headers["Location"]) == (307, f"https://{server.address}/?room=club")
    assert b"<title>Tetris" in get(server.port, "/", trust)[2]
    client = wsproto.WSConnection(wsproto.ConnectionType.CLIENT)
    plain = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
    with trust.wrap_socket(plain, server_hostname="club.test") as secure:
        for event in (
            ws.Request("club.test", "/ws"),
            ws.TextMessage('{"type":"hello","version":1}'),
        ):
            secure.sendall(client.send(event))
            client.receive_data(secure.recv(65536))
            answer = next(client.events())
    assert json.loads(answer.data)["type"] == "welcome"


def test_a_connection_that_never_speaks_is_told_why_and_then_reset(start_server):
    server = start_server("--max-connections=1")
    with Raw(server, Hello(1)) as player:
        player.wait_for(events.Welcome)
        with Raw(server) as spare:
            assert spare.last_words() == "server_full"
            wait_until(lambda: spare.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR), "the reset")


def test_no_web_refuses_http_as_a_bad_frame(start_server):
    with Raw(start_server("--no-web"), GET) as browser:
        assert browser.last_words() == "frame_too_large"


def test_an_embedded_server_has_pages_only_once_it_is_opened(tmp_path):
    on_loopback = (
        "from tetris_server import cli; from tetris_server.net import acceptor\n"
        "listen = acceptor.listen\n"
        "acceptor.listen = lambda host, port: listen('127.0.0.1', 0)\n"
        "cli.main()"
    )
    call = [sys.executable, "-c", on_loopback, "--embedded", "--host=127.0.0.1", "--port=0"]
    with subprocess.Popen(call, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            server.port = int(server.stdout.readline().rpartition(":")[2])
            with Raw(server, Hello(1)) as owner, Raw(server, GET) as browser:
                assert browser.last_words() == "frame_too_large"
                owner.say(Share())
                shared = owner.wait_for(events.Shared)
                assert shared.links == (f"http://{shared.addresses[0]}",)
                assert get(int(shared.links[0].rpartition(":")[2]), "/")[0] == 200
        finally:
            end(server)


def output_of(folder, terminal, *options):
    """All that a server prints from its start to its stop."""
    ours, theirs = os.openpty() if terminal else os.pipe()
    call = [command("tetris-server"), "--host=127.0.0.1", "--port=0", f"--dir={folder}", *options]
    env = os.environ | {"PYTHONIOENCODING": "utf-8"}
    with subprocess.Popen(call, stdout=theirs, env=env) as server, io.FileIO(ours) as output:
        os.close(theirs)
        text = output.readline()
        server.terminate()
        with contextlib.suppress(OSError):  # A terminal ends with an error.
            while more := output.read(4096):
                text += more
    return text.decode()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
def test_a_terminal_gets_the_link_and_its_code_and_a_pipe_only_the_link(tmp_path):
    printed = output_of(tmp_path, True, "--url", "HTTP://Club.test:80/")
    assert printed.startswith("listening on ") and "browser:     http://club.test\r\n" in printed
    rows = re.findall("\x1b\\[97;40m(.*)\x1b\\[0m", printed)
    dark = [[cell not in light for cell in row] for row in rows for light in ("▀█", "▄█")]
    code = [list(map(bool, row)) for row in segno.make_qr("http://club.test").matrix_iter(border=4)]
    assert dark[: len(code)] == code
    piped = output_of(tmp_path, False)
    assert piped.isascii() and f"browser:     http://{piped.split()[2]}\n" in piped
    assert "http" not in output_of(tmp_path, True, "--no-web")


def test_a_link_with_a_path_is_explained(tmp_path):
    done = run(tmp_path, "tetris-server", "--host=127.0.0.1", "--url", "https://club.test/tetris")
    assert done.returncode == 2 and "a link with no path" in done.stderr
