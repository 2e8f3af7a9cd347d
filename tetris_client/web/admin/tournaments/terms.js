// A tournament's terms: which format has which, and the controls that choose them.

import { tr, trPlural } from "../../shared/translation.js";
import { choice, toggle } from "../../shared/ui/controls.js";
import { radioList } from "../forms.js";
import { FORMAT_NAMES } from "../generated/words.js";

/** @typedef {import("./report.js").Format} Format */
/** @typedef {import("./report.js").Terms} Terms */
/** @typedef {(changed: Partial<Terms>) => void} Change */

export const MOST_MINUTES = 240;
export const SET_LENGTHS = [1, 2, 3, 4, 5, 7];

/** @type {Record<Format, string>} */
const SUITS = {
  arena: tr("For a lesson: it ends on time, and anyone can come or rest. Nobody is knocked out."),
  swiss: tr("For mixed levels: everyone plays each round, against someone who has as many wins."),
  round_robin: tr("For a few players, or groups before a final: everyone plays everyone."),
  knockout: tr("For a quick champion: one lost set and you are out, so half play only once."),
  double: tr("For a serious cup: it takes two lost sets to go out, and about twice as long."),
  sprint: tr("For a qualifier: everyone races the clock alone, and their best time counts."),
};
const FORMATS = /** @type {Format[]} */ (Object.keys(SUITS));

/** @type {Record<Format, (keyof Terms)[]>} */
const OWN_TERMS = {
  arena: ["minutes"],
  swiss: ["rounds", "final_first_to", "long_rounds", "late_entry", "no_show_seconds"],
  round_robin: ["groups", "late_entry", "no_show_seconds"],
  knockout: ["third_place", "final_first_to", "long_rounds", "late_entry", "no_show_seconds"],
  double: ["single_final", "final_first_to", "long_rounds", "late_entry", "no_show_seconds"],
  sprint: ["minutes", "rows"],
};
/** @type {(keyof Terms)[]} */
const OPEN_AFTER_THE_START = [
  "rounds",
  "final_first_to",
  "long_rounds",
  "late_entry",
  "no_show_seconds",
];

const MINUTES = [1, 2, 3, 5, 10, 15, 20, 25, 30, 40, 45, 60, 90, 120, 180, MOST_MINUTES];
const NO_SHOW_TIMES = [15, 30, 60, 120, 180, 300, 600, 1800, 3600];
const TOPS = [2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 128];
const ROUNDS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20];
const GROUPS = [1, 2, 3, 4, 5, 6, 8, 12, 16, 32];

/** @param {number} seconds */
export function timeText(seconds) {
  return seconds % 60
    ? trPlural("{count} second", "{count} seconds", seconds)
    : trPlural("{count} minute", "{count} minutes", seconds / 60);
}

/**
 * The terms that mean something in this tournament. The server refuses the others.
 * @param {Terms} terms
 */
export function ownTerms({ format, qualifier, final_first_to }) {
  return OWN_TERMS[format].filter(
    (term) => !(term === "late_entry" && qualifier) && !(term === "long_rounds" && !final_first_to),
  );
}

/** @type {(terms: Terms, change: Change) => import("../../shared/dom.js").Child} */
export function formatList(terms, change) {
  const options = FORMATS.map((it) => ({ value: it, label: FORMAT_NAMES[it], help: SUITS[it] }));
  return radioList(tr("Format"), options, terms.format, (format) => change({ format }));
}

/** @type {(terms: Terms, change: Change) => import("../../shared/dom.js").Child} */
export function formatChoice({ format }, change) {
  const name = (/** @type {Format} */ it) => FORMAT_NAMES[it];
  const choose = (/** @type {Format} */ it) => change({ format: it });
  return choice(tr("Format"), FORMATS, name, format, choose, { help: SUITS[format] });
}

/**
 * Where the entrants come from.
 * @param {Terms} terms
 * @param {Change} change
 * @param {string[]} others The tournaments that could be its qualifier.
 */
export function sourceControls({ qualifier, top }, change, others) {
  const sourceText = (/** @type {string} */ name) => name || tr("None");
  /** @param {string} name */
  const choose = (name) => change(name ? { qualifier: name, top: top ?? 8 } : { qualifier: "" });
  return [
    (others.length > 0 || Boolean(qualifier)) &&
      choice(tr("Qualifier"), ["", ...others], sourceText, qualifier ?? "", choose, {
        help: tr("The entrants are its best. With none, anyone can enter."),
      }),
    Boolean(qualifier) &&
      choice(tr("How many go through"), TOPS, String, top ?? 8, (it) => change({ top: it }), {
        help: tr("They are entered and seeded when it finishes"),
      }),
  ];
}

/**
 * @param {Terms} terms
 * @param {Change} change
 */
export function termControls(terms, change, hasStarted = false) {
  const shown = ownTerms(terms).filter((it) => !hasStarted || OPEN_AFTER_THE_START.includes(it));
  /** @type {(term: keyof Terms, label: string, values: number[], text: (value: number) => string, help?: string) => import("../../shared/dom.js").Child} */
  const list = (term, label, values, text, help) =>
    shown.includes(term) &&
    choice(label, values, text, Number(terms[term]), (it) => change({ [term]: it }), { help });
  /** @type {(term: keyof Terms, label: string, help: string) => import("../../shared/dom.js").Child} */
  const onOff = (term, label, help) =>
    shown.includes(term) &&
    toggle(label, Boolean(terms[term]), (it) => change({ [term]: it }), { help });
  /** @type {(zero: string) => (value: number) => string} */
  const countOr = (zero) => (value) => (value ? String(value) : zero);
  return [
    list("minutes", tr("It runs for"), MINUTES, (minutes) => timeText(60 * minutes)),
    list("rows", tr("Rows in each try"), [20, 40, 100], String),
    list(
      "rounds",
      tr("Swiss rounds"),
      ROUNDS,
      countOr(tr("Automatic")),
      tr("Automatic is as many as a knockout has"),
    ),
    list("groups", tr("Groups"), GROUPS, String, tr("Each plays only those in their own group")),
    onOff("third_place", tr("A set for third place"), tr("Between the losers of the semi-finals")),
    onOff(
      "single_final",
      tr("A single grand final"),
      tr("No second set, even if the unbeaten player loses it"),
    ),
    list(
      "final_first_to",
      tr("The last round is first to"),
      [0, ...SET_LENGTHS.slice(1)],
      countOr(tr("As the others")),
    ),
    list(
      "long_rounds",
      tr("Rounds of that length"),
      [1, 2, 3],
      String,
      tr("Counted back from the last"),
    ),
    onOff("late_entry", tr("Late entry"), tr("Latecomers get in without asking you")),
    list(
      "no_show_seconds",
      tr("No-show time"),
      NO_SHOW_TIMES,
      timeText,
      tr("How long a set waits for a missing player"),
    ),
  ];
}
