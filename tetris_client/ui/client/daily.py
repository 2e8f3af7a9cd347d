"""Asking for today's challenge and its table."""

import math
from typing import Final

from tetris_client.net.session import Session
from tetris_client.ui.app import App
from tetris_client.ui.client.servers import CurrentServer
from tetris_core.protocol import events, requests

_REFRESH_SECONDS: Final = 5.0


class DailyChallenge:
    def __init__(self, app: App, server: CurrentServer) -> None:
        self._app, self._server = app, server
        self._asked: tuple[events.Welcome | None, float] = (None, -math.inf)

    def keep_fresh(self) -> None:
        """Call it in each frame that shows `session.daily`."""
        session, (welcome, at) = self._server.session, self._asked
        is_stale = session.daily is not None and self._app.now - at > _REFRESH_SECONDS
        if session.welcome is not welcome or is_stale:
            self._asked = session.welcome, self._app.now
            session.send(requests.FetchDaily())

    def play(self) -> None:
        countdown = self._app.settings.solo_countdown
        self._server.session.send(requests.Solo(countdown=countdown, keep_set=True, daily=True))


def is_in_first_try(session: Session) -> bool:
    match = session.match
    if not match or match.end or not match.start.daily:
        return False
    return bool(match.eligibility and match.eligibility.ranked)
