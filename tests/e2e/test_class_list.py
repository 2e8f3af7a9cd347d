"""A workbook goes to the real server and its worker, and its cards outlast a crash."""

import http.client
import json
from contextlib import closing

from testbed.workbook import xlsx


def call(server, method, path, body=None):
    headers = {"Authorization": f"Bearer {(server.folder / 'admin.key').read_text()}"}
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        connection.request(method, f"/api/{path}", body, headers)
        response = connection.getresponse()
        return response.status, json.loads(response.read())


def test_a_school_s_workbook_gives_cards_that_outlast_a_crash(start_server):
    rows = [[f"A{n:05}", "Day", f"Pupil{n}", f"K{n // 30}", f"{n} Elm Road"] for n in range(1000)]
    book = xlsx({"All": [["UPN", "Surname", "Forename", "Reg", "Address"], *rows]})
    assert len(book) > 16 * 1024
    server = start_server()
    status, error = call(server, "POST", "roster", book[:-50])
    assert (status, error["phrase"]["code"]) == (400, "list_unreadable")
    players = call(server, "POST", "roster", book)[1]["players"]
    assert [it["name"] for it in players] == [f"Pupil{n} Day" for n in range(1000)]
    server.process.kill()
    server.process.wait()

    stored = b"".join(it.read_bytes() for it in server.folder.iterdir() if it.is_file())
    assert b"Pupil999" in stored and b"Elm Road" not in stored and b"A00999" not in stored
    server = start_server()
    codes = [it["code"] for it in players]
    assert [it["code"] for it in call(server, "POST", "roster", book)[1]["players"]] == codes
    assert [it["code"] for it in call(server, "GET", "cards?class=K0")[1]["cards"]] == codes[:30]
