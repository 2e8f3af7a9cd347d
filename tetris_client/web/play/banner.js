// The organiser's latest announcement, above every menu until it is dismissed.

import { button, h, setText } from "../shared/old/dom.js";

/** @param {import("./app.js").App} app */
export function announcementBanner(app) {
  const text = h("b", { dir: "auto" });
  /** @type {unknown} */
  let dismissed = null;
  /** @type {unknown} */
  let latest = null;
  const dismiss = () => {
    dismissed = latest;
    app.changed();
  };
  const words = h("div.words", null, h("small", null, "From the organiser"), text);
  const element = h(
    "aside.banner.bar",
    { hidden: true, "aria-label": "Announcement" },
    words,
    button("OK", dismiss, "small"),
  );
  return {
    element,
    /** @param {boolean} isInGame The game screen shows announcements in its own way. */
    update(isInGame) {
      const { announcement } = app.session;
      if (announcement && announcement !== latest && !isInGame) {
        // A dialog covers the banner.
        (app.dialogs.count ? app.toast : app.announce)(announcement.text);
      }
      latest = announcement;
      element.hidden = !announcement || announcement === dismissed || isInGame;
      setText(text, announcement?.text ?? "");
    },
  };
}
