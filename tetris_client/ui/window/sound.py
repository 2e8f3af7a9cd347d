"""Sound effects, synthesised when first needed. With no audio device there is only silence."""

import math
import os
import time
from collections.abc import Generator
from functools import cache
from pathlib import Path
from typing import Any, Final

_RATE: Final = 22050
_MOST_AT_ONCE: Final = 8

# Each effect is its loudness, and notes as (starting hertz, ending hertz, seconds).
_Note = tuple[float, float, float]


def _run(seconds: float, *pitches: float) -> list[_Note]:
    return [(pitch, pitch, seconds) for pitch in pitches]


EFFECTS: Final[dict[str, tuple[float, list[_Note]]]] = {
    "move": (0.12, [(440, 400, 0.025)]),
    "turn": (0.15, [(590, 700, 0.035)]),
    "hold": (0.22, _run(0.035, 392, 523)),
    "lock": (0.3, [(200, 130, 0.06)]),
    "drop": (0.45, [(190, 60, 0.1)]),
    "clear": (0.35, _run(0.055, 523, 784)),
    "big_clear": (0.4, _run(0.055, 523, 659, 784, 1047)),
    "spin": (0.4, _run(0.05, 622, 932, 784, 1245)),
    "garbage": (0.4, [(150, 95, 0.16)]),
    "danger": (0.25, _run(0.09, 880, 660)),
    "count": (0.25, _run(0.09, 440)),
    "go": (0.3, _run(0.2, 880)),
    "win": (0.4, _run(0.11, 523, 659, 784, 1047, 1319)),
    "fall": (0.25, [(660, 330, 0.18), (330, 440, 0.1)]),
    "zone": (0.35, _run(0.08, 784, 988, 1175, 1568)),
    "warning": (0.3, _run(0.12, 311, 233, 311, 233)),
    "block": (0.35, _run(0.06, 1047, 1568)),
    "strike": (0.5, [(130, 45, 0.3)]),
    "lose": (0.4, _run(0.15, 392, 330, 262, 196)),
}


def samples(name: str) -> Generator[float, None, None]:
    """A soft square wave that fades in and out of each note, so that none clicks."""
    loudness, notes = EFFECTS[name]
    phase = 0.0
    for start, end, seconds in notes:
        count = round(seconds * _RATE)
        for n in range(count):
            phase += math.tau * (start + (end - start) * n / count) / _RATE
            envelope = min(1.0, n / 40) * (1 - n / count)
            yield loudness * envelope * (math.sin(phase) + 0.25 * math.sin(3 * phase))
    while True:
        yield 0.0


@cache
def has_device() -> bool:
    """Open the audio driver. With no device, C libraries complain straight to standard error."""
    stderr = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        from pyglet import media

        driver = media.get_audio_driver()
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)
    return driver is not None and "Silent" not in type(driver).__name__


class Speaker:
    def __init__(self) -> None:
        self._sources: dict[str, Any] = {}
        self._playing: list[tuple[float, Any]] = []
        self._working = True

    def play(self, name: str, volume: float) -> None:
        if not self._working or not volume:
            return
        try:
            self._working = has_device()
            if self._working:
                self._play(name, volume)
        except Exception:  # Each audio driver fails in its own way, and none is worth a game.
            self._working = False

    def _play(self, name: str, volume: float) -> None:
        from pyglet import media

        now = time.monotonic()
        for ends_at, player in self._playing:
            if ends_at <= now:
                player.delete()
        self._playing = [playing for playing in self._playing if playing[0] > now]
        if len(self._playing) >= _MOST_AT_ONCE:
            return
        seconds = sum(note[2] for note in EFFECTS[name][1])
        if name not in self._sources:
            source = media.synthesis.SynthesisSource(samples(name), seconds, _RATE)
            self._sources[name] = media.StaticSource(source)
        player = media.Player()
        player.volume = volume
        player.queue(self._sources[name])
        player.play()
        self._playing.append((now + seconds + 0.15, player))
