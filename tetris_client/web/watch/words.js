/** The projector's own phrases. */

import { capitalised, dotted } from "../words.js";

const FORMATS = {
  knockout: "Knockout",
  double: "Double elimination",
  round_robin: "Round robin",
  swiss: "Swiss",
};
const MOST_LISTED = 3;

/** @param {readonly string[]} names */
export function listed(names) {
  const few = names.length <= MOST_LISTED;
  const parts = few ? names : [...names.slice(0, 2), `${names.length - 2} others`];
  return new Intl.ListFormat("en-GB").format(parts);
}

/** @param {import("./state.js").Scoreboard} scoreboard */
export function describeTerms({ format, rules, first_to }) {
  return dotted(FORMATS[format], capitalised(rules), `first to ${first_to}`);
}
