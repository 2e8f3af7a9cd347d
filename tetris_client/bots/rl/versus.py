"""A PettingZoo parallel environment for two players."""

import copy
from collections.abc import Mapping
from itertools import zip_longest
from typing import Any, Final

from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils.seeding import np_random
from pettingzoo import ParallelEnv  # type: ignore[import-untyped, unused-ignore]

from tetris_client.bots.rl import encoding
from tetris_client.bots.rl.encoding import Observation
from tetris_client.bots.view import View
from tetris_core.engine.match import Match
from tetris_core.engine.seeded_random import SEED_BYTES
from tetris_core.engine.units import COLUMNS
from tetris_core.search.routes import Keys

_AGENTS: Final = ("player_0", "player_1")
_TICKS_A_STEP: Final = 30
"""Two pieces a second, and the usual garbage delay."""

_Infos = dict[str, dict[str, Any]]


class VersusEnv(ParallelEnv[str, Observation, int]):  # type: ignore[misc, unused-ignore]
    """In a step both players place a piece at once, and then half a second of the match passes.

    The winner's reward is 1 and the loser's -1; all others are 0. An action that the mask forbids
    forfeits. Every match ends, so no episode is truncated.
    """

    metadata = {"name": "tetris_versus_v0", "render_modes": ["ansi"]}  # noqa: RUF012 (PettingZoo's)

    def __init__(
        self,
        rules: str = "modern",
        render_mode: str | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        self._match = Match(rules, options=options)
        self._moves: list[encoding.Moves] = []
        self._seeds = np_random()[0]
        self.render_mode = encoding.check_render_mode(render_mode)
        self.possible_agents = list(_AGENTS)
        self.agents: list[str] = []
        self.action_spaces = {agent: spaces.Discrete(encoding.ACTIONS) for agent in _AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                encoding.board_spaces(self._match.setup.rule_set)
                | {"rival_well": encoding.well_space(), "rival_garbage": encoding.count_space()}
            )
            for agent in _AGENTS
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], _Infos]:
        """A seed deals what `Match` deals from it. Without one, the next is drawn from the last."""
        if seed is None:
            seed = int.from_bytes(self._seeds.bytes(SEED_BYTES), "big")
        else:
            self._seeds = np_random(seed)[0]
        self._match = Match(self._match.setup, seed)
        self.agents = list(_AGENTS)
        infos = map(encoding.describe, self._match.games)
        return self._observe(), dict(zip(_AGENTS, infos, strict=True))

    def step(
        self, actions: dict[str, int]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], _Infos]:
        if not self.agents:
            raise ResetNeeded("no episode is in progress: call reset")
        if set(actions) != set(_AGENTS):
            raise ValueError(f"give one action each for {' and '.join(_AGENTS)}")
        match = self._match
        routes = [
            moves.keys_for(game, actions[agent])
            for agent, game, moves in zip(_AGENTS, match.games, self._moves, strict=True)
        ]
        attacks = [self._place(seat, keys) for seat, keys in enumerate(routes)]
        match.advance(_TICKS_A_STEP)
        observations = self._observe()
        # Under league, a piece can be lifted above the reach of every action.
        if stuck := [seat for seat, moves in enumerate(self._moves) if not (moves or match.over)]:
            for seat in stuck:
                match.forfeit(seat)
            match.advance(1)
            observations = self._observe()

        winners = match.result.winners if match.result else ()
        rewards, infos = {}, {}
        for seat, agent in enumerate(_AGENTS):
            rewards[agent] = 0.0 if not winners else 1.0 if seat in winners else -1.0
            infos[agent] = encoding.describe(match.games[seat], attacks[seat], routes[seat] is None)
        if match.over:
            self.agents = []
        ended, truncated = dict.fromkeys(_AGENTS, match.over), dict.fromkeys(_AGENTS, False)
        return observations, rewards, ended, truncated, infos

    def view(self, agent: str) -> View:
        """An agent's game as a Python bot sees it."""
        seat, games = _AGENTS.index(agent), self._match.games
        rival = games[1 - seat]
        return View.of(games[seat], [] if rival.over else [rival])

    def clone(self) -> "VersusEnv":
        """An independent twin, which will be dealt the same pieces and holes."""
        twin = copy.copy(self)
        twin._match, twin._seeds = self._match.copy(), copy.deepcopy(self._seeds)
        twin.agents, twin.action_spaces = list(self.agents), copy.deepcopy(self.action_spaces)
        return twin

    def render(self) -> str | None:
        if not self.render_mode:
            return None
        floor_first = [reversed(str(game).splitlines()) for game in self._match.games]
        lines = ["  ".join(row) for row in zip_longest(*floor_first, fillvalue=" " * COLUMNS)]
        return "\n".join(reversed(lines))

    def _place(self, seat: int, keys: Keys | None) -> int:
        """Returns the attack."""
        if keys is None:
            self._match.forfeit(seat)
            return 0
        for key in keys:
            self._match.press(seat, key)
        lock = self._match.games[seat].last_lock
        assert lock is not None
        return lock.attack

    def _observe(self) -> dict[str, Observation]:
        games = self._match.games
        self._moves = [encoding.Moves(game) for game in games]
        return {
            agent: encoding.observe(game, moves)
            | {
                "rival_well": encoding.well_array(rival),
                "rival_garbage": encoding.count_array(rival.pending),
            }
            for agent, game, rival, moves in zip(
                _AGENTS, games, games[::-1], self._moves, strict=True
            )
        }
