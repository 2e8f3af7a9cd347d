// What covers the board between one try and the next: the verdict, and the ways on.

import { button, h } from "../../shared/dom.js";
import { say, tr, trPlural } from "../../shared/translation.js";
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

/** @type {(practice: Practice, puzzle: Puzzle, caption: string) => Child} */
function comparison({ app, remote }, { old, new: move, stage }, caption) {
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
    figure(tr("In your game"), sketchView(old, "bad", part, palette), say(instructions)),
    figure(caption, sketchView(move, tone, part, palette), remark && say(remark)),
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
    const label = trPlural("{count} more puzzle", "{count} more puzzles", due);
    ways.push([label, () => app.enter({ type: "practise", exercise: "puzzles" })]);
  }
  if (!total) {
    const [title, line] =
      asked.exercise === "puzzles"
        ? [tr("No puzzles today"), tr("Play a game, and the coach will make you some.")]
        : [tr("No mistakes!"), tr("The coach found nothing to fix. Well played!")];
    return { title, body: [h("div.stars", null, star("first_try")), h("p", null, line)], ways };
  }
  const comesBack = trPlural(
    "{count} puzzle will come back another day, under Practise.",
    "{count} puzzles will come back another day, under Practise.",
    coming_back,
  );
  const isPerfect = results.every((it) => it === "first_try");
  const body = [
    h("div.stars", null, results.map(star)),
    h("p", null, isPerfect ? tr("Right first time, with no help!") : coming_back > 0 && comesBack),
  ];
  const title = trPlural("You fixed {count} move!", "You fixed {count} moves!", fixed);
  return { title: fixed ? title : tr("Those were hard ones"), body, ways };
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
  const compared = (/** @type {string} */ caption) => comparison(practice, puzzle, caption);
  switch (puzzle.stage) {
    case "looking":
      return { title: say(remote.state.instructions), body: h("div.thinking"), ways: [] };
    case "failed": {
      const body = h("p", null, remote.state.remark && say(remote.state.remark));
      const ways = [way(tr("Try again"), "again")];
      return {
        title: tr("No puzzles just now"),
        body,
        ways: [...ways, [tr("Back"), () => app.back()]],
      };
    }
    case "missed": {
      const ways = [way(tr("Try again"), "again"), way(tr("Hint"), "hint")];
      return { title: tr("Not yet"), body: compared(tr("Your try")), ways };
    }
    case "fixed":
      return { title: tr("Fixed!"), body: compared(tr("Your new move")), ways: [onward] };
    case "shown":
      return {
        title: tr("Here is a better move"),
        body: compared(tr("The coach")),
        ways: [onward],
      };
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
