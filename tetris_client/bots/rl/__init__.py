"""Environments for reinforcement learning, in which an action is a whole placement.

The names in `__all__` are public. They need the `rl` extra.
"""

try:
    from tetris_client.bots.rl.encoding import action_of
    from tetris_client.bots.rl.solo import SoloEnv
    from tetris_client.bots.rl.versus import VersusEnv
except ModuleNotFoundError as missing:
    if missing.name not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        f'The learning environments need {missing.name}: run pip install ".[rl]" in the checkout.',
        name=missing.name,
    ) from None

__all__ = ["SoloEnv", "VersusEnv", "action_of"]
