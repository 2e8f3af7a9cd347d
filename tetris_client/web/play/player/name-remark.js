// Why a player has the name that they have.

import { isolated } from "../../shared/dom.js";
import { tr } from "../../shared/translation.js";
import {
  HELLO_PLAYER,
  NAME_AWAITS_APPROVAL,
  NAME_FROM_CLASS_LIST,
  NAME_FROM_ORGANISER,
  NAME_IS_NICKNAME,
  NAME_IS_NOW,
} from "../generated/words.js";
import { isCode } from "./codes.js";

/** @typedef {import("../../shared/generated/events.js").Welcome} Welcome */

/** @param {Welcome | null} welcome Nothing is said of a name that is not made up. */
export function remarkOnNickname(welcome) {
  const values = { name: isolated(welcome?.name ?? "") };
  if (welcome?.awaiting) return NAME_AWAITS_APPROVAL(values);
  return welcome?.name_policy === "nicknames" ? NAME_IS_NICKNAME(values) : "";
}

/** @param {Welcome} welcome */
export function remarkOnName(welcome) {
  const fixed = welcome.name_policy === "class_list" ? NAME_FROM_CLASS_LIST : NAME_FROM_ORGANISER;
  return remarkOnNickname(welcome) || (welcome.name_fixed ? fixed : "");
}

/** @param {string} name */
function keyOf(name) {
  return name.normalize("NFKC").toLowerCase().replace(/ +/g, " ");
}

/**
 * What to tell a player who has been welcomed. Empty if it is the name that they expected.
 * @param {Welcome} welcome
 * @param {import("../../shared/net/protocol.js").Who} before
 */
export function newsOfName(welcome, { name, player }) {
  const [wanted, given] = [name, welcome.name].map(isolated);
  if (isCode(name)) return remarkOnNickname(welcome) || HELLO_PLAYER({ name: given });
  if (keyOf(name) === keyOf(welcome.name)) return "";
  if (welcome.renamed || player) return remarkOnNickname(welcome) || NAME_IS_NOW({ name: given });
  if (welcome.resumed) return "";
  return tr("The name {wanted}, or one very like it, is taken here, so you are {given}.", {
    wanted,
    given,
  });
}
