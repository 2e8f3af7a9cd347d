/** Vibration, in a phone and in gamepads. */

import { connectedPads } from "../input/gamepad.js";
import { VIBRATIONS } from "./generated/tables.js";

/** A desktop's browser has the function too, with no motor behind it. */
function hasMotor() {
  return "vibrate" in navigator && matchMedia("(pointer: coarse)").matches;
}

function rumblingPads() {
  return connectedPads().filter((pad) => pad.vibrationActuator?.playEffect);
}

export function canVibrate() {
  return hasMotor() || rumblingPads().length > 0;
}

/** @param {string[]} sounds Those of one frame. */
export function vibrate(sounds) {
  const moment = Object.keys(VIBRATIONS).find((name) => sounds.includes(name));
  if (!moment) return;
  const [duration, strength] = VIBRATIONS[moment];
  // A browser refuses, and logs an error, until the page has been touched.
  if (hasMotor() && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate(duration);
  const effect = { duration, strongMagnitude: strength, weakMagnitude: strength };
  for (const pad of rumblingPads()) {
    pad.vibrationActuator.playEffect("dual-rumble", effect).catch(() => {});
  }
}
