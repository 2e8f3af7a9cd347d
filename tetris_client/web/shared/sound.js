/** Sound effects, synthesised. A browser allows none before the first key or touch. */

import { EFFECTS } from "./generated/tables.js";

const RATE = 22050;

/** @type {AudioContext | undefined} */
let audio;
/** @typedef {(typeof EFFECTS)[string]} Effect */
/** @type {Map<Effect, AudioBuffer>} */
const buffers = new Map();

function wake() {
  if (!window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext({ latencyHint: "interactive" });
  // A phone suspends the sound whenever it is locked.
  if (audio.state !== "running") audio.resume().catch(() => {});
}

for (const gesture of ["keydown", "pointerup", "touchend"]) {
  globalThis.addEventListener?.(gesture, wake, { capture: true, passive: true });
}

export function runningAudio() {
  return audio?.state === "running" ? audio : null;
}

/**
 * A soft square wave that fades in and out of each note, so that none clicks.
 * @param {AudioContext} context
 * @param {Effect} effect
 */
function synthesise(context, effect) {
  const [loudness, notes] = effect;
  const samples = [];
  let phase = 0;
  for (const [from, to, seconds] of notes) {
    const count = Math.round(seconds * RATE);
    for (let n = 0; n < count; n++) {
      phase += (2 * Math.PI * (from + ((to - from) * n) / count)) / RATE;
      const envelope = Math.min(1, n / 40) * (1 - n / count);
      samples.push(loudness * envelope * (Math.sin(phase) + 0.25 * Math.sin(3 * phase)));
    }
  }
  const buffer = context.createBuffer(1, samples.length, RATE);
  buffer.getChannelData(0).set(samples);
  buffers.set(effect, buffer);
  return buffer;
}

/**
 * @param {string} name
 * @param {number} volume From 0 to 1.
 * @param {typeof EFFECTS} effects
 */
export function playSound(name, volume, effects = EFFECTS) {
  if (!volume || audio?.state !== "running") return;
  const buffer = buffers.get(effects[name]) ?? synthesise(audio, effects[name]);
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(new GainNode(audio, { gain: volume })).connect(audio.destination);
  source.start();
}
