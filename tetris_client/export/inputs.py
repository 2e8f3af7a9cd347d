"""A replay's keystrokes as JSON."""

from itertools import islice
from typing import BinaryIO, Final

import msgspec

from tetris_client.export.clip import Clip, Progress
from tetris_core.replay.records import Keystroke

_BATCH: Final = 10_000


def write_inputs(clip: Clip, file: BinaryIO, progress: Progress) -> None:
    """The inputs are written a batch at a time, since there can be millions."""
    header = clip.replay.header
    document = {
        **msgspec.to_builtins(header.setup),
        "seed": header.seed.hex(),
        "players": [player.name for player in header.players],
        "ticks": clip.replay.ticks,
    }
    file.write(msgspec.json.encode(document).removesuffix(b"}") + b',"inputs":[')
    keystrokes = (
        (tick, seat, action.key)
        for tick, seat, action in clip.replay.entries.between(clip.first, clip.last)
        if isinstance(action, Keystroke) and clip.seat in (None, seat)
    )
    comma = b""
    while batch := list(islice(keystrokes, _BATCH)):
        inputs = [{"tick": tick, "seat": seat, "key": key} for tick, seat, key in batch]
        file.write(comma + msgspec.json.encode(inputs)[1:-1])
        comma = b","
        progress(batch[-1][0])
    file.write(b"]}\n")
