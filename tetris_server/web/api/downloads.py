"""The API's CSV files."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from tetris_server.storage.reports.selection import Selection
from tetris_server.storage.result_store import ResultStore
from tetris_server.web.messages import Response, Streamed


async def results_csv(results: ResultStore, selection: Selection) -> Response:
    pieces = results.csv(selection)
    first = await anext(pieces)  # A fault can still be answered with a status of its own.
    return csv_file("results.csv", Streamed(None, _chained(first, pieces)))


def csv_file(file_name: str, body: bytes | Streamed) -> Response:
    headers = {
        "Content-Type": "text/csv; charset=utf-8",
        "Content-Disposition": f'attachment; filename="{file_name}"',
    }
    return Response(200, headers, body)


async def _chained(first: bytes, rest: AsyncGenerator[bytes, None]) -> AsyncGenerator[bytes, None]:
    async with aclosing(rest):
        yield first
        async for piece in rest:
            yield piece
