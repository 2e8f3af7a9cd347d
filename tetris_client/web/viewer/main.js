/** The viewer's page. Its frames are inside it if it was exported, and else on the server. */

import { fill, h } from "../shared/old/dom.js";
import { Settings } from "../shared/settings.js";
import { local, SafeStorage } from "../shared/storage.js";
import { readFrames, unzipped } from "./frames.js";
import { viewerScreen } from "./screen.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const embedded = document.getElementById("frames");

/** Its message is a sentence for the page. */
class Refused extends Error {}

/** @type {(sentence: string, ...more: HTMLElement[]) => void} */
function notice(sentence, ...more) {
  const text = h("p", { role: more.length ? "alert" : "status" }, sentence);
  fill(main, h("div.notice", null, h("h1", null, "Tetris replay"), text, ...more));
}

function serverLinks() {
  return [
    h(
      "a.button.small",
      { href: `${location.pathname}.replay`, download: "" },
      "Download the replay",
    ),
    h("a.button.small", { href: "/" }, "Go to the game"),
  ];
}

async function fetchFrames() {
  for (;;) {
    const response = await fetch(`${location.pathname}.frames${location.search}`).catch(() => {
      throw new Refused("The server cannot be reached. Load this page again when it is back.");
    });
    if (response.status === 200) return response.blob();
    if (!response.headers.has("Retry-After")) throw new Refused(await response.text());
    const busy = response.status !== 202;
    notice(busy ? "Waiting for the server, which is busy…" : "Still preparing this replay…");
    const seconds = Number(response.headers.get("Retry-After")) || 2;
    await new Promise((wake) => setTimeout(wake, seconds * 1000));
  }
}

/** @param {string} base64 */
function decoded(base64) {
  return new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
}

/**
 * An export keeps its settings to itself, since every local file may share one storage.
 * @param {string} palette
 */
function exportedSettings(palette) {
  const settings = new Settings(new SafeStorage(() => sessionStorage));
  settings.change({ palette });
  return settings;
}

async function start() {
  notice("Preparing the replay…");
  const frames = await readFrames(embedded ? decoded(embedded.textContent) : await fetchFrames());
  const { seat, speed, palette = "standard" } = embedded?.dataset ?? {};
  const review = document.getElementById("review");
  const screen = viewerScreen(frames, embedded ? exportedSettings(palette) : new Settings(local), {
    seat: seat ? Number(seat) : undefined,
    speed: speed ? Number(speed) : undefined,
    links: embedded ? [] : serverLinks(),
    reviews: review ? JSON.parse(await unzipped(decoded(review.textContent))) : null,
  });
  fill(main, screen.element);
  requestAnimationFrame(function draw(milliseconds) {
    screen.frame(milliseconds / 1000);
    requestAnimationFrame(draw);
  });
}

start().catch((error) => {
  const unread = "This replay cannot be read. It is damaged, or this browser is from before 2023.";
  const links = h("div.extras", null, ...(embedded ? [] : serverLinks()));
  notice(error instanceof Refused ? error.message : unread, links);
});
