/** The viewer's keys. They are the window's, but for Tab, which a page needs for its focus. */

import { KEY_LABELS } from "../shared/generated/words.js";
import { tr } from "../shared/translation.js";
import {
  CHANGE_SPEED,
  JUMP_TO_TENTH,
  PLAY_FROM_START,
  PLAY_OR_PAUSE,
  STEP_MISTAKE,
  STEP_PIECE,
  STEP_SECONDS,
  STEP_TICK,
  TOGGLE_REVIEW,
} from "./generated/words.js";

const SKIP_SECONDS = 5;

/** What is done, and its keys. */
export const KEY_HELP = [
  [PLAY_OR_PAUSE, KEY_LABELS.Space],
  [STEP_PIECE, "← →"],
  [STEP_TICK, ", ."],
  [STEP_SECONDS({ seconds: SKIP_SECONDS }), "J L"],
  [JUMP_TO_TENTH, `${KEY_LABELS.Home} ${KEY_LABELS.End} 0–9`],
  [PLAY_FROM_START, "R"],
  [CHANGE_SPEED, "↑ ↓"],
  [tr("Follow the next or previous player"), "N P"],
  [tr("Show everyone"), "E"],
  [tr("Statistics"), "S"],
];
export const TAKE_OVER_KEY_HELP = [[tr("Take over"), "T"]];
export const REVIEW_KEY_HELP = [
  [TOGGLE_REVIEW, "C"],
  [STEP_MISTAKE, `M ${KEY_LABELS.Shift}+M`],
  [tr("The worst mistake, then the next worst"), "W"],
];

/**
 * @param {import("./playhead.js").Playhead} playhead
 * @param {{details: () => void, everyone: () => void, takeOver: () => void}} intents
 * @param {import("./review.js").Review | null} review
 * @returns {(event: KeyboardEvent) => void}
 */
export function keyHandler(playhead, intents, review) {
  /** @type {Record<string, () => void>} These repeat while they are held. */
  const moves = {
    arrowleft: () => playhead.stepPiece(-1),
    arrowright: () => playhead.stepPiece(1),
    ",": () => playhead.stepTick(-1),
    ".": () => playhead.stepTick(1),
    j: () => playhead.skip(-SKIP_SECONDS),
    l: () => playhead.skip(SKIP_SECONDS),
    pageup: () => playhead.skip(-SKIP_SECONDS),
    pagedown: () => playhead.skip(SKIP_SECONDS),
    n: () => playhead.followNext(1),
    p: () => playhead.followNext(-1),
  };
  /** @type {Record<string, () => void>} */
  const commands = {
    " ": () => playhead.toggle(),
    k: () => playhead.toggle(),
    r: () => playhead.restart(),
    home: () => playhead.seekShare(0),
    end: () => playhead.seekShare(1),
    arrowup: () => playhead.changeSpeed(1),
    arrowdown: () => playhead.changeSpeed(-1),
    e: intents.everyone,
    t: intents.takeOver,
    s: intents.details,
    h: intents.details,
  };
  if (review) {
    commands.c = () => review.toggle();
    commands.m = () => review.step(1);
    commands["shift+m"] = () => review.step(-1);
    commands.w = () => review.stepWorst();
  }
  for (let tenth = 0; tenth < 10; tenth++) commands[tenth] = () => playhead.seekShare(tenth / 10);
  /** @type {Record<string, () => void>} On a slider, every arrow is expected to move it. */
  const onSlider = { arrowup: moves.l, arrowdown: moves.j, pageup: moves.l, pagedown: moves.j };

  return (event) => {
    const { target } = event;
    const plain = event.key.toLowerCase();
    const key = event.shiftKey && commands[`shift+${plain}`] ? `shift+${plain}` : plain;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open]") || target instanceof HTMLSelectElement) return;
    // A dialog's button keeps the focus for a moment after it has closed.
    if (key === " " && target instanceof HTMLButtonElement && !target.closest("dialog")) return;
    const move = (target instanceof HTMLInputElement && onSlider[key]) || moves[key];
    if (!move && !commands[key]) return;
    event.preventDefault();
    if (move) move();
    else if (!event.repeat) commands[key]();
  };
}
