"""A replay's keystrokes as JSON."""

import json
from pathlib import Path

from tetris_client.folders import write_atomically
from tetris_core.replay.reader import Replay
from tetris_core.replay.records import Keystroke


def write_inputs(replay: Replay, path: Path) -> None:
    header = replay.header
    document = {
        "rules": header.setup.rules,
        "mode": header.setup.mode,
        "speed": header.setup.speed,
        "seed": header.seed.hex(),
        "players": [player.name for player in header.players],
        "ticks": replay.ticks,
        "inputs": [
            {"tick": tick, "seat": seat, "key": action.key}
            for tick, seat, action in replay.entries
            if isinstance(action, Keystroke)
        ],
    }
    write_atomically(path, json.dumps(document).encode() + b"\n")
