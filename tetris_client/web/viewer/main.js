/** The viewer's page. An exported page holds its frames, and any other asks the server. */

import { h, mount, redraw } from "../shared/dom.js";
import { practiceLink } from "../shared/links.js";
import { Settings } from "../shared/settings.js";
import { local, SafeStorage } from "../shared/storage.js";
import { tr } from "../shared/translation.js";
import { readFrames, unzipped } from "./frames.js";
import { GO_TO_GAME } from "./generated/words.js";
import { viewerScreen } from "./screen.js";
import { ServedReviews } from "./served-reviews.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const embedded = document.getElementById("frames");

/** An error whose message is a sentence for the page. */
class Refused extends Error {}

/** @type {(sentence: string, ...more: import("../shared/dom.js").Child[]) => void} */
function notice(sentence, ...more) {
  const role = more.length ? "alert" : "status";
  const text = h("p", { key: role, role }, sentence);
  mount(main, () => h("div.notice", null, h("h1", null, tr("Tetris replay")), text, more));
}

function serverLinks() {
  return [
    h(
      "a.button.small",
      { href: `${location.pathname}.replay`, download: "" },
      tr("Download the replay"),
    ),
    h("a.button.small", { href: "/" }, GO_TO_GAME),
  ];
}

async function fetchFrames() {
  for (;;) {
    const response = await fetch(`${location.pathname}.frames${location.search}`).catch(() => {
      throw new Refused(tr("The server cannot be reached. Load this page again when it is back."));
    });
    if (response.status === 200) return response.blob();
    if (!response.headers.has("Retry-After")) throw new Refused(await response.text());
    const busy = response.status !== 202;
    notice(
      busy ? tr("Waiting for the server, which is busy…") : tr("Still preparing this replay…"),
    );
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

/**
 * The seat of whoever played last in this browser. A server gives out everyone's present name.
 * @param {readonly string[]} names
 */
function ownSeat(names) {
  const player = /** @type {{name?: string} | null} */ (local.read("tetris.player"));
  const seat = names.indexOf(player?.name ?? "");
  return seat < 0 ? undefined : seat;
}

/**
 * @param {import("./frames.js").Frames} frames
 * @param {DOMStringMap} chosen
 */
async function exportedScreen(frames, { seat, speed, palette = "standard" }) {
  const review = document.getElementById("review");
  return viewerScreen(frames, exportedSettings(palette), {
    seat: seat ? Number(seat) : undefined,
    speed: speed ? Number(speed) : undefined,
    links: null,
    fixLink: () => null,
    reviews: review && { seats: JSON.parse(await unzipped(decoded(review.textContent))) },
  });
}

/** @param {import("./frames.js").Frames} frames */
function servedScreen(frames) {
  const asked = new URLSearchParams(location.search).get("seat");
  const linked = frames.names.findIndex((_, seat) => `${seat}` === asked);
  const own = ownSeat(frames.names);
  const match = location.pathname.split("/").at(-1);
  const href = practiceLink({ exercise: "mistakes", rules: frames.setup.rules, match, seat: own });
  const fixLink = h("a.button.small.fix", { href }, tr("Fix your worst moves"));
  return viewerScreen(frames, new Settings(local), {
    seat: linked < 0 ? own : linked,
    links: serverLinks(),
    takeOver(seat, tick) {
      location.assign(practiceLink({ exercise: "take_over", match, seat, tick }));
    },
    fixLink: (seat) => seat === own && fixLink,
    reviews: new ServedReviews(location.pathname, frames.names.length, redraw),
  });
}

async function start() {
  notice(tr("Preparing the replay…"));
  const frames = await readFrames(embedded ? decoded(embedded.textContent) : await fetchFrames());
  const screen = embedded ? await exportedScreen(frames, embedded.dataset) : servedScreen(frames);
  mount(main, screen.view);
  requestAnimationFrame(function draw(milliseconds) {
    screen.frame(milliseconds / 1000);
    requestAnimationFrame(draw);
  });
}

start().catch((error) => {
  const unread = tr(
    "This replay cannot be read. It is damaged, or this browser is from before 2023.",
  );
  const links = h("div.extras", null, !embedded && serverLinks());
  notice(error instanceof Refused ? error.message : unread, links);
});
