// Keeping `session.daily` fresh, and the pass that opens today's replays. The first screen loads this.

import { redrawIn } from "../../shared/dom.js";
import { PASS_COOKIE } from "../../shared/generated/constants.js";
import { now } from "../../shared/net/link.js";

/** @typedef {import("../app.js").App} App */

let askedAt = -Infinity;

/** @param {App} app */
export function askForDaily(app) {
  askedAt = now();
  app.session.send({ type: "fetch_daily" });
}

/**
 * For a view, which then runs again when there may be news.
 * @param {App} app
 * @param {number} seconds How old it may be.
 */
export function freshDaily(app, seconds) {
  if (app.isPlaced && now() - askedAt >= seconds) askForDaily(app);
  redrawIn(seconds);
  return app.session.daily;
}

/**
 * An empty pass takes away that of the device's last player.
 * @param {import("../../shared/net/session.js").Session} session
 */
export function keepPass({ daily, welcome }) {
  const name = PASS_COOKIE + encodeURIComponent(welcome?.server ?? "");
  const seconds = daily?.replay_pass ? daily.seconds_left : 0;
  // biome-ignore lint/suspicious/noDocumentCookie: The Cookie Store API needs HTTPS.
  document.cookie = `${name}=${daily?.replay_pass}; Max-Age=${seconds}; Path=/replay/; SameSite=Lax`;
}
