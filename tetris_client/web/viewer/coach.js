/** The coach's panel, and its outlines on the followed board. */

import { button, h, memo } from "../shared/dom.js";
import { say, tr } from "../shared/translation.js";
import { clockText, commaList } from "../shared/words.js";
import { TAKES_NO_FOCUS } from "./transport.js";

/** @typedef {import("./review.js").Mistake} Mistake */
/** @typedef {import("./review.js").Review} Review */

/** The side of a cell that faces each of its neighbours. */
const SIDES = { top: [-1, 0], bottom: [1, 0], left: [0, -1], right: [0, 1] };
const LEFT_OUT = tr("This page has no review of that player. Export it with --seat to choose.");

/**
 * @param {import("./review.js").Cells} cells
 * @param {string} kind
 */
function outline(cells, kind) {
  return cells.map(([row, column]) => {
    /** @type {Record<string, string>} */
    const style = { "--row": `${row}`, "--column": `${column}` };
    for (const [side, [down, across]] of Object.entries(SIDES)) {
      const joined = cells.some((it) => it[0] === row + down && it[1] === column + across);
      if (joined) style[`border-${side}-width`] = "0";
    }
    return h(`i.${kind}`, { style });
  });
}

/** @param {Mistake} mistake */
export function outlines({ played, better }) {
  return h("div.outlines", null, outline(played, "played"), outline(better, "better"));
}

/** @param {Mistake} mistake */
function explanation({ grade, piece, loss, reason, kind, steps }) {
  const values = { loss: loss.toFixed(1) };
  const verdict =
    grade === "blunder" ? tr("Blunder −{loss}", values) : tr("Mistake −{loss}", values);
  const which = tr("piece {piece}", { piece: String(piece + 1) });
  const advice = h("b", null, tr("Better, with the {piece}:", { piece: kind }), " ");
  return [
    h("p.verdict", null, h(`b.${grade}`, null, verdict), h("span.muted", null, ` · ${which}`)),
    h("p.reason", null, h("i.played"), say(reason)),
    h("p.advice", null, h("i.better"), advice, commaList(steps.map(say))),
  ];
}

/**
 * @param {Review} review
 * @param {Mistake} mistake
 * @param {boolean} isCurrent
 */
function mistakeRow(review, mistake, isCurrent) {
  const cells = [
    h("span.muted", null, clockText(mistake.tick)),
    h("span", null, say(mistake.reason)),
    h(`b.${mistake.grade}`, null, `−${mistake.loss.toFixed(1)}`),
  ];
  return button(cells, () => review.goTo(mistake), "", {
    ...TAKES_NO_FOCUS,
    "aria-current": `${isCurrent}`,
    patched: (row) => isCurrent && row.scrollIntoView({ block: "nearest" }),
  });
}

/** @param {Review} review */
export function coachOpener(review) {
  const properties = { ...TAKES_NO_FOCUS, "aria-pressed": `${review.open}` };
  return button(tr("Review"), () => review.toggle(), "small review", properties);
}

/**
 * What the card says while no mistake is on show.
 * @param {Review} review
 * @param {number | null} follow
 */
function idleText({ seat, mistakes }, follow) {
  if (follow === null) return tr("Follow a player to see their review.");
  if (!seat) return LEFT_OUT;
  if (mistakes.length) return tr("Go to a mistake to see a better move.");
  if (seat.problem) return seat.problem;
  return seat.isWorking ? tr("The coach is looking at every move…") : tr("Nothing to improve.");
}

/** @param {import("./review.js").SeatReview} seat */
function progressBar(seat) {
  if (!seat?.isWorking) return null;
  const share = seat.pieces ? (seat.judged ?? 0) / seat.pieces : 0;
  return h("progress", { value: share, "aria-label": tr("Progress") });
}

/**
 * @param {Review} review
 * @param {number | null} follow
 * @param {import("../shared/dom.js").Child} fixLink
 */
export function coachPanel(review, follow, fixLink) {
  const { seat, mistakes, current } = review;
  const card = current ? explanation(current) : h("p.muted", null, idleText(review, follow));
  const steps = h(
    "div.steps",
    null,
    button(tr("‹ Previous"), () => review.step(-1), "small", TAKES_NO_FOCUS),
    button(tr("Worst"), () => review.stepWorst(), "small", TAKES_NO_FOCUS),
    button(tr("Next ›"), () => review.step(1), "small", TAKES_NO_FOCUS),
  );
  // The list is patched, and so scrolled, only when another mistake comes, or becomes the current one.
  const list = memo("div.mistakes", null, [follow, current?.piece, mistakes.length], () =>
    mistakes.map((mistake) => mistakeRow(review, mistake, mistake === current)),
  );
  return h(
    "aside.coach",
    { "aria-label": tr("Review") },
    h("h2", null, seat?.summary && seat.pieces !== null ? say(seat.summary) : tr("Review")),
    progressBar(seat),
    h("div.card", { "aria-live": "polite" }, card),
    mistakes.length > 0 && steps,
    mistakes.length > 0 && h("p.warning", null, seat?.problem),
    list,
    mistakes.length > 0 && fixLink,
  );
}
