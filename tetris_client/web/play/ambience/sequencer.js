/** Plays the tune of `tetris_core/ambience/music.py`, which says how it follows the danger. */

import * as tune from "./generated/tune.js";

/** @type {(value: number, low?: number, high?: number) => number} */
const clamp = (value, low = 0, high = 1) => Math.min(high, Math.max(low, value));

/** @param {number} rows The stack's, and those of the waiting garbage. */
export function dangerOf(rows) {
  return clamp((rows - tune.SAFE_ROWS) / (tune.DIRE_ROWS - tune.SAFE_ROWS));
}

/** It only books notes. The browser makes their sound on a thread of its own. */
export class Sequencer {
  #output;
  #waves;
  #step = 0;
  #stepAt = 0;
  #intensity = 0;

  /** @param {AudioNode} output */
  constructor(output) {
    this.#output = output;
    this.#waves = tune.PARTS.map(({ harmonics }) => {
      const imag = [0, ...harmonics];
      return new PeriodicWave(output.context, { imag, disableNormalization: true });
    });
  }

  /**
   * Book the steps that begin between two times of the audio clock. After a gap, the tune goes on
   * from where it was.
   * @type {(from: number, until: number, danger: number) => void}
   */
  book(from, until, danger) {
    this.#stepAt = Math.max(this.#stepAt, from);
    while (this.#stepAt < until) {
      this.#intensity += clamp(danger - this.#intensity, -tune.FALL, tune.RISE);
      tune.PARTS.forEach(({ enters, notes }, part) => {
        const gain = clamp((this.#intensity - enters) / tune.FADE_IN);
        if (gain && notes[this.#step]) this.#play(this.#waves[part], notes[this.#step], gain);
      });
      this.#step = (this.#step + 1) % tune.STEPS;
      this.#stepAt += tune.CALM_STEP + (tune.DIRE_STEP - tune.CALM_STEP) * this.#intensity;
    }
  }

  /** @type {(periodicWave: PeriodicWave, note: number[], gain: number) => void} */
  #play(periodicWave, [frequency, seconds], gain) {
    const [{ context }, at] = [this.#output, this.#stepAt];
    const tone = new OscillatorNode(context, { frequency, periodicWave });
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, at);
    envelope.gain.linearRampToValueAtTime(gain, at + tune.ATTACK);
    envelope.gain.linearRampToValueAtTime(0, at + seconds);
    tone.connect(envelope).connect(this.#output);
    tone.onended = () => envelope.disconnect();
    tone.start(at);
    tone.stop(at + seconds);
  }
}
