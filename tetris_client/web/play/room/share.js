// The link that leads to a room.

import { isLoopback, roomLink } from "../../shared/links.js";
import { textField } from "../../shared/old/controls.js";
import { button, h } from "../../shared/old/dom.js";

/**
 * @param {import("../app.js").App} app
 * @returns {import("../../shared/old/dialogs.js").DialogView}
 */
export function shareDialog(app) {
  const { room } = app.session;
  const url =
    location.origin +
    (room ? roomLink({ room: room.tournament ?? room.name, rules: room.rules }) : "/");
  const field = textField("Anyone who opens this link joins the room", {
    value: url,
    readOnly: true,
  });
  field.input.onfocus = () => field.input.select();
  function copy() {
    field.input.select();
    // The clipboard API needs a secure context, which a server on a LAN is not.
    app.toast(document.execCommand("copy") ? "Link copied." : "Copy the selected link yourself.");
  }
  const element = h(
    "div.stack",
    null,
    field.element,
    isLoopback(url) &&
      h(
        "p.warning",
        null,
        "This address works only on this computer. For others, start the link with the address that the server printed.",
      ),
    room?.locked && h("p.muted", null, "They will need the room's password too."),
    button("Copy the link", copy, "primary"),
  );
  return { title: "Invite", element };
}
