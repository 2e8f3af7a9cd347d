// The frame of one room's or tournament's view: its heading, and fetching it while it exists.

import { bdi, h, setText } from "../shared/old/dom.js";
import { ApiError, call } from "./api.js";
import { buttonBar } from "./rows.js";

/**
 * @template T
 * @param {string} name
 * @param {() => string} path
 * @param {(details: T) => {about: string, actions: import("./rows.js").Actions}} show It fills the
 *   body in, and says what goes above it.
 * @param {HTMLElement} body
 */
export function detailPage(name, path, show, body) {
  const [about, bar] = [h("p.muted", null, "Loading…"), buttonBar()];
  const title = h("h2.title", null, bdi(name));
  const page = {
    /** @type {T | null} */
    details: null,
    element: h("div.stack", null, h("div", null, title, about), bar.element, body),
    async fetch() {
      const details = await call("GET", path()).catch((error) => {
        if (!(error instanceof ApiError && error.status === 404)) throw error;
        return null;
      });
      return () => {
        page.details = details;
        if (!details) setText(about, "It has closed.");
      };
    },
    update() {
      body.hidden = !page.details;
      const shown = page.details && show(page.details);
      if (shown) setText(about, shown.about);
      bar.show(shown?.actions ?? []);
    },
  };
  return page;
}
