/** The coach's panel, and its outlines on the followed board. */

import { button, fill, h } from "../shared/old/dom.js";
import { say } from "../shared/translation.js";
import { capitalised, clockText } from "../shared/words.js";

/** @typedef {import("./review.js").Mistake} Mistake */

/** The side of a cell that faces each of its neighbours. */
const SIDES = { top: [-1, 0], bottom: [1, 0], left: [0, -1], right: [0, 1] };
const LEFT_OUT =
  "Follow a player who was reviewed. A large match has room for only some: export it with --seat to choose.";

/** @type {(cells: import("./review.js").Cells, kind: string) => HTMLElement[]} */
function outline(cells, kind) {
  return cells.map(([row, column]) => {
    const cell = h(`i.${kind}`);
    cell.style.setProperty("--row", `${row}`);
    cell.style.setProperty("--column", `${column}`);
    for (const [side, [down, across]] of Object.entries(SIDES)) {
      const joined = cells.some((it) => it[0] === row + down && it[1] === column + across);
      if (joined) cell.style.setProperty(`border-${side}-width`, "0");
    }
    return cell;
  });
}

/** @param {Mistake} mistake */
function explanation({ grade, piece, loss, reason, kind, steps }) {
  return [
    h(
      "p.verdict",
      null,
      h(`b.${grade}`, null, `${capitalised(grade)} −${loss.toFixed(1)}`),
      h("span.muted", null, ` · piece ${piece + 1}`),
    ),
    h("p.reason", null, h("i.played"), say(reason)),
    h(
      "p.advice",
      null,
      h("i.better"),
      h("b", null, `Better, with the ${kind}: `),
      steps.map(say).join(", "),
    ),
  ];
}

/** @param {import("./review.js").Review} review */
export function coachPanel(review) {
  /** @type {(label: string, act: () => void, classes?: string) => HTMLElement} */
  const control = (label, act, classes = "small") => {
    const element = button(label, act, classes);
    // A click leaves the focus where it was, so that Space still means play or pause.
    element.onmousedown = (event) => event.preventDefault();
    return element;
  };
  const summary = h("h2");
  const card = h("div.card", { "aria-live": "polite" });
  const list = h("div.mistakes");
  const steps = h(
    "div.steps",
    null,
    control("‹ Previous", () => review.step(-1)),
    control("Worst", () => review.stepWorst()),
    control("Next ›", () => review.step(1)),
  );
  const element = h("aside.coach", { "aria-label": "Review" }, summary, card, steps, list);
  const outlines = h("div.outlines");
  const opener = control("Review", () => review.toggle(), "small review");

  /** @param {Mistake} mistake */
  function row(mistake) {
    const element = control("", () => review.goTo(mistake), "");
    const loss = h(`b.${mistake.grade}`, null, `−${mistake.loss.toFixed(1)}`);
    fill(
      element,
      h("span.muted", null, clockText(mistake.tick)),
      h("span", null, say(mistake.reason)),
      loss,
    );
    return element;
  }

  /** @type {{seat?: unknown, current?: Mistake | null, open?: boolean}} */
  let shown = {};

  /** @param {HTMLElement} frame The followed board's. */
  function update(frame) {
    const { seat, mistakes, current, open } = review;
    if (seat === shown.seat && current === shown.current && open === shown.open) return;
    element.hidden = !open;
    opener.setAttribute("aria-pressed", `${open}`);
    if (seat !== shown.seat) {
      fill(summary, seat ? say(seat.summary) : "Review");
      fill(list, ...mistakes.map(row));
      steps.hidden = !mistakes.length;
    }
    shown = { seat, current, open };
    const idle = mistakes.length ? "Go to a mistake to see a better move." : "Nothing to improve.";
    fill(card, ...(current ? explanation(current) : [h("p.muted", null, seat ? idle : LEFT_OUT)]));
    mistakes.forEach((mistake, at) => {
      list.children[at].setAttribute("aria-current", `${mistake === current}`);
      if (mistake === current) list.children[at].scrollIntoView({ block: "nearest" });
    });
    if (current) {
      fill(outlines, ...outline(current.played, "played"), ...outline(current.better, "better"));
      frame.append(outlines);
    } else outlines.remove();
  }

  return { element, opener, update };
}
