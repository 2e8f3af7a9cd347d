// Telling a code from a name. `tetris_core/protocol/codes.py` has the form, and a test compares them.

import { CODE_DIGITS, CODE_LETTERS } from "../../shared/generated/constants.js";

const DASH = /[-\u2010-\u2015\u2212\u30fc]/g;
const CODE = new RegExp(`^([${CODE_LETTERS}]{4}|[${CODE_LETTERS}]{6})[${CODE_DIGITS}]{3}$`);
/** A letter too many or too few, or one that no code has. */
const NEAR_CODE = /^[^\W\dAEIOUY_]{3,7}\d{2,4}$/;
/** Laid out just as a card's, which no name is. */
const AS_ON_A_CARD = /^\w{3}-\w{3}-\w?\d\d\w?$/;

/** @param {string} typed */
function tidied(typed) {
  return typed.normalize("NFKC").toUpperCase().replace(/\s/g, "").replace(DASH, "-");
}

/** @param {string} typed */
export function isCode(typed) {
  return CODE.test(tidied(typed).replace(DASH, ""));
}

/**
 * The server would take it for a name, and show most of a card's code to everyone.
 * @param {string} typed
 */
export function isMistypedCode(typed) {
  const text = tidied(typed);
  const bare = text.replace(DASH, "");
  const isNear = NEAR_CODE.test(bare) && (bare !== text || bare.length >= 7);
  return !isCode(typed) && (isNear || AS_ON_A_CARD.test(text));
}
