// Starts the game's page.

import { fetchCatalog } from "../shared/catalog.js";
import { patch, redraw } from "../shared/dom.js";
import { Settings } from "../shared/settings.js";
import { local } from "../shared/storage.js";
import { App } from "./app.js";
import { unreachableNotice } from "./connection.js";
import { settleDevice } from "./device.js";
import { firstWho, takeLink } from "./player/arrival.js";
import { Router } from "./router.js";

/**
 * @param {import("../shared/catalog.js").Catalog} catalog
 * @param {import("./move.js").Move | null} move
 * @param {HTMLElement} main
 */
function start(catalog, move, main) {
  const settings = new Settings(local);
  // The page gives each of its history entries a state, so a link that is newly opened has none.
  const isReload = history.state !== null;
  const link = takeLink();

  settings.subscribe(() => {
    document.documentElement.classList.toggle("reduced-motion", settings.reducedMotion);
    redraw();
  });
  addEventListener("storage", () => settings.reload());
  settings.reload();
  const app = new App(catalog, settings, (memory) => firstWho(link, isReload, memory));
  new Router(app, main).start(link, isReload);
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
