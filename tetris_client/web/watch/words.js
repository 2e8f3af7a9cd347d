/** The projector's own phrases. */

import { dotted, firstAndOthers, listed, rulesName } from "../shared/words.js";
import { FIRST_TO_NOTE, FORMAT_NAMES } from "./generated/words.js";

const MOST_LISTED = 3;

/** @param {readonly string[]} names */
export function shortList(names) {
  return names.length <= MOST_LISTED ? listed(names) : firstAndOthers(names, MOST_LISTED - 1);
}

/** @param {import("./state.js").Scoreboard} scoreboard */
export function describeTerms({ format, rules, first_to }) {
  return dotted(FORMAT_NAMES[format], rulesName(rules), FIRST_TO_NOTE({ wins: first_to }));
}
