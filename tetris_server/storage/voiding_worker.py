"""Voiding and restoring the results that the organiser's corrections call for."""

from math import inf
from typing import Final

import trio

from tetris_core.protocol.errors import ErrorCode
from tetris_server.match.voidings import Voidings
from tetris_server.players.refusal import Refusal
from tetris_server.storage.result_store import ResultStore

RETRY_SECONDS: Final = 5.0


class VoidingWorker:
    def __init__(self, voidings: Voidings, results: ResultStore) -> None:
        self._voidings = voidings
        self._results = results
        self._working = trio.Lock()

    async def run(self) -> None:
        while True:
            added = trio.Event()
            self._voidings.on_add = added.set
            await self.catch_up()
            with trio.move_on_after(RETRY_SECONDS if self._voidings.pending else inf):
                await added.wait()

    async def catch_up(self) -> None:
        """Do all that are pending, unless the disk refuses one."""
        async with self._working:
            for voiding in list(self._voidings.pending.values()):
                try:
                    await self._results.set_voided(voiding.match, voiding.voided, voiding.cause)
                except Refusal as refusal:
                    # A match that a crash cut short has no result, and so needs no voiding.
                    if refusal.code is not ErrorCode.NO_REPLAY:
                        return
                self._voidings.mark_done(voiding)
