// The organiser's console: signing in, the tabs, and keeping the page that is open up to date.

import { fetchCatalog } from "../shared/catalog.js";
import { h, mount, redraw } from "../shared/dom.js";
import { say, tr, trPlural } from "../shared/translation.js";
import { dotted } from "../shared/words.js";
import { ApiError, call, errorMessage } from "./api.js";
import { classPage } from "./class/class-tab.js";
import { credential, forgetKey, hasSecretInLink, takeSecretFromLink } from "./credential.js";
import { eveningPage } from "./evening.js";
import { Organiser } from "./organiser.js";
import { playersPage } from "./people/players.js";
import { countRequests, newRequestsNotice, requestsButton } from "./people/requests.js";
import { fetchAll } from "./polled.js";
import { resultsPage } from "./results.js";
import { roomPage } from "./room.js";
import { roomsPage } from "./rooms.js";
import { withCount } from "./rows.js";
import { isSignedIn, signIn, signInPage } from "./sign-in.js";
import { tournamentsPage } from "./tournaments/list.js";
import { tournamentPage } from "./tournaments/page.js";

/** @typedef {import("./organiser.js").Page} Page */

const POLL_MS = 1000;
const TITLE = document.title;

/** @type {Record<string, [string, (organiser: Organiser, name: string) => Page]>} */
const TABS = {
  evening: [tr("Evening"), eveningPage],
  players: [tr("Players"), playersPage],
  class: [tr("Class"), classPage],
  rooms: [tr("Rooms"), (it, name) => (name ? roomPage(it, name) : roomsPage(it))],
  tournaments: [
    tr("Tournaments"),
    (it, name) => (name ? tournamentPage(it, name) : tournamentsPage(it)),
  ],
  results: [tr("Results"), resultsPage],
};

/** @type {Organiser | null} */
let organiser = null;
/** @type {Map<string, Page>} A page is kept, so that what was typed in it is too. */
const pages = new Map();
/** @type {{key: string, tab?: string, page: Page} | null} The form for signing in is in no tab. */
let shown = null;
/** @type {"pairing" | "asking" | "granted"} Only the last lets the console poll. */
let access = "pairing";
/** Why the latest poll failed. */
let problem = "";
let requests = 0;

/** @param {import("./answers.js").Overview} overview */
function describeCounts({ players, rooms, door_closed }) {
  return dotted(
    trPlural("{count} player", "{count} players", players.length),
    trPlural("{count} room", "{count} rooms", rooms.length),
    door_closed && tr("door closed"),
  );
}

function view() {
  const signedIn = shown?.tab ? organiser : null;
  const counts = h("p.muted", null, signedIn && describeCounts(signedIn.overview));
  const heading = h("div", null, h("h1", null, tr("Organiser")), counts);
  // The console's tab may be behind the projector's.
  const title = withCount(TITLE, signedIn ? countRequests(signedIn.overview) : 0);
  if (document.title !== title) document.title = title;
  const tabs = Object.entries(TABS).map(([id, [label]]) =>
    h(
      "a.button.small",
      { href: `#${id}`, "aria-current": id === shown?.tab ? "page" : "false" },
      label,
    ),
  );
  const nav = shown?.tab && h("nav", { "aria-label": tr("Console") }, tabs);
  const diskWarning = signedIn?.overview.disk_warning_phrase;
  return [
    h("header", null, heading, signedIn && requestsButton(signedIn), nav),
    h("p.alert", { role: "alert" }, problem && tr("{problem} Trying again…", { problem })),
    h("p.disk-warning", { role: "alert" }, diskWarning && say(diskWarning)),
    h("main", { tabIndex: -1 }, shown && h("div", { key: shown.key }, shown.page.view())),
    signedIn && newRequestsNotice(signedIn),
  ];
}

function openPageInAddress() {
  if (!organiser) return;
  const [, wanted = "", query = ""] = /^#(\w+)(?:\?(.*))?/.exec(location.hash) ?? [];
  const tab = Object.hasOwn(TABS, wanted) ? wanted : "evening";
  const name = new URLSearchParams(query).get("name") ?? "";
  const key = `${tab}/${name}`;
  shown = { key, tab, page: pages.get(key) ?? TABS[tab][1](organiser, name) };
  pages.set(key, shown.page);
  shown.page.open?.();
  organiser.dialogs.closeAll();
  redraw();
}

/** @param {string} why */
function askToSignIn(why) {
  organiser?.dialogs.closeAll();
  shown = { key: "sign-in", page: signInPage(why, resume) };
  access = "asking";
  problem = "";
  redraw();
}

function resume() {
  access = "granted";
  void refresh();
}

/** Use the key or the pairing code that the address holds. */
async function followLink() {
  const link = takeSecretFromLink();
  access = "pairing";
  requests += 1;
  const why = link ? await signIn(link) : "";
  // A link that is opened a second time is no reason to shut out a device that it paired.
  if (why && !(await isSignedIn())) askToSignIn(why);
  else resume();
}

async function refresh() {
  if (access !== "granted" || organiser?.acting) return;
  if (!credential()) return askToSignIn("");
  const [request, revision] = [++requests, organiser?.revision ?? 0];
  const isStale = () => request !== requests || revision !== (organiser?.revision ?? 0);
  try {
    /** @type {import("./answers.js").Overview} */
    const overview = await call("GET", "overview");
    const catalog = organiser?.catalog ?? (await fetchCatalog().catch(() => location.reload()));
    if (isStale() || !catalog) return;
    organiser ??= new Organiser(catalog, overview, refresh);
    organiser.overview = overview;
    if (!shown?.tab) openPageInAddress();
    // What the page fetches may be slow to come, and an action should show at once.
    redraw();
    const take = await fetchAll(shown?.page.fetch, ...organiser.fetches);
    if (isStale()) return;
    take();
    if (organiser.wantsFreshPage) shown?.page.open?.();
    organiser.wantsFreshPage = false;
    problem = "";
  } catch (error) {
    const sentence = errorMessage(error);
    if (isStale() || !(error instanceof ApiError)) return;
    problem = sentence;
    if (error.status === 401 || error.status === 403) {
      forgetKey();
      askToSignIn(sentence);
    }
  }
  redraw();
}

addEventListener("hashchange", () => {
  if (hasSecretInLink()) return void followLink();
  if (access !== "granted") return;
  openPageInAddress();
  void refresh();
});

mount(/** @type {HTMLElement} */ (document.getElementById("console")), view);
await followLink();
for (;;) {
  await refresh().catch(reportError);
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}
