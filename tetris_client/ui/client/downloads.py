"""Fetching a replay from the server, to watch it or to save it."""

import re
from collections.abc import Callable
from functools import partial

from tetris_client.files.folders import data_folder, write_atomically
from tetris_client.ui.app import App
from tetris_client.ui.client.servers import CurrentServer
from tetris_client.ui.replays.viewer import ReplayScreen, seat_of
from tetris_core.protocol.limits import MATCH_ID
from tetris_core.protocol.names import printable
from tetris_core.replay.reader import Replay, ReplayError
from tetris_core.replay.records import SUFFIX
from tetris_core.translation import say, tr


class ReplayFetcher:
    def __init__(self, app: App, server: CurrentServer) -> None:
        self._app, self._server = app, server
        self._on_done: Callable[[bytes], None] = self._show

    def watch(self, match: str) -> None:
        if not match:
            self._app.toast(tr("That room had a password, so only those who were there can watch."))
            return
        self._on_done = self._show
        self._server.session.fetch_replay(match)

    def save(self, match: str) -> None:
        if not re.fullmatch(MATCH_ID, match):
            self._app.toast(tr("The server gave that replay a name that cannot be a file's."))
            return
        self._on_done = partial(self._write, match)
        self._server.session.fetch_replay(match)

    def poll(self) -> None:
        app, session = self._app, self._server.session
        download = session.download
        if download is None:
            return
        if download.problem is None and download.data is None:
            app.toast(tr("Fetching the replay…"))
            return
        session.download = None
        app.toast(download.problem or "")
        try:
            if download.data is not None:
                self._on_done(download.data)
        except ReplayError as error:
            reason = printable(say(error.phrase))
            # Translators: Such as "Cannot read the replay: it is empty."
            app.toast(tr("Cannot read the replay: {reason}.", reason=reason))
        except OSError as error:
            app.toast(tr("Cannot save the replay: {reason}.", reason=str(error.strerror)))

    def _show(self, data: bytes) -> None:
        replay, own = Replay.from_bytes(data), self._server.session.name
        self._app.open(ReplayScreen(self._app, replay, seat=seat_of(replay, own)))

    def _write(self, match: str, data: bytes) -> None:
        Replay.from_bytes(data)  # This raises if the server sent something that is not a replay.
        path = data_folder() / "replays" / (match + SUFFIX)
        if not path.exists():
            write_atomically(path, data, private=True)
        self._app.toast(tr("Saved as {path}", path=str(path)))
