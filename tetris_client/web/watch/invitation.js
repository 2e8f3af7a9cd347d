/** The title, the QR code and the link, at the left of a screen that waits for players. */

import { contextOf } from "../shared/draw/tiles.js";
import { h, setText } from "../shared/old/dom.js";

/** The white border that a scanner needs, in squares. */
const QUIET_ZONE = 3;

/** @param {import("./spectator.js").Spectator} spectator */
export function invitationPanel(spectator) {
  const [title, terms] = [h("h1", { dir: "auto" }), h("p.terms")];
  const code = h("canvas.code", { role: "img", "aria-label": "A QR code of the link" });
  const [address, warning] = [h("b.address"), h("p.warning")];
  const link = h(
    "div.link",
    { hidden: true },
    code,
    h("p", null, "Scan, or open"),
    address,
    warning,
  );
  let drawn = "";

  /** @param {import("./state.js").Invitation} invitation */
  function draw({ link: url, local, code: rows }) {
    drawn = url;
    link.hidden = false;
    code.width = code.height = rows.length + 2 * QUIET_ZONE;
    const context = contextOf(code);
    rows.forEach((row, y) => {
      [...row].forEach((square, x) => {
        if (square === "1") context.fillRect(x + QUIET_ZONE, y + QUIET_ZONE, 1, 1);
      });
    });
    const text = new URL(url).origin.replace("http://", "");
    setText(address, text);
    address.style.setProperty("--letters", `${text.length}`);
    setText(warning, local ? "Only this machine can open it: the server is on no network." : "");
  }

  return {
    element: h("aside.invitation", null, title, terms, link),
    /** @param {string} subtitle */
    update(subtitle) {
      setText(title, spectator.title);
      title.style.setProperty("--letters", `${spectator.title.length}`);
      setText(terms, subtitle);
      const { invitation } = spectator;
      if (invitation && invitation.link !== drawn) draw(invitation);
    },
  };
}
