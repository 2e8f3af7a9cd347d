"""A body whose length is not known."""

import pytest

from tests.server.web.served import request_bytes
from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import Phrase
from tetris_server.players.refusal import Refusal
from tetris_server.web.messages import Response, Streamed
from tetris_server.web.router import Route


@pytest.mark.parametrize(
    ("method", "fails", "body"),
    [
        ("GET", False, b"3\r\none\r\n3\r\ntwo\r\n0\r\n\r\n"),
        ("GET", True, b"3\r\none\r\n"),
        ("HEAD", False, b""),
    ],
)
async def test_only_a_whole_body_has_a_last_chunk(serve, autojump_clock, method, fails, body):
    async def pieces():
        yield b"one"
        if fails:
            raise Refusal(ErrorCode.NOT_RECORDED, Phrase("disk", "The disk failed."))
        yield b""
        yield b"two"

    async def handler(request):
        return Response(200, {}, Streamed(None, pieces()))

    client = serve(routes=[Route("GET", "/rows", handler)]).connect()
    await client.send(request_bytes("/rows", {"Connection": "close"}, method))
    assert (await client.until_closed()).partition(b"\r\n\r\n")[2] == body
