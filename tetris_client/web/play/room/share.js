// The link that leads to a room.

import { h } from "../../shared/dom.js";
import { isLoopback, linkTo } from "../../shared/links.js";
import { tr } from "../../shared/translation.js";
import { inputOf, TextField } from "../../shared/ui/controls.js";
import { toast } from "../../shared/ui/messages.js";
import { originToShare } from "../device.js";

const ONLY_HERE = tr(
  "This address works only on this computer. For others, start the link with the address that the server printed.",
);

/** @param {Event} event */
function copy({ target }) {
  if (target instanceof Element) target.closest("dialog")?.querySelector("input")?.select();
  // The clipboard API needs a secure context, which a server on a LAN is not.
  toast(document.execCommand("copy") ? tr("Link copied.") : tr("Copy the selected link yourself."));
}

/**
 * @param {import("../app.js").App} app
 * @returns {import("../../shared/ui/dialogs.js").Dialog}
 */
export function shareDialog(app) {
  const { room } = app.session;
  const url = originToShare() + (room ? linkTo(room) : "/");
  const field = new TextField(tr("Anyone who opens this link joins the room"), {
    value: url,
    readOnly: true,
    onfocus: (event) => inputOf(event).select(),
  });
  const view = () =>
    h(
      "div.stack",
      null,
      field.view(),
      isLoopback(url) && h("p.warning", null, ONLY_HERE),
      room?.locked && h("p.muted", null, tr("They will need the room's password too.")),
      h("button.primary", { type: "button", onclick: copy }, tr("Copy the link")),
    );
  return { title: tr("Invite"), view };
}
