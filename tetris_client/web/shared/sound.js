/** Sound effects, synthesised. A browser allows none before the first key or touch. */

/** @typedef {[from: number, to: number, seconds: number]} Note Pitches are in hertz. */

/** @type {(seconds: number, ...pitches: number[]) => Note[]} */
const run = (seconds, ...pitches) => pitches.map((pitch) => [pitch, pitch, seconds]);

/**
 * Each is its loudness and its notes. A test holds them equal to the window's.
 * @type {Record<string, [number, Note[]]>}
 */
export const EFFECTS = {
  move: [0.12, [[440, 400, 0.025]]],
  turn: [0.15, [[590, 700, 0.035]]],
  hold: [0.22, run(0.035, 392, 523)],
  lock: [0.3, [[200, 130, 0.06]]],
  drop: [0.45, [[190, 60, 0.1]]],
  clear: [0.35, run(0.055, 523, 784)],
  big_clear: [0.4, run(0.055, 523, 659, 784, 1047)],
  spin: [0.4, run(0.05, 622, 932, 784, 1245)],
  garbage: [0.4, [[150, 95, 0.16]]],
  danger: [0.25, run(0.09, 880, 660)],
  count: [0.25, run(0.09, 440)],
  go: [0.3, run(0.2, 880)],
  win: [0.4, run(0.11, 523, 659, 784, 1047, 1319)],
  lose: [0.4, run(0.15, 392, 330, 262, 196)],
};

const RATE = 22050;

/** @type {AudioContext | undefined} */
let audio;
/** @type {Map<string, AudioBuffer>} */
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

/**
 * A soft square wave that fades in and out of each note, so that none clicks.
 * @param {AudioContext} context
 * @param {string} name
 */
function synthesise(context, name) {
  const [loudness, notes] = EFFECTS[name];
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
  buffers.set(name, buffer);
  return buffer;
}

/**
 * @param {string} name
 * @param {number} volume From 0 to 1.
 */
export function playSound(name, volume) {
  if (!volume || audio?.state !== "running") return;
  const buffer = buffers.get(name) ?? synthesise(audio, name);
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(new GainNode(audio, { gain: volume })).connect(audio.destination);
  source.start();
}
