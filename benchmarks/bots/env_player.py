"""One side of `env_speed`: `python -P env_player.py SOURCE_FOLDER RULES`.

For each line `WAY STEPS` it plays on, and prints the CPU time that was measured and a digest of all
that it saw. It uses only the first release's public names.
"""

import hashlib
import json
import random
import sys
import time

source, rules = sys.argv[1:]
sys.path.insert(0, source)

import numpy as np  # noqa: E402

from tetris_client.bots import rl  # noqa: E402

assert rl.__file__.startswith(source), rl.__file__

env, rng = rl.SoloEnv(rules), random.Random(1)
observation, _ = env.reset(seed=1)
for line in sys.stdin:
    way, steps = line.split()
    seconds, seen = 0.0, []
    for _ in range(int(steps)):
        actions = np.flatnonzero(observation["action_mask"]).tolist()
        if way != "random":
            lowest = max(action // 10 % 24 for action in actions)
            actions = [action for action in actions if action // 10 % 24 == lowest]
        action = rng.choice(actions)
        began = time.process_time()
        if way in ("view", "keys"):
            view = env.view()
            keys = [placement.keys for placement in view.placements] if way == "keys" else []
            seconds += time.process_time() - began
            observation, *outcome = env.step(action)
            outcome += (view.well, view.piece, view.previews, keys)
        else:
            observation, *outcome = env.step(action)
            seconds += time.process_time() - began
        seen.append((observation, outcome))
        if outcome[1]:
            observation, _ = env.reset()
    digest = hashlib.sha256()
    for arrays, outcome in seen:
        digest.update(repr(outcome).encode())
        for name, value in arrays.items():
            digest.update(repr((name, value.dtype, value.shape)).encode() + value.tobytes())
    print(json.dumps([seconds, digest.hexdigest()]), flush=True)
