"""Whether a match is paused, and on what terms.

    Running --a player or the host pauses--> PausedByPlayer --resume, or `ends_at`--> Running
    Running, or paused in versus --the only person is away--> Waiting
    any state --the organiser pauses--> Held

`Waiting` and `Held` end as a `PausedByPlayer` whose time is up, so every pause has one way out.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Running:
    """The clock runs, or is counting down to that."""


@dataclass(frozen=True, slots=True)
class PausedByPlayer:
    by: int | None
    """None is a host who only watches. A replay gives their pause to seat 0."""
    ends_at: float | None
    """A game that is played alone can be paused for ever."""


@dataclass(frozen=True, slots=True)
class Waiting:
    """For a player whose connection is down. It is free, and has no time limit of its own."""

    by: int


@dataclass(frozen=True, slots=True)
class Held:
    """By the organiser, for as long as they need."""

    by: None = None


PauseState = Running | PausedByPlayer | Waiting | Held
