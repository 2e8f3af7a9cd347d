"""`POST /ttc`: a page sends a TETR.IO settings file, and is told what to take. Nothing is kept."""

from dataclasses import replace
from urllib.parse import parse_qs

from tetris_core.translation import PhraseError
from tetris_core.ttc import MAX_TTC_BYTES, TOO_LARGE, read_ttc
from tetris_server.web.messages import HttpError, Request, Response, json_response
from tetris_server.web.router import Route


def ttc_route() -> Route:
    return Route("POST", "/ttc", _convert, check_upload=_check_upload)


async def _convert(request: Request) -> Response:
    """The query has the page's present keys, as in `?hold=C&hold=Shift&pause=`."""
    query = parse_qs(request.query, keep_blank_values=True)
    keymap = {action: [key for key in keys if key] for action, keys in query.items()}
    try:
        return json_response(read_ttc(request.body, keymap))
    except PhraseError as error:
        return replace(json_response({"phrase": error.phrase}), status=400)


def _check_upload(head: Request, length: int) -> None:
    # Of a file that is too large, a page sends only enough to show that.
    if length > MAX_TTC_BYTES + 1:
        raise HttpError(413, TOO_LARGE)
