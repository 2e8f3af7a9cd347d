"""Measuring music, as samples from -1 to 1."""

import numpy as np

from tetris_client.ui.window.music import RATE, Sequencer


def window_music(dangers):
    """One step of the tune for each danger."""
    sequencer = Sequencer()
    steps, sound = sequencer.steps(), b""
    for sequencer.danger in dangers:
        sound += next(steps)
    return np.frombuffer(sound, np.int16) / 0x7FFF


def peak(sound):
    return np.abs(sound).max()


def pitch(sound, above):
    """The strongest frequency over `above` hertz."""
    spectrum = np.abs(np.fft.rfft(sound * np.hanning(len(sound)), 4 * RATE))
    return above + spectrum[4 * above :].argmax() / 4


def clicks(sound):
    """Whether anything sounds above the highest harmonic, as a jump in the wave does."""
    spectrum = np.fft.rfft(sound * np.minimum(1, np.arange(len(sound))[::-1] / RATE))
    spectrum[: len(sound) * 6000 // RATE] = 0
    return peak(np.fft.irfft(spectrum)) > 0.002


def loudness(sound):
    """That of each twentieth of a second."""
    length = RATE // 20
    return sound[: len(sound) // length * length].reshape(-1, length).std(axis=1)
