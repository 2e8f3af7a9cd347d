/** The coach's panel, and its outlines on the followed board. */

import { button, h, memo } from "../shared/dom.js";
import { say, tr } from "../shared/translation.js";
import { clockText, commaList } from "../shared/words.js";
import { TAKES_NO_FOCUS } from "./transport.js";

/** @typedef {import("./review.js").Mistake} Mistake */
/** @typedef {import("./review.js").Review} Review */

/** The side of a cell that faces each of its neighbours. */
const SIDES = { top: [-1, 0], bottom: [1, 0], left: [0, -1], right: [0, 1] };
const LEFT_OUT = tr(
  "Follow a player who was reviewed. A large match has room for only some: export it with --seat to choose.",
);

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
 * @param {Review} review
 * @param {number | null} follow
 */
export function coachPanel(review, follow) {
  const { seat, mistakes, current } = review;
  const idle = mistakes.length
    ? tr("Go to a mistake to see a better move.")
    : tr("Nothing to improve.");
  const card = current ? explanation(current) : h("p.muted", null, seat ? idle : LEFT_OUT);
  const steps = h(
    "div.steps",
    null,
    button(tr("‹ Previous"), () => review.step(-1), "small", TAKES_NO_FOCUS),
    button(tr("Worst"), () => review.stepWorst(), "small", TAKES_NO_FOCUS),
    button(tr("Next ›"), () => review.step(1), "small", TAKES_NO_FOCUS),
  );
  // The list is patched, and so scrolled, only when another mistake becomes the current one.
  const list = memo("div.mistakes", null, [follow, current?.piece], () =>
    mistakes.map((mistake) => mistakeRow(review, mistake, mistake === current)),
  );
  return h(
    "aside.coach",
    { "aria-label": tr("Review") },
    h("h2", null, seat ? say(seat.summary) : tr("Review")),
    h("div.card", { "aria-live": "polite" }, card),
    mistakes.length > 0 && steps,
    list,
  );
}
