// Links, with their QR codes.

import { isLoopback, roomLink } from "../shared/links.js";
import { h, setText } from "../shared/old/dom.js";
import { adminKey, call, errorMessage, segment } from "./api.js";

/** @typedef {import("./organiser.js").Organiser} Organiser */

export function joinCode(isSecret = false) {
  const image = h("img.qr", { alt: "The link as a QR code", hidden: true });
  const text = h("p.join-link", { hidden: isSecret });
  const warning = h(
    "p.warning",
    { hidden: true },
    "This link works only on the server's own machine. For others to join, connect it to a network and start the server without --host.",
  );
  let shown = "";
  return {
    element: h("div.stack", null, image, text, warning),
    /** @param {string} link */
    async show(link) {
      if (link === shown) return;
      shown = link;
      if (!isSecret) setText(text, link);
      warning.hidden = !isLoopback(link);
      try {
        const code = await call("POST", "qr", { text: link });
        if (link === shown) Object.assign(image, { src: code.image, hidden: false });
      } catch (error) {
        // The next update asks again.
        errorMessage(error);
        shown = "";
      }
    },
  };
}

/**
 * @param {Organiser} organiser
 * @param {string} name A room's or a tournament's.
 * @returns {import("./rows.js").Action[]}
 */
export function sharingActions(organiser, name) {
  function showInvitation() {
    const code = joinCode();
    const update = () => void code.show(organiser.link + roomLink({ room: name }));
    organiser.dialogs.open({ title: name, element: code.element, update });
  }
  return [
    { label: "Projector", href: `/watch/${segment(name)}` },
    { label: "Link to join", act: showInvitation },
  ];
}

/** @param {Organiser} organiser */
export function offerConsoleCode(organiser) {
  const risk =
    "Whoever scans the next code can do all that you can. Show it only where nobody else sees this screen.";
  organiser.confirm("Open the console on a phone", risk, "Show the code", () => {
    const code = joinCode(true);
    const update = () => void code.show(`${organiser.link}/admin#key=${adminKey()}`);
    organiser.dialogs.open({ title: "Scan this with your phone", element: code.element, update });
  });
}
