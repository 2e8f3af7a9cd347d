// The coach's card on a game's results, which leads to the puzzles.

import { button, h, redraw, redrawIn } from "../../shared/dom.js";
import { replayLink } from "../../shared/links.js";
import { now } from "../../shared/net/link.js";
import { say, tr, trPlural } from "../../shared/translation.js";
import { rowsAround, sketchView } from "./sketch.js";
import { star } from "./star.js";

/** @typedef {import("../../shared/net/client-match.js").ClientMatch} ClientMatch */
/**
 * @typedef {object} Verdict As `tetris_server/web/replay_review.py` gives it.
 * @property {number} pieces
 * @property {{puzzles: number, move: import("./sketch.js").Sketch,
 *   fault: import("../../shared/translation.js").Phrase}} [worst]
 */

const PUZZLES_A_GAME = 3;
/** Fewer pieces than this show too little to judge or to praise. */
const LEAST_PIECES = 5;
/** A player who goes straight on costs the server nothing. */
const FIRST_WAIT_SECONDS = 1;
const MOST_ASKS = 30;

const MYSTERY = h("span.sketch.unknown", { "aria-hidden": "true" }, "?");

/** @type {(title: string, line: string) => import("../../shared/dom.js").Child} */
const words = (title, line) => h("span.words", null, h("b", null, title), h("small", null, line));

/** @type {WeakMap<ClientMatch, {verdict?: Verdict, asks: number, at: number}>} */
const inquiries = new WeakMap();

/**
 * Null until the server has had the time to look. It is asked only while the card is on show.
 * @param {ClientMatch} match
 */
function verdictOn(match) {
  const inquiry = inquiries.get(match) ?? { asks: 0, at: now() + FIRST_WAIT_SECONDS };
  inquiries.set(match, inquiry);
  async function ask() {
    const response = await fetch(`${replayLink(match.id)}.worst?seat=${match.seat}`);
    if (response.status === 200) inquiry.verdict = await response.json();
    // The waits differ, so that a class which finished together does not ask together.
    const isWorthAsking = response.status === 202 && ++inquiry.asks < MOST_ASKS;
    if (isWorthAsking) inquiry.at = now() + 0.5 + Math.random() * Math.min(5, inquiry.asks / 2);
    redraw();
  }
  if (now() >= inquiry.at) {
    inquiry.at = Infinity;
    ask().catch(() => {}); // The card works without its picture.
  } else if (inquiry.at < Infinity) redrawIn(inquiry.at - now());
  return inquiry.verdict ?? null;
}

/**
 * Its height never changes, so that no button moves under a finger when the verdict comes.
 * @param {import("../app.js").App} app
 * @param {ClientMatch} match
 */
export function coachOffer(app, match) {
  const { room } = app.session;
  const { id, seat, saved, end } = match;
  const isBetweenRounds = room && room.next_round !== null;
  if (seat === null || !end || !saved?.path || isBetweenRounds) return null;
  if (end.result.standings[seat].pieces < LEAST_PIECES) return null;
  const isClosed = match.start.daily && !app.session.daily?.replay_pass;
  const verdict = isClosed ? null : verdictOn(match);
  if (verdict && !verdict.worst) {
    const checked = trPlural(
      "The coach checked {count} piece, and it was well placed.",
      "The coach checked {count} pieces, and all were well placed.",
      verdict.pieces,
    );
    return h("div.coach-offer.clean", null, star("first_try"), words(tr("No mistakes!"), checked));
  }
  const worst = verdict?.worst;
  const count = worst?.puzzles ?? PUZZLES_A_GAME;
  const picture = worst
    ? sketchView(worst.move, "bad", rowsAround(worst.move.cells), app.settings.palette)
    : MYSTERY;
  const title = trPlural("Fix your worst move", "Fix your {count} worst moves", count);
  const line = worst ? say(worst.fault) : tr("Puzzles from your own game.");
  function begin() {
    const rules = match.setup.rules;
    /** @type {import("../../shared/generated/requests.js").Practise} */
    const request = { type: "practise", exercise: "mistakes", rules, match: id, seat: seat ?? 0 };
    if (room) app.send({ ...request, in_room: true });
    else app.enter(request);
  }
  return button([picture, words(title, line)], begin, "coach-offer");
}
