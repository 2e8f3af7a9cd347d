"""Who keeps an embedded server running."""

import pytest
import trio

from tetris_core.protocol.framing import encode
from tetris_core.protocol.requests import Hello
from tetris_server.serve import stop_when_unused


@pytest.mark.parametrize(("quits", "stops_at"), [(True, 1.5), (False, 90)])
async def test_it_outlasts_a_suspended_window_and_not_one_that_quit(
    serve, autojump_clock, nursery, quits, stops_at
):
    served = serve()
    await (await served.websocket(address="127.0.0.1")).hello()
    await (window := served.connect("127.0.0.1")).send(encode(Hello(1)))

    async def quit_soon():
        await trio.sleep(1)
        window.close()

    if quits:
        nursery.start_soon(quit_soon)
    await stop_when_unused(served.hub, trio.CancelScope())
    assert served.elapsed == pytest.approx(stops_at, abs=0.4)
