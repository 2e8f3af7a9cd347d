"""Whether a game counts, and if not, why. Nothing else decides that.

A solo game that counts can be a best, and a versus match that counts moves ratings. Each reason is
shown to the players, and reads on from "Not ranked: ".
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Final

from tetris_core.engine.modes import Mode
from tetris_core.engine.result import Result
from tetris_core.engine.setup import Setup
from tetris_core.protocol.events import Eligibility
from tetris_server.match.context import MatchContext
from tetris_server.players.player import Player

LEFT_OUT: Final = Eligibility(False, "you pressed no key")
"""For an idle seat of a match that counts for the others."""


@dataclass(frozen=True, slots=True)
class Conduct:
    """What has happened in a match so far."""

    paused: bool
    removal: str | None
    """Who removed whom, if a player was put out while they were still in the game."""
    idle: Collection[int]
    """The seats whose game is over, and in which no key was ever pressed."""
    result: Result | None


def judge_terms(
    context: MatchContext,
    mode: Mode,
    players: Sequence[Player],
    *,
    versus: bool,
    ranked: bool = True,
    handicaps: bool = False,
    options: bool = False,
) -> Eligibility:
    """What can be known before a match starts."""
    fixed_seed = context.fixed_seed is not None
    reasons = (
        (not ranked, "the host has turned ranking off"),
        (versus and fixed_seed, "the server has a fixed seed"),
        (versus and not mode.attacks, f"a {mode.name} has no rating"),
        (mode.ranked_by is None, f"{mode.name} has no ranking"),
        (options, "the room has changed options"),
        (handicaps, "there are handicaps"),
    )
    reason = next((why for holds, why in reasons if holds), None) or _about_players(players)
    if reason:
        return Eligibility(False, reason)
    return Eligibility(True, "only among games with this server's fixed seed" * fixed_seed)


def judge_play(terms: Eligibility, setup: Setup, conduct: Conduct) -> Eligibility:
    """How a match stands, given what `judge_terms` said of it."""
    reason = _about_versus(setup, conduct) if setup.versus else _about_solo(setup, conduct)
    return Eligibility(False, reason) if reason and terms.ranked else terms


def judge_storage(otherwise: Eligibility, context: MatchContext) -> Eligibility:
    """The last check, and the only one that can turn back to ranked."""
    if otherwise.ranked and (problem := context.archive.problem):
        return Eligibility(False, f"the server cannot store results, as {problem}")
    return otherwise


def _about_players(players: Sequence[Player]) -> str | None:
    names: dict[bytes, str] = {}
    for player in players:
        if player.bot:
            return "a bot is playing"
        if player.identity is None:
            return f"the client of {player.name} has no token"
        if not player.owns_name:
            return f"the server could not register the name {player.name}"
        if (other := names.setdefault(player.identity, player.name)) != player.name:
            return f"{other} and {player.name} are the same player"
    return None


def _about_versus(setup: Setup, conduct: Conduct) -> str | None:
    if conduct.removal:
        return conduct.removal
    if conduct.result and conduct.result.stopped:
        return "the match was stopped"
    sides = {setup.side_of(seat) for seat in range(setup.seats) if seat not in conduct.idle}
    return None if len(sides) > 1 else "both sides must press a key"


def _about_solo(setup: Setup, conduct: Conduct) -> str | None:
    mode = setup.game_mode
    if conduct.paused and mode.timed:
        return "a timed game was paused"
    if not conduct.result:
        return None
    outcome = conduct.result.standings[0].outcome
    if conduct.idle and outcome in ("left", "restarted"):
        return "no key was pressed"
    if not mode.can_rank(outcome):
        return "a time counts only if the game is finished"
    return None
