/** The projector's sounds. They are soft and spaced out, because a whole class makes them. */

import { button } from "../../shared/dom.js";
import { EFFECTS } from "../../shared/generated/tables.js";
import { now } from "../../shared/net/link.js";
import { playSound } from "../../shared/sound.js";
import { tr } from "../../shared/translation.js";

/** @type {(seconds: number, ...pitches: number[]) => number[][]} */
const tune = (seconds, ...pitches) => pitches.map((pitch) => [pitch, pitch, seconds]);

/** @type {typeof EFFECTS} All are of one pentatonic scale, so any that coincide sound well. */
const SOUNDS = {
  zone: [0.16, tune(0.13, 523, 784)],
  high_zone: [0.18, tune(0.11, 659, 784, 1047)],
  hit: [0.12, [[262, 196, 0.09]]],
  big_hit: [0.2, [[392, 131, 0.18]]],
  warning: [0.26, tune(0.22, 330, 262, 330, 262)],
  strike: [0.4, [[147, 55, 0.45]]],
  count: EFFECTS.count,
  go: EFFECTS.go,
  tick: [0.18, tune(0.07, 784)],
  win: [0.35, [...tune(0.14, 523, 659, 784, 1047, 784), ...tune(0.7, 1047)]],
  got_away: [0.28, [...tune(0.2, 440, 392, 330), ...tune(0.5, 392)]],
};

/** @type {Record<string, number>} The least time between two of a kind, in seconds. */
const GAPS = { zone: 1.5, high_zone: 1.5, hit: 0.4, big_hit: 0.9 };

/** @type {Map<string, number>} */
const playedAt = new Map();
/** A browser allows no sound before a click, so every load of the page begins silent. */
let isOn = false;

/** @param {string} name */
export function sound(name) {
  if (!isOn || now() < (playedAt.get(name) ?? -Infinity) + (GAPS[name] ?? 0)) return;
  playedAt.set(name, now());
  playSound(name, 1, SOUNDS);
}

export function soundButton() {
  const toggle = () => {
    isOn = !isOn;
    sound("zone");
  };
  return button(isOn ? tr("Mute") : tr("Sound on"), toggle, "sound");
}
