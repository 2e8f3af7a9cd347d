"""The same protocol in JSON, as a browser speaks it, beside clients that speak msgpack."""

import json

import pytest

from tetris_core.protocol import framing
from tetris_core.protocol.framing import Encoding, bodies, event_decoder, with_length
from tetris_core.protocol.requests import Join, Say


class JsonClient:
    backlog = 0

    def __init__(self, network, name="Web"):
        self.network, self.data = network, b""
        self.peer = network.hub.connect(self, "192.0.2.1", False, network.now, Encoding.JSON)
        self.ask(type="hello", version=1, name=name)

    def ask(self, text=None, **message):
        frame = with_length(text or json.dumps(message).encode())
        self.network.hub.receive(self.peer, frame, self.network.now)
        self.network.run(0.1)

    def send(self, data):
        self.data += data

    def close(self):
        pass

    def last(self, kind):
        return [it for it in map(json.loads, bodies(self.data)) if it["type"] == kind][-1]


def test_it_plays_and_chats_with_a_client_that_speaks_msgpack(network):
    (ada,), web = network.room("Ada"), JsonClient(network, "Жанна")
    web.ask(type="join", room="club")
    ada.ask(Say("hi"))
    web.ask(type="ready")
    network.start([ada])
    web.ask(type="press", key="drop")
    ada.top_out()
    assert web.last("chat") == {"type": "chat", "name": "Ada", "text": "hi"}
    assert web.last("end")["result"]["winners"] == [1]
    web.ask(type="fetch_replay", match=web.last("end")["match"])
    *seen, chunk = event_decoder(Encoding.JSON).feed(web.data)
    assert ada.match.end in seen and chunk.data == network.archive.files[chunk.match]


def test_a_shared_snapshot_is_encoded_once_for_each_encoding(network, monkeypatch):
    ada, _ = network.versus()
    for number in range(3):
        JsonClient(network, f"web {number}").ask(type="join", room="club", watch=True)
        network.join(f"window {number}").ask(Join("club", watch=True))
    encoded, encode = [], framing.encode
    monkeypatch.setattr(framing, "encode", lambda *call: encoded.append(call) or encode(*call))
    ada.press("drop", gap=0.1)
    public = [kind for it, kind in encoded if it.seat == 0 and not it.private and it.well]
    assert sorted(kind.name for kind in public) == ["JSON", "MSGPACK"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (b"{", "bad_frame"),
        (b"[" * 4000, "bad_frame"),
        (b'{"type": "say", "text": "\\ud800"}', "bad_frame"),
        (b'{"type": "say", "text": "\xff"}', "bad_frame"),
        (b'{"type": "ping", "stamp": 1e999}', "bad_frame"),
        (b'{"type": "press", "key": "left", "seq": ' + b"9" * 400 + b"}", "bad_message"),
        (b" " * 4097, "frame_too_large"),
    ],
    ids=range(7),
)
def test_bad_json_is_refused_in_json(network, text, code):
    web = JsonClient(network)
    web.ask(text)
    assert (web.last("error")["code"], web.last("error")["fatal"]) == (code, True)
