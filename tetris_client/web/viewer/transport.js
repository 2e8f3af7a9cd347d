/** The buttons that play and step, and the choices of speed and seat. */

import { button, h, isolated } from "../shared/dom.js";
import { tr, trContext } from "../shared/translation.js";
import { pathIcon } from "../shared/ui/icons.js";
import { SPEEDS } from "./playhead.js";

/** @typedef {import("./playhead.js").Playhead} Playhead */

/** The label of each button, and the path of its icon. */
const BUTTONS = {
  previousPiece: [tr("Previous piece"), "M19 5v14L8 12zM5 5v14"],
  previousTick: [tr("Previous tick"), "M15 6l-6 6 6 6"],
  play: [trContext("a replay", "Play"), "M8 5v14l11-7z"],
  pause: [tr("Pause"), "M8 5v14M16 5v14"],
  playAgain: [trContext("a replay", "Play again"), "M9 7h3a7 7 0 1 1-7 7M12.5 2.5 8 7l4.5 4.5"],
  nextTick: [tr("Next tick"), "M9 6l6 6-6 6"],
  nextPiece: [tr("Next piece"), "M5 5v14l11-7zM19 5v14"],
};

/** With these properties a click leaves the focus alone, so that Space still plays or pauses. */
export const TAKES_NO_FOCUS = {
  onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
};

/** @type {EventTarget | null} The list that was opened by a pointer, and not by a key. */
let pointedAt = null;

/** @type {(name: keyof BUTTONS, act: () => void, className?: string) => import("../shared/dom.js").Child} */
function iconButton(name, act, className) {
  const [title, path] = BUTTONS[name];
  return button(pathIcon(path), act, className, { ...TAKES_NO_FOCUS, title, "aria-label": title });
}

/**
 * A list that gives up the focus once a pointer has chosen from it.
 * @param {string} title
 * @param {string[][]} choices The value and the text of each.
 * @param {string} value
 * @param {(value: string) => void} choose
 */
function dropDown(title, choices, value, choose) {
  return h(
    "select",
    {
      title,
      value,
      "aria-label": title,
      onpointerdown({ currentTarget }) {
        pointedAt = currentTarget;
      },
      onblur({ target }) {
        if (pointedAt === target) pointedAt = null;
      },
      onchange({ target }) {
        const select = /** @type {HTMLSelectElement} */ (target);
        choose(select.value);
        if (pointedAt === select) select.blur();
      },
    },
    choices.map(([value, text]) => h("option", { value }, text)),
  );
}

/**
 * @param {Playhead} playhead
 * @param {readonly string[]} names
 */
export function seatChoice(playhead, names) {
  const choices = [["", tr("All")], ...names.map((name, seat) => [`${seat}`, isolated(name)])];
  return dropDown(tr("Follow"), choices, `${playhead.follow ?? ""}`, (value) => {
    playhead.follow = value ? Number(value) : null;
  });
}

/**
 * @param {Playhead} playhead
 * @param {number} firstSpeed An export can begin at a speed that is not one of the usual ones.
 */
export function transport(playhead, firstSpeed) {
  const speeds = [...new Set([...SPEEDS, firstSpeed])].sort((a, b) => a - b);
  const action = playhead.playing ? "pause" : playhead.atEnd ? "playAgain" : "play";
  return h(
    "div.transport",
    null,
    iconButton("previousPiece", () => playhead.stepPiece(-1)),
    iconButton("previousTick", () => playhead.stepTick(-1)),
    iconButton(action, () => playhead.toggle(), "play"),
    iconButton("nextTick", () => playhead.stepTick(1)),
    iconButton("nextPiece", () => playhead.stepPiece(1)),
    dropDown(
      tr("Speed"),
      speeds.map((it) => [`${it}`, `${it}×`]),
      `${playhead.speed}`,
      (value) => {
        playhead.speed = Number(value);
      },
    ),
  );
}
