// The organiser's latest announcement, above every menu until it is dismissed.

import { button, create, h, mount } from "../shared/dom.js";
import { tr } from "../shared/translation.js";
import { announce, toast } from "../shared/ui/messages.js";

/**
 * @param {import("./app.js").App} app
 * @param {() => boolean} isInGame The game screen shows announcements in its own way.
 */
export function mountBanner(app, isInGame) {
  /** @type {unknown} */
  let dismissed = null;
  /** @type {unknown} */
  let latest = null;
  const dismiss = () => {
    dismissed = latest;
  };
  const holder = create("div", { style: { display: "contents" } });
  document.body.prepend(holder);
  mount(holder, () => {
    const { announcement } = app.session;
    const isNew = announcement !== latest;
    latest = announcement;
    if (!announcement || announcement === dismissed || isInGame()) return null;
    // A dialog covers the banner.
    if (isNew) (app.dialogs.count ? toast : announce)(announcement.text);
    const text = h("b", { dir: "auto" }, announcement.text);
    return h(
      "aside.banner.bar",
      { "aria-label": tr("Announcement") },
      h("div.words", null, h("small", null, tr("From the organiser")), text),
      button(tr("OK"), dismiss, "small"),
    );
  });
}
