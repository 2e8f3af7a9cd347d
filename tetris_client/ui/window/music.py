"""The music, synthesised on pyglet's audio thread. With no audio device there is only silence."""

import math
from array import array
from collections.abc import Iterator
from functools import cache
from itertools import chain, count, cycle, islice, repeat
from operator import add, mul
from typing import Any, Final

from tetris_client.ui.window.sound import has_device
from tetris_core.ambience import music

RATE: Final = 16000
"""This is over twice the highest harmonic. Each sample more takes time from the frames."""
_FADE_SECONDS: Final = 0.15
_LOOP_SAMPLES: Final = 500
"""A loop of this length is in tune to within two hundredths of a semitone."""


@cache
def _loop(harmonics: tuple[float, ...], hertz: float) -> list[float]:
    """Whole cycles of a steady tone, so that it repeats with no click."""
    cycles = math.ceil(_LOOP_SAMPLES * hertz / RATE)
    length = round(cycles * RATE / hertz)
    samples = [0.0] * length
    for number, amplitude in enumerate(harmonics, 1):
        turn = math.tau * number * cycles / length
        samples = [it + amplitude * math.sin(turn * n) for n, it in enumerate(samples)]
    return samples


def _note(part: music.Part, step: int, gain: float) -> Iterator[float]:
    """Its samples, and then silence. They come from iterators, so no Python runs for each."""
    hertz, seconds = part.notes[step]
    attack = round(music.ATTACK * RATE)
    decay = round(seconds * RATE) - attack
    envelope = chain(
        islice(count(0, gain / attack), attack), islice(count(gain, -gain / decay), decay)
    )
    return chain(map(mul, cycle(_loop(part.harmonics, hertz)), envelope), repeat(0))


class Sequencer:
    """Plays the tune without end. Another thread may set `danger` at any time."""

    def __init__(self) -> None:
        self.danger = 0.0

    def steps(self) -> Iterator[bytes]:
        """The sound of each step, in samples of 16 bits."""
        intensity = time = 0.0
        ringing: list[tuple[float, Iterator[float]]] = []
        for step in cycle(range(music.STEPS)):
            intensity += min(music.RISE, max(-music.FALL, self.danger - intensity))
            ringing = [(ends_at, note) for ends_at, note in ringing if ends_at > time]
            for part in music.PARTS.values():
                if step in part.notes and (gain := 0x7FFF * part.gain(intensity)):
                    ringing.append((time + part.notes[step][1], _note(part, step, gain)))
            began = time
            time += music.CALM_STEP + (music.DIRE_STEP - music.CALM_STEP) * intensity
            mixed: Iterator[float] = repeat(0, round(time * RATE) - round(began * RATE))
            for _, note in ringing:
                mixed = map(add, mixed, note)
            yield array("h", map(int, mixed)).tobytes()


def _player_of(sequencer: Sequencer) -> Any:
    from pyglet import media
    from pyglet.media.codecs import AudioData, AudioFormat

    steps = sequencer.steps()

    class Tune(media.StreamingSource):
        audio_format: Any = AudioFormat(channels=1, sample_size=16, sample_rate=RATE)

        def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData:
            data = next(steps)
            return AudioData(data, len(data))

    player = media.Player()
    player.queue(Tune())
    return player


class Music:
    def __init__(self) -> None:
        self._sequencer = Sequencer()
        self._player: Any = None
        self._loudness = 0.0
        self._time = 0.0
        self._working = True

    def play(self, rows: int | None, volume: float, now: float) -> None:
        """Call this on every frame, with the stack's rows and the waiting garbage's, or None."""
        if rows is not None:
            self._sequencer.danger = music.danger_of(rows)
        wanted = 0 if rows is None else volume
        most, self._time = max(volume, self._loudness) * (now - self._time) / _FADE_SECONDS, now
        if wanted == self._loudness or not self._working:
            return
        self._loudness = min(self._loudness + most, max(self._loudness - most, wanted))
        try:
            self._working = has_device()
            if self._working:
                self._apply()
        except Exception:  # Each audio driver fails in its own way, and none is worth a game.
            self._working = False

    def _apply(self) -> None:
        self._player = self._player or _player_of(self._sequencer)
        self._player.volume = self._loudness
        if not self._loudness:
            self._player.pause()
        elif not self._player.playing:
            self._player.play()
