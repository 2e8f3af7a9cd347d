/** Buttons for two thumbs. Each finger is a key of its own, so they repeat and combine as keys do. */

import { create, h, patch } from "../../shared/dom.js";
import { tr } from "../../shared/translation.js";
import { icon } from "../../shared/ui/icons.js";
import { ACTION_LABELS } from "../generated/words.js";

const MOVES = ["left", "right", "soft_drop"];
const OTHERS = ["half_turn", "turn_left", "turn_right", "hold", "hard_drop"];
/** @type {Record<string, string>} */
const WORDS = { half_turn: "180°", hold: tr("Hold"), hard_drop: tr("Drop") };

export const BUTTON_ACTIONS = [...MOVES, ...OTHERS];

/** @param {string} action */
export function buttonFace(action) {
  return WORDS[action] ?? icon(action);
}

/**
 * The index of the button nearest to a finger, so that a touch in a gap is not lost.
 * @param {Element} pad
 * @param {PointerEvent} event
 */
function nearest(pad, { clientX: x, clientY: y }) {
  const distances = [...pad.children].map((button) => {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
  });
  return distances.indexOf(Math.min(...distances));
}

/**
 * @param {"moves" | "turns"} side A thumb can roll from one of the moves to the next.
 * @param {string[]} actions
 * @param {import("./keyboard.js").KeyListener} listener
 */
function pad(side, actions, listener) {
  /** @type {Map<number, string>} The action under each finger. */
  const fingers = new Map();
  const faces = actions.map(buttonFace);
  const view = () =>
    actions.map((name, index) => {
      const className = [...fingers.values()].includes(name) ? "down" : "";
      const properties = { name, className, tabIndex: -1, "aria-label": ACTION_LABELS[name] };
      return h("button", properties, faces[index]);
    });
  const element = create("div.pad", { className: side }, ...view());

  /** @type {(event: PointerEvent, action?: string) => void} */
  const move = ({ pointerId, timeStamp }, action) => {
    if (action === fingers.get(pointerId)) return;
    listener.up(`touch ${pointerId}`, timeStamp / 1000);
    fingers.delete(pointerId);
    if (action) {
      fingers.set(pointerId, action);
      listener.down(`touch ${pointerId}`, action, timeStamp / 1000);
    }
    patch(element, ...view());
  };

  // These are not a view's handlers, because each of those would redraw the whole page.
  element.onpointerdown = (event) => {
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    move(event, actions[nearest(element, event)]);
  };
  element.onpointermove = (event) => {
    if (side === "moves" && fingers.has(event.pointerId))
      move(event, actions[nearest(element, event)]);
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
  return [pad("moves", MOVES, listener), pad("turns", OTHERS.filter(allows), listener)];
}
