// The first screen's large choices, each with its picture and a line about it.

import { h, isolated, withClass } from "../../shared/dom.js";
import { picture } from "../../shared/draw/picture.js";
import { PICTURES } from "../../shared/generated/tables.js";
import { tr, trPlural } from "../../shared/translation.js";
import { nextLevel } from "../bots/next-level.js";
import { freshDaily } from "../daily/news.js";
import { isNewcomer } from "../game/tips.js";
import {
  COUNT_LOOKING,
  DAILY_TITLE,
  FIND_MATCH,
  IN_ONE_MINUTE,
  NEW_HERE,
  SAME_PIECES,
  TAKE_TIME,
} from "../generated/words.js";

/** @typedef {import("../app.js").App} App */

const DAILY_REFRESH_SECONDS = 20;

/**
 * Whether to steer the player to the lesson. A shared device may have cleared its rows for another.
 * @param {App} app
 */
export function needsLesson({ session: { progress }, identification }) {
  if (progress?.lesson_done || progress?.stars.some(Boolean)) return false;
  return isNewcomer() || identification.players.length > 1;
}

/** @param {App} app */
export function startLesson(app) {
  app.enter({ type: "practise", exercise: "lesson" });
}

/**
 * A card that is one button. Its words lie over the button and not in it, so that the title alone
 * is the button's name, by which someone who uses their voice presses it.
 * @param {string} id
 * @param {[title: string, detail: string]} words
 * @param {import("../../shared/dom.js").Properties<HTMLButtonElement>} properties
 * @param {import("../../shared/dom.js").Child[]} beside
 */
export function card(id, [title, detail], properties, ...beside) {
  const about = `about-${id}`;
  return h(
    "div.choice",
    { "data-id": id },
    h("button", { ...properties, "aria-label": title, "aria-describedby": about }),
    beside,
    h("span", null, h("b", { "aria-hidden": "true" }, title), h("small", { id: about }, detail)),
  );
}

/** @param {readonly number[]} stars By level. */
function describeLadder(stars) {
  if (!stars.some(Boolean)) return tr("Win stars");
  return tr("Next: level {level}", { level: nextLevel(stars) });
}

/** @param {App} app */
function describeDaily(app) {
  const { rows = [], own } = freshDaily(app, DAILY_REFRESH_SECONDS) ?? {};
  if (!rows.length) return SAME_PIECES;
  if (rows[0].name === own?.name) return tr("You lead!");
  return tr("{name} leads.", { name: isolated(rows[0].name) });
}

/**
 * @param {App} app
 * @param {number} looking How many are looking for a match.
 * @param {(act: () => void) => () => void} withName
 */
export function choices(app, looking, withName) {
  const { stars = [], puzzles_due = 0 } = app.session.progress ?? {};
  const puzzles = trPlural("{count} puzzle for you", "{count} puzzles for you", puzzles_due);
  const rivals = looking ? COUNT_LOOKING({ count: looking }) : tr("Play one rival");
  const find = () => app.session.inLobby && app.findMatch();
  const go = (/** @type {string} */ page) => () => app.go(page);

  /** @type {(id: keyof typeof PICTURES, title: string, detail: string, act: () => void, tag?: string) => import("../../shared/dom.js").Child} */
  function choice(id, title, detail, act, tag = "") {
    const image = picture(PICTURES[id], app.settings.palette);
    const pressed = { type: /** @type {const} */ ("button"), onclick: withName(act) };
    const face = card(id, [title, detail], pressed, image, tag && h("em", null, tag));
    return withClass(tag && "urged", face);
  }

  return h(
    "div.choices",
    null,
    choice("alone", tr("Play alone"), tr("Pick a game"), go("solo")),
    choice("robot", tr("Play a bot"), describeLadder(stars), go("bots")),
    choice(
      "lesson",
      tr("Learn"),
      IN_ONE_MINUTE,
      () => startLesson(app),
      needsLesson(app) ? NEW_HERE : "",
    ),
    choice("practice", tr("Practise"), puzzles_due ? puzzles : TAKE_TIME, go("practice")),
    choice("sun", DAILY_TITLE, describeDaily(app), go("daily")),
    choice("swords", FIND_MATCH, rivals, find),
  );
}
