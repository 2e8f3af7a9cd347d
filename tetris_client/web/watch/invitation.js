/** The title, the QR code and the link, at the left of a screen that waits for players. */

import { h } from "../shared/dom.js";
import { contextOf } from "../shared/draw/tiles.js";
import { tr } from "../shared/translation.js";
import { sizedFor } from "./look.js";

/** The white border that a scanner needs, in squares. */
const QUIET_ZONE = 3;

/** @param {import("./state.js").Invitation} invitation */
function linkView({ link, local, code: rows }) {
  const side = rows.length + 2 * QUIET_ZONE;
  /** @param {HTMLCanvasElement} canvas */
  const created = (canvas) => {
    const context = contextOf(canvas);
    rows.forEach((row, y) => {
      [...row].forEach((square, x) => {
        if (square === "1") context.fillRect(x + QUIET_ZONE, y + QUIET_ZONE, 1, 1);
      });
    });
  };
  const address = new URL(link).origin.replace("http://", "");
  const label = tr("A QR code of the link");
  return h(
    "div.link",
    null,
    h("canvas.code", {
      key: link,
      width: side,
      height: side,
      role: "img",
      "aria-label": label,
      created,
    }),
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
