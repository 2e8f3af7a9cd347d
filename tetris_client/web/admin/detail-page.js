// The frame of one room's or tournament's page: its heading, and fetching it while it exists.

import { bdi, h } from "../shared/dom.js";
import { tr } from "../shared/translation.js";
import { ApiError, call } from "./api.js";
import { buttonBar } from "./rows.js";

/**
 * @template T
 * @param {string} name
 * @param {() => string} path
 * @param {(details: T) => {about: string, actions: import("./rows.js").Actions,
 *   body: import("../shared/dom.js").Child}} describe
 */
export function detailPage(name, path, describe) {
  let absence = tr("Loading…");
  const page = {
    /** @type {T | null} */
    details: null,
    async fetch() {
      const details = await call("GET", path()).catch((error) => {
        if (!(error instanceof ApiError && error.status === 404)) throw error;
        return null;
      });
      return () => {
        page.details = details;
        absence = tr("It has closed.");
      };
    },
    view() {
      const shown = page.details && describe(page.details);
      const about = h("p.muted", null, shown?.about ?? absence);
      const heading = h("div", null, h("h2.title", null, bdi(name)), about);
      return h("div.stack", null, heading, buttonBar(shown?.actions ?? []), shown?.body);
    },
  };
  return page;
}
