"""The tune, and how it follows the danger.

The tune is played in steps of an eighth note. At each step its *intensity* moves a little towards
the danger, and both run from 0 to 1. The intensity sets the tempo, and fades more parts in.
"""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

SAFE_ROWS: Final = 5
DIRE_ROWS: Final = 17
"""The stack and the waiting garbage together, at a danger of 0 and of 1."""
CALM_STEP: Final = 0.3
DIRE_STEP: Final = 0.21
"""In seconds, so the tempo runs from 100 to 143 beats a minute."""
RISE: Final = 0.1
FALL: Final = 0.04
"""The most that the intensity changes in a step. It falls slowly, so that it does not waver."""
FADE_IN: Final = 0.25
"""The intensity that a part takes to come in."""
ATTACK: Final = 0.008
"""The seconds in which a note swells, before it dies away evenly. Neither end can then click."""


def danger_of(rows: int) -> float:
    return min(1, max(0, (rows - SAFE_ROWS) / (DIRE_ROWS - SAFE_ROWS)))


class Part(NamedTuple):
    harmonics: tuple[float, ...]
    """The amplitude of each, from the fundamental up."""
    enters: float
    """The intensity above which the part is heard."""
    notes: dict[int, tuple[float, float]]
    """Hertz and seconds, by the step on which they begin."""

    def gain(self, intensity: float) -> float:
        return min(1, max(0, (intensity - self.enters) / FADE_IN))


# Each bar is its chord and its melody. A dash holds a note, and a dot is a rest.
_BARS: Final = (
    ("Dm", "A4  -  -  D5  -  -  F5  E5"),
    ("G",  "D5  -  -  B4  -  -  G4  ."),
    ("Dm", "A4  -  -  D5  -  -  F5  G5"),
    ("Am", "E5  -  -  -   -  -  .   ."),
    ("Bb", "F5  -  -  D5  -  -  Bb4 D5"),
    ("F",  "C5  -  -  A4  -  -  F4  A4"),
    ("G",  "B4  -  D5 G5  -  -  D5  B4"),
    ("Am", "C5  -  -  A4  -  -  .   ."),

    ("Dm", "A4  -  -  D5  -  -  F5  E5"),
    ("G",  "D5  -  -  B4  -  -  D5  G5"),
    ("Dm", "A5  -  -  F5  -  -  D5  F5"),
    ("Am", "E5  -  -  C5  -  -  .   ."),
    ("Bb", "D5  -  F5 Bb5 -  -  A5  F5"),
    ("C",  "G5  -  -  E5  -  -  C5  E5"),
    ("Dm", "D5  -  -  -   -  -  .   ."),
    ("Dm", ".   .  .  .   .  F4 G4  A4"),

    ("Bb", "Bb4 -  -  -   .  F5 D5  Bb4"),
    ("C",  "C5  -  -  -   .  G5 E5  C5"),
    ("F",  "A5  -  G5 F5  -  C5 -   -"),
    ("Dm", "D5  -  -  -   .  .  A4  D5"),
    ("Bb", "F5  -  -  -   .  D5 F5  Bb5"),
    ("G",  "G5  -  D5 B4  -  D5 -   -"),
    ("Am", "E5  -  -  C5  -  -  A4  -"),
    ("A",  "Db5 -  -  E5  -  -  .   ."),
)  # fmt: skip
_STEPS_A_BAR: Final = 8
STEPS: Final = len(_BARS) * _STEPS_A_BAR

_SCALE: Final = ("C", "Db", "D", "Eb", "E", "F", "Gb", "G", "Ab", "A", "Bb", "B")


def _hertz(name: str, octave: int, semitones_up: int = 0) -> float:
    above_a4 = _SCALE.index(name) - _SCALE.index("A") + 12 * (octave - 4) + semitones_up
    return round(440 * 2 ** (above_a4 / 12), 1)


def _held(bar: str) -> Iterator[tuple[int, str, float]]:
    """The step, the name and the seconds of each note in a bar."""
    step = 0
    for name, dashes in re.findall(r"([^\s-]+)([\s-]*)", bar):
        steps = 1 + dashes.count("-")
        if name != ".":
            yield step, name, steps * CALM_STEP
        step += steps


def _melody() -> dict[int, tuple[float, float]]:
    return {
        number * _STEPS_A_BAR + step: (_hertz(name[:-1], int(name[-1])), round(seconds, 2))
        for number, (_, bar) in enumerate(_BARS)
        for step, name, seconds in _held(bar)
    }


def _on_chords(bar: str, octave: int, share: float = 1) -> dict[int, tuple[float, float]]:
    """One bar of degrees, played on every chord. Each note lasts a `share` of its time."""
    notes = {}
    for number, (chord, _) in enumerate(_BARS):
        root = chord.removesuffix("m")
        semitones = {"1": 0, "3": 4 if root == chord else 3, "5": 7, "8": 12}
        for step, degree, seconds in _held(bar):
            hertz = _hertz(root, octave - (root in ("G", "A", "Bb")), semitones[degree])
            notes[number * _STEPS_A_BAR + step] = hertz, round(seconds * share, 2)
    return notes


# A phone's speaker has no bass, so the low parts have strong harmonics for it to play.
PARTS: Final = {
    "melody": Part((0.15, 0.02, 0.03), -FADE_IN, _melody()),
    "bass": Part((0.11, 0.07, 0.04, 0.02), -FADE_IN, _on_chords("1 - - 5 - - 8 -", 3)),
    "arpeggio": Part((0.07, 0.03, 0.01), 0.15, _on_chords("1 5 8 3 5 8 3 5", 4, 0.8)),
    "pulse": Part((0.12, 0.07, 0.05, 0.03, 0.02), 0.45, _on_chords("1 . 1 . 1 . 1 1", 2, 0.4)),
    "alarm": Part((0.05, 0, 0.015), 0.72, _on_chords(". 8 . 5 . 8 . 5", 5, 0.3)),
}
