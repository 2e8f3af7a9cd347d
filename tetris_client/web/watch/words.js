/** The projector's own phrases. */

import { capitalised, dotted, FORMAT_NAMES } from "../shared/words.js";

const MOST_LISTED = 3;

/** @param {readonly string[]} names */
export function listed(names) {
  const few = names.length <= MOST_LISTED;
  const parts = few ? names : [...names.slice(0, 2), `${names.length - 2} others`];
  return new Intl.ListFormat("en-GB").format(parts);
}

/** @param {import("./state.js").Scoreboard} scoreboard */
export function describeTerms({ format, rules, first_to }) {
  return dotted(FORMAT_NAMES[format], capitalised(rules), `first to ${first_to}`);
}
