// Starts the game's page.

import { fetchCatalog } from "../shared/catalog.js";
import { patch, redraw } from "../shared/dom.js";
import { readLink } from "../shared/links.js";
import { Settings } from "../shared/settings.js";
import { local, tab } from "../shared/storage.js";
import { App, UNNAMED } from "./app.js";
import { unreachableNotice } from "./connection.js";
import { settleDevice } from "./device.js";
import { Router } from "./router.js";

/**
 * @param {import("../shared/catalog.js").Catalog} catalog
 * @param {import("./move.js").Move | null} move
 * @param {HTMLElement} main
 */
function start(catalog, move, main) {
  const settings = new Settings(local);
  const link = readLink(location);
  // Two tabs can play under two names, and each keeps its own through a reload.
  const tabName = tab.read("tetris.name");
  const known = link.name || (typeof tabName === "string" && tabName) || settings.values.name;
  const name = known || (link.entry?.type === "solo" ? UNNAMED : "");

  settings.subscribe(() => {
    document.documentElement.classList.toggle("reduced-motion", settings.reducedMotion);
    redraw();
  });
  addEventListener("storage", () => settings.reload());
  settings.reload();
  const app = new App(catalog, settings, name);
  new Router(app, main).start(link);
  move?.goLater(app);
}

const main = /** @type {HTMLElement} */ (document.getElementById("screen"));
// A browser that is too old is left with the page's own words, which say so.
if (window.HTMLDialogElement) {
  Promise.all([fetchCatalog(), settleDevice()]).then(
    ([catalog, move]) => start(catalog, move, main),
    () => patch(main, unreachableNotice()),
  );
}
