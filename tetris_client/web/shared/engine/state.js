/** A game's state: what anyone may see, and what only its player is told. */

import { counts as a, privateState as b, status as c } from "../generated/state.js";

/** @typedef {import("../generated/state.js").Cells} Cells */
/** @typedef {import("../generated/state.js").Outcome} Outcome */
/** @typedef {import("../generated/state.js").Spin} Spin */
/** @typedef {import("../generated/state.js").Piece} Piece */
/** @typedef {import("../generated/state.js").Lock} Lock */
/** @typedef {import("../generated/state.js").Status} Status */
/** @typedef {import("../generated/state.js").Garbage} Garbage */
/** @typedef {import("../generated/state.js").Private} Private */
/** @typedef {import("../generated/state.js").Counts} Counts */
/** @typedef {import("../generated/requests.js").Key} Key */
/**
 * @typedef {object} BoardView All that is drawn of one board.
 * @property {import("./well.js").Well} well
 * @property {Status} status
 * @property {Counts} counts
 * @property {number | null} target The seat that its latest attack went to.
 * @property {number | null} [knocked_out_by]
 */

export const counts = a;
export const privateState = b;
export const status = c;
