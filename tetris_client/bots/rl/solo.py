"""A Gymnasium environment for one player."""

import copy
from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tetris_client.bots.rl import encoding
from tetris_client.bots.rl.encoding import Observation
from tetris_client.bots.view import View
from tetris_core.engine.game import Game
from tetris_core.engine.seeded_random import SEED_BYTES


class SoloEnv(gymnasium.Env[Observation, Any]):
    """A step places one piece, and its reward is the rows cleared. No time passes.

    An action that the mask forbids ends the episode with a reward of -1. After `max_pieces` the
    episode is truncated.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012 (Gymnasium's own form)

    def __init__(
        self,
        rules: str = "modern",
        mode: str = "endless",
        max_pieces: int | None = None,
        render_mode: str | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        self._game = Game(rules, mode=mode, options=options)
        if self._game.mode.ticks or self._game.rules.time_limit:
            clock = mode if self._game.mode.ticks else "time_limit"
            raise ValueError(f"{clock} ends by the clock, and no time passes here: use max_pieces")
        if self._game.mode.feed:
            raise ValueError(f"{mode} sends garbage by the clock, and no time passes here")
        self._max_pieces = max_pieces
        self._moves = encoding.Moves()
        self.render_mode = encoding.check_render_mode(render_mode)
        self.observation_space = spaces.Dict(encoding.board_spaces(self._game.rules))
        self.action_space = spaces.Discrete(encoding.ACTIONS)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """A seed deals what `Game` deals from it. Without one, the next is drawn from the last."""
        super().reset(seed=seed)
        if seed is None:
            seed = int.from_bytes(self.np_random.bytes(SEED_BYTES), "big")
        self._game = Game(self._game.rules, seed, mode=self._game.mode.name)
        return self._observe(), encoding.describe(self._game)

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._moves:
            raise gymnasium.error.ResetNeeded("no episode is in progress: call reset")
        game = self._game
        reward, attack = -1, 0
        if keys := self._moves.keys_for(game, action):
            for key in keys:
                game.press(key)
            assert game.last_lock is not None
            reward, attack = game.last_lock.rows, game.last_lock.attack
        else:
            game.end("left")
        observation = self._observe()
        if not self._moves:  # Under league, a piece can be lifted above the reach of every action.
            game.end("topped_out")
        enough = self._max_pieces is not None and game.pieces >= self._max_pieces
        info = encoding.describe(game, attack, illegal=keys is None)
        return observation, float(reward), game.over, enough and not game.over, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask again, under the name that sb3-contrib looks for."""
        return self._moves.mask().astype(np.bool_)

    def view(self) -> View:
        """The game as a Python bot sees it."""
        return View.of(self._game)

    def clone(self) -> "SoloEnv":
        """An independent twin, which will be dealt the same pieces."""
        twin = copy.copy(self)
        twin._game, twin._np_random = self._game.copy(), copy.deepcopy(self._np_random)
        twin.action_space = copy.deepcopy(self.action_space)
        return twin

    def render(self) -> Any:
        return str(self._game) if self.render_mode else None

    def _observe(self) -> Observation:
        self._moves = encoding.Moves(self._game)
        return encoding.observe(self._game, self._moves)


gymnasium.register("TetrisSolo-v0", entry_point=f"{__name__}:SoloEnv")
