// Choosing how to practise.

import { h } from "../../shared/dom.js";
import { tr, trPlural } from "../../shared/translation.js";
import { rulesChoice } from "../home/game-choice.js";
import { tournamentLine } from "../on-demand.js";
import { titleBar } from "../page.js";
import { EXERCISE_TITLES } from "./generated/words.js";

/** @param {number} count */
const inARow = (count) => tr("Your best: {count} in a row", { count });
/** @param {number} count */
const fewest = (count) => trPlural("Your best: {count} piece", "Your best: {count} pieces", count);

/** In a picture, a letter in lower case is an outline. */
const DUE_PUZZLES = {
  name: "puzzles",
  about: tr("Moves from your own games, to get right this time."),
  picture: ["...oo", "Z..oo", "ZZ.LL", "JZ..L"],
  best: undefined,
};
const EXERCISES = [
  {
    name: "free_play",
    about: tr("Undo any move, get hints, and paint your own board."),
    picture: [".TTT.", "..T..", "J...L", "JJJ.L"],
  },
  {
    name: "finesse",
    about: tr("Put each piece in its place with the fewest presses."),
    picture: [".SS..", "SS...", "...ss", "..ss."],
    best: { key: "drill/finesse", words: inARow },
  },
  {
    name: "perfect_clear",
    about: tr("Puzzles: clear every block from the board."),
    picture: [".....", "LLLoo", "LJJoo", "IIIIZ"],
    best: { key: "drill/perfect_clear", words: inARow },
  },
  {
    name: "dig",
    about: tr("Dig down through the grey rows."),
    picture: ["...I.", "XXXIX", "X.XXX", "XXXX."],
    best: { key: "drill/dig10", words: fewest },
  },
];

/**
 * @param {import("../app.js").App} app
 * @returns {import("../app.js").Screen}
 */
export function choiceScreen(app) {
  /** @param {string} exercise */
  const enter = (exercise) => app.enter({ type: "practise", exercise, rules: app.ruleSet.name });

  /** @param {string} letter */
  function cellView(letter) {
    const colour = app.settings.palette.cells[letter.toUpperCase()] ?? "transparent";
    return h(letter === letter.toUpperCase() ? "i" : "i.outline", { style: { color: colour } });
  }

  /** @param {(typeof EXERCISES)[number]} exercise */
  function cardView({ name, about, picture, best }, title = EXERCISE_TITLES[name]) {
    const record = best && app.session.progress?.drills[best.key];
    return h(
      "button",
      { name, onclick: () => enter(name) },
      h("span.picture", { "aria-hidden": "true" }, [...picture.join("")].map(cellView)),
      h(
        "span.words",
        null,
        h("b", null, title),
        h("small", null, about),
        best && record ? h("small.gold", null, best.words(record)) : null,
      ),
    );
  }

  function dueView() {
    const count = app.session.progress?.puzzles_due ?? 0;
    const title = trPlural("{count} puzzle for you", "{count} puzzles for you", count);
    return count > 0 && cardView(DUE_PUZZLES, title);
  }

  app.send({ type: "fetch_progress" });
  const view = () =>
    h(
      "div.page.medium",
      null,
      titleBar(app, tr("Practice")),
      tournamentLine(app),
      h(
        "div.stack.exercises",
        null,
        dueView(),
        EXERCISES.map((it) => cardView(it)),
      ),
      h("details", null, h("summary", null, tr("Rules")), rulesChoice(app, true)),
    );
  return { view };
}
