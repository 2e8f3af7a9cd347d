"""The time that may be held against someone who is missing: only that in which they could come."""

from typing import Final

STALL_SECONDS: Final = 0.1
"""A longer gap between the server's steps means that it was asleep or stalled."""


class FairClock:
    """Its two counts of seconds begin at 0, never go back, and mean nothing after a restart."""

    def __init__(self) -> None:
        self.awake = 0.0
        """Stops while the server is asleep or stalled."""
        self.attended = 0.0
        """Also stops while no player is connected, since the fault may then be the server's."""
        self._now: float | None = None

    def advance(self, now: float, *, has_players: bool) -> None:
        step = 0.0 if self._now is None else min(now - self._now, STALL_SECONDS)
        if step >= 0:
            self._now = now
            self.awake += step
            self.attended += step if has_players else 0.0
