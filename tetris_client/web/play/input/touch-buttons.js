/** Buttons for two thumbs. Each finger is a key of its own, so they repeat and combine as keys do. */

import { ACTION_LABELS } from "../../shared/keymaps.js";
import { h } from "../../shared/old/dom.js";
import { icon } from "../../shared/ui/icons.js";

const MOVES = ["left", "right", "soft_drop"];
const OTHERS = ["half_turn", "turn_left", "turn_right", "hold", "hard_drop"];
/** @type {Record<string, string>} */
const WORDS = { half_turn: "180°", hold: "Hold", hard_drop: "Drop" };

export const BUTTON_ACTIONS = [...MOVES, ...OTHERS];

/** @param {string} action */
export function buttonFace(action) {
  return WORDS[action] ?? icon(action);
}

/**
 * The button nearest to a finger, so that a touch in a gap is not lost.
 * @param {HTMLElement[]} buttons
 * @param {PointerEvent} event
 */
function nearest(buttons, { clientX: x, clientY: y }) {
  const distances = buttons.map((button) => {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
  });
  return buttons[distances.indexOf(Math.min(...distances))];
}

/**
 * @param {string[]} actions
 * @param {import("./keyboard.js").KeyListener} listener
 * @param {boolean} slides Whether a thumb can roll from one button to the next.
 */
function pad(actions, listener, slides) {
  const buttons = actions.map((action) => {
    const face = buttonFace(action);
    return h("button", { name: action, tabIndex: -1, "aria-label": ACTION_LABELS[action] }, face);
  });
  const element = h("div.pad", null, ...buttons);
  /** @type {Map<number, HTMLElement>} */
  const fingers = new Map();

  /** @type {(event: PointerEvent, button?: HTMLElement) => void} */
  const move = ({ pointerId, timeStamp }, button) => {
    if (button === fingers.get(pointerId)) return;
    listener.up(`touch ${pointerId}`, timeStamp / 1000);
    fingers.delete(pointerId);
    if (button) {
      fingers.set(pointerId, button);
      listener.down(
        `touch ${pointerId}`,
        actions[buttons.indexOf(/** @type {HTMLButtonElement} */ (button))],
        timeStamp / 1000,
      );
    }
    for (const each of buttons) each.classList.toggle("down", [...fingers.values()].includes(each));
  };

  element.onpointerdown = (event) => {
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    move(event, nearest(buttons, event));
  };
  element.onpointermove = (event) => {
    if (slides && fingers.has(event.pointerId)) move(event, nearest(buttons, event));
  };
  element.onpointerup = element.onpointercancel = (event) => move(event);
  return element;
}

/**
 * The left thumb's pad and the right thumb's.
 * @param {(action: string) => boolean} allows
 * @param {import("./keyboard.js").KeyListener} listener
 */
export function touchButtons(allows, listener) {
  const pads = [pad(MOVES, listener, true), pad(OTHERS.filter(allows), listener, false)];
  pads[0].classList.add("moves");
  pads[1].classList.add("turns");
  return pads;
}
