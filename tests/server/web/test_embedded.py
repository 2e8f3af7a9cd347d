"""Who keeps an embedded server running."""

import pytest
import trio

from tetris_core.protocol.framing import encode
from tetris_core.protocol.requests import Hello
from tetris_server.serve import stop_when_unused


@pytest.mark.parametrize("quits_at", [1, 100])
async def test_it_outlasts_a_suspended_window_and_not_one_that_quit(
    serve, autojump_clock, nursery, quits_at
):
    served = serve()
    await (await served.websocket(address="127.0.0.1")).hello()
    await (window := served.connect("127.0.0.1")).send(encode(Hello(1)))

    async def quit_later():
        await trio.sleep(quits_at)
        window.close()

    nursery.start_soon(quit_later)
    await stop_when_unused(served.hub, trio.CancelScope())
    assert served.elapsed == pytest.approx(quits_at + 0.5, abs=0.4)
