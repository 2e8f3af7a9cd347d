/**
 * What differs between the lesson, practice and any other kind of exercise: the words above the
 * board, the tools beside it, and what is under it. To add a kind, give its name a row in `PANELS`.
 * `tetris_server/practice/practices.py` says how the server opens one.
 */

import { puzzlePanel } from "../coach/puzzle-panel.js";
import { exercisePanel } from "./exercise-panel.js";
import { lessonPanel } from "./lesson-panel.js";

/** @typedef {import("../../shared/dom.js").Child} Child */
/**
 * @typedef {object} Practice What a panel is given.
 * @property {import("../app.js").App} app
 * @property {import("./remote-game.js").RemoteGame} remote Its `state` is the server's latest.
 * @property {import("./tool-requests.js").ToolRequests} requests Such as `use("hint")`.
 * @property {import("./stage.js").Stage} stage
 * @property {import("../game/controls.js").Controls} controls
 * @property {() => "keys" | "buttons" | "gestures"} input What the player is playing with.
 */
/**
 * @typedef {object} Panel Each of its views is drawn again whenever the state changes.
 * @property {() => Child} task The words about the task.
 * @property {() => Child} tools A column of buttons, which `toolButton` makes.
 * @property {() => Child} [corner] What stands beside the title.
 * @property {() => Child} [below] Anything that it returns takes the place of the touch buttons.
 * @property {() => Child} [overWell]
 * @property {() => string | null} [pointsAt] The action whose touch button is to be lit.
 * @property {(tool: string) => void} [onTool] For the key of a tool, or "next" for a new game's.
 * @property {(now: number) => void} [frame]
 * @property {() => void} [onEnter]
 */
/** @typedef {(practice: Practice) => Panel} MakePanel */

/** @type {Record<string, MakePanel>} */
const PANELS = { lesson: lessonPanel, mistakes: puzzlePanel, puzzles: puzzlePanel };

/** @param {string} exercise */
export function panelFor(exercise) {
  return PANELS[exercise] ?? exercisePanel;
}
