"""Whether a match is paused, and on what terms.

    Running --pause--> Paused --resume, or `ends_at`--> Running
    Running, or Paused in versus --the only person is away--> Waiting --they are back--> Paused

`Waiting` ends by way of a `Paused` whose time is up, so every pause has the same way out.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Running:
    """The clock runs, or is counting down to that."""


@dataclass(frozen=True, slots=True)
class Paused:
    by: int | None
    """None is a host who only watches. A replay gives their pause to seat 0."""
    ends_at: float | None
    """A game that is played alone can be paused for ever."""


@dataclass(frozen=True, slots=True)
class Waiting:
    """For a player whose connection is down. It is free, and has no time limit of its own."""

    by: int


PauseState = Running | Paused | Waiting
