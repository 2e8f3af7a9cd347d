"""The least that a trio server can do for two-player matches: the yardstick of `server_load`.

Connections are paired as they come. Whatever one sends goes to both, as a keystroke's snapshot
does, and a ping goes back to its sender alone. Nothing is decoded, played or recorded.
"""

import contextlib

import trio

from tetris_server.net.descriptors import raise_limit


class End:
    def __init__(self, stream: trio.SocketStream) -> None:
        self.stream = stream
        self.partner: End | None = None
        self.sending = trio.Lock()

    async def send(self, data: bytes | bytearray) -> None:
        try:
            self.sending.acquire_nowait()  # Waiting for a free lock would cost a task switch.
        except trio.WouldBlock:
            await self.sending.acquire()
        try:
            await self.stream.send_all(data)
        finally:
            self.sending.release()


async def main() -> None:
    waiting: list[End] = []

    async def serve(stream: trio.SocketStream) -> None:
        end = End(stream)
        if waiting:
            end.partner = waiting.pop()
            end.partner.partner = end
        else:
            waiting.append(end)
        with contextlib.suppress(trio.BrokenResourceError, trio.ClosedResourceError):
            async for data in stream:
                await end.send(data)
                if end.partner and b"press" in data:
                    await end.partner.send(data)

    raise_limit(10_000)
    (listener,) = await trio.open_tcp_listeners(0, host="127.0.0.1")
    print(f"listening on 127.0.0.1:{listener.socket.getsockname()[1]}", flush=True)
    await trio.serve_listeners(serve, [listener])


if __name__ == "__main__":
    trio.run(main)
