/** The title, the QR code and the link, at the left of a screen that waits for players. */

import { h } from "../shared/dom.js";
import { qrCode } from "../shared/draw/qr-code.js";
import { tr } from "../shared/translation.js";
import { sizedFor } from "./look.js";

/**
 * The part of a link that is worth typing.
 * @param {string} link
 */
export function addressOf(link) {
  return new URL(link).origin.replace("http://", "");
}

/** @param {import("./state.js").Invitation} invitation */
export function linkView({ link, local, code }) {
  const address = addressOf(link);
  return h(
    "div.link",
    null,
    qrCode(link, code),
    h("p", null, tr("Scan, or open")),
    h("b.address", { style: sizedFor(address.length) }, address),
    h(
      "p.warning",
      null,
      local && tr("Only this machine can open it: the server is on no network."),
    ),
  );
}

/**
 * @param {import("./spectator.js").Spectator} spectator
 * @param {string} terms
 */
export function invitationPanel({ title, invitation }, terms) {
  return h(
    "aside.invitation",
    null,
    h("h1", { dir: "auto", style: sizedFor(title.length) }, title),
    h("p.terms", null, terms),
    invitation && linkView(invitation),
  );
}
