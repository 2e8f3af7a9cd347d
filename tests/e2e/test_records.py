"""What a real server keeps for its organiser, through a `kill -9`."""

import csv
import http.client
import io
import json
from contextlib import closing

from testbed.commands import wait_until
from tests.e2e.raw_client import Raw
from tetris_core.protocol import events
from tetris_core.protocol.requests import FetchRankings, Hello, Join, Leave, Ready
from tetris_server.log import AUDIT_FILE


def call(server, method, path, body=None):
    headers = {
        "Authorization": f"Bearer {(server.folder / 'admin.key').read_text()}",
        "Content-Type": "application/json",
    }
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.request(method, f"/api/{path}", body and json.dumps(body), headers)
        response = connection.getresponse()
        text = response.read().decode("utf-8-sig")
    assert response.status < 300, text
    return text


def rows_of(server):
    rows = csv.DictReader(io.StringIO(call(server, "GET", "results.csv?room=007")))
    return [(row["room"], row["name"], row["place"], row["voided"], row["hidden"]) for row in rows]


def history_of(server, name):
    with Raw(server, Hello(1), FetchRankings("history", name=name)) as client:
        return [entry.rival for entry in client.wait_for(events.Rankings).entries]


def test_a_room_its_result_and_each_correction_outlast_a_kill(start_server):
    def restart():
        server.process.kill()
        server.process.wait()
        return start_server()

    server = start_server()
    call(server, "POST", "rooms", {"name": "007"})
    with (
        Raw(server, Hello(1, name="李雷"), Join("007"), Ready()) as stayer,
        Raw(server, Hello(1, name="=1+1"), Join("007"), Ready()) as leaver,
    ):
        stayer.wait_for(events.Start)
        leaver.say(Leave())
        match = stayer.wait_for(events.End).match
        server = restart()
    assert json.loads(call(server, "GET", "rooms/007"))
    assert rows_of(server) == [("'007", "李雷", "1", "0", "0"), ("'007", "'=1+1", "2", "0", "0")]
    assert history_of(server, "李雷") == ["=1+1"]

    call(server, "POST", "hidden-names", {"player": "=1+1"})
    server = restart()
    assert (history_of(server, "李雷"), history_of(server, "=1+1")) == ([None], [])

    call(server, "POST", "voided-matches", {"match": match})
    audit = server.folder / AUDIT_FILE
    wait_until(lambda: audit.exists() and match.encode() in audit.read_bytes(), "the audit line")
    server = restart()
    assert rows_of(server) == [("'007", "李雷", "1", "1", "0"), ("'007", "'=1+1", "2", "1", "1")]
    assert history_of(server, "李雷") == []
