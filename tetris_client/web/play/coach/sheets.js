// What covers the board between one try and the next: the verdict, and the ways on.

import { button, h } from "../../shared/dom.js";
import { say, tr } from "../../shared/translation.js";
import {
  COMING_BACK,
  IN_YOUR_GAME,
  MOVES_FIXED,
  NEW_MOVE_CAPTIONS,
  NONE_FIXED,
  NOTHING_TO_FIX,
  VERDICTS,
} from "./generated/words.js";
import { rowsAround, sketchView } from "./sketch.js";
import { star } from "./star.js";

/** @typedef {import("../../shared/dom.js").Child} Child */
/** @typedef {import("../../shared/generated/events.js").PuzzleState} Puzzle */
/** @typedef {import("../practice/panels.js").Practice} Practice */
/**
 * @typedef {object} Sheet
 * @property {string} title
 * @property {Child} [body]
 * @property {[string, () => void][]} ways Each a label and what it does. The first is the usual one.
 */

/** @type {(practice: Practice, puzzle: Puzzle) => Child} */
function comparison({ app, remote }, { old, new: move, stage }) {
  if (!old || !move) return null;
  const part = rowsAround([old, move].flatMap((it) => [...it.cells, ...it.holes]));
  const { palette } = app.settings;
  const { instructions, remark } = remote.state;
  /** @type {(name: string, picture: Child, words: string | null) => Child} */
  const figure = (name, picture, words) =>
    h("div", null, h("b", null, name), picture, h("small", null, words));
  const tone = stage === "missed" ? "bad" : "good";
  return h(
    "div.comparison",
    null,
    figure(IN_YOUR_GAME, sketchView(old, "bad", part, palette), say(instructions)),
    figure(NEW_MOVE_CAPTIONS[stage], sketchView(move, tone, part, palette), remark && say(remark)),
  );
}

/** @type {(practice: Practice, puzzle: Puzzle) => Sheet} */
function endingSheet({ app, remote }, { total, results, coming_back }) {
  const { asked } = remote.state;
  const fixed = results.filter((it) => it !== "skipped").length;
  const due = app.session.progress?.puzzles_due ?? 0;
  /** @type {Sheet["ways"]} */
  const ways = [[asked.in_room ? tr("Back to the room") : tr("Done"), () => app.back()]];
  if (due && !asked.in_room) {
    ways.push([tr("More puzzles"), () => app.enter({ type: "practise", exercise: "puzzles" })]);
  }
  if (!total) {
    const [title, line] =
      asked.exercise === "puzzles"
        ? [tr("No puzzles today"), tr("Play a game, and the coach will make you some.")]
        : [tr("No mistakes!"), NOTHING_TO_FIX];
    return { title, body: [h("div.stars", null, star("first_try")), h("p", null, line)], ways };
  }
  const isPerfect = results.every((it) => it === "first_try");
  const body = [
    h("div.stars", null, results.map(star)),
    h(
      "p",
      null,
      isPerfect ? tr("Right first time, with no help!") : coming_back > 0 && COMING_BACK,
    ),
  ];
  return { title: fixed ? MOVES_FIXED({ fixed, total }) : NONE_FIXED, body, ways };
}

/** @type {(practice: Practice, puzzle: Puzzle) => Sheet | null} */
export function sheetFor(practice, puzzle) {
  const { app, remote, requests } = practice;
  /** @type {(label: string, tool: string) => [string, () => void]} */
  const way = (label, tool) => [label, () => requests.use(tool)];
  const onward = way(
    puzzle.results.length < puzzle.total ? tr("Next puzzle") : tr("Finish"),
    "next",
  );
  const [title, again] = [VERDICTS[puzzle.stage], way(tr("Try again"), "again")];
  switch (puzzle.stage) {
    case "looking":
      return { title: say(remote.state.instructions), body: h("div.thinking"), ways: [] };
    case "failed": {
      const body = h("p", null, remote.state.remark && say(remote.state.remark));
      return { title, body, ways: [again, [tr("Back"), () => app.back()]] };
    }
    case "missed":
      return { title, body: comparison(practice, puzzle), ways: [again, way(tr("Hint"), "hint")] };
    case "fixed":
    case "shown":
      return { title, body: comparison(practice, puzzle), ways: [onward] };
    case "done":
      return endingSheet(practice, puzzle);
    default:
      return null;
  }
}

/** @type {(sheet: Sheet, stage: string, shower: Child) => Child} */
export function sheetView({ title, body, ways }, stage, shower) {
  const buttons = ways.map(([label, act], n) => button(label, act, n ? "small" : "primary"));
  return h(
    "div.puzzle-sheet",
    { key: stage, "data-stage": stage },
    shower,
    h("div.paper", null, h("h2", null, title), body, h("div.ways", null, buttons)),
  );
}
