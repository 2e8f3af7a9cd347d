// Links, with their QR codes.

import { h, redraw } from "../shared/dom.js";
import { isLoopback, roomLink } from "../shared/links.js";
import { tr } from "../shared/translation.js";
import { choice } from "../shared/ui/controls.js";
import { call, errorMessage, segment } from "./api.js";

/** @typedef {import("./organiser.js").Organiser} Organiser */

const ONLY_LOCAL = tr(
  "This link works only on the server's own machine. For others to join, connect it to a network and start the server without --host.",
);

/** @param {string} link */
export function localOnlyWarning(link) {
  return isLoopback(link) && h("p.warning", null, ONLY_LOCAL);
}

/**
 * Which of the server's addresses is given to players, if it has several.
 * @param {Organiser} organiser
 * @param {string} help
 */
export function addressChoice(organiser, help) {
  const { links, link } = organiser;
  const choose = (/** @type {string} */ chosen) => {
    organiser.chosenLink = chosen;
  };
  const hostOf = (/** @type {string} */ it) => new URL(it).host;
  return links.length > 1 && choice(tr("Address"), links, hostOf, link, choose, { help });
}

/** The view of a link, which fetches the QR code of each new link. Make it outside any view. */
export function joinCode(isSecret = false) {
  let [requested, image] = ["", ""];

  /** @param {string} link */
  async function fetchImage(link) {
    requested = link;
    try {
      const code = await call("POST", "qr", { text: link });
      if (link === requested) image = code.image;
      redraw();
    } catch (error) {
      // The redraw after the next poll asks again.
      errorMessage(error);
      requested = "";
    }
  }

  return (/** @type {string} */ link) => {
    if (link !== requested) void fetchImage(link);
    return h(
      "div.stack",
      null,
      image ? h("img.qr", { alt: tr("The link as a QR code"), src: image }) : h("div.qr"),
      !isSecret && h("p.join-link", null, link),
      localOnlyWarning(link),
    );
  };
}

/** @param {string} name */
export function projectorPath(name) {
  return `/watch/${segment(name)}`;
}

/**
 * @param {Organiser} organiser
 * @param {string} name The name of a room or a tournament.
 * @param {import("./answers.js").RoomSettings} settings
 * @returns {import("./rows.js").Action[]}
 */
export function sharingActions(organiser, name, { password }) {
  function showInvitation() {
    const code = joinCode();
    const view = () => code(organiser.link + roomLink({ room: name, create: !password }));
    organiser.dialogs.open({ title: name, view });
  }
  return [
    { label: tr("Projector"), href: projectorPath(name) },
    { label: tr("Link to join"), act: showInvitation },
  ];
}
