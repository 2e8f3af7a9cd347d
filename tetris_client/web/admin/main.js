// The organiser's console: the key, the tabs, and keeping the page that is open up to date.

import { fetchCatalog } from "../shared/catalog.js";
import { h, mount, redraw } from "../shared/dom.js";
import { tr, trPlural } from "../shared/translation.js";
import { form, TextField } from "../shared/ui/controls.js";
import { dotted } from "../shared/words.js";
import { ApiError, adminKey, call, errorMessage, keepKey, takeKeyFromLink } from "./api.js";
import { eveningPage } from "./evening.js";
import { Organiser } from "./organiser.js";
import { playersPage } from "./players.js";
import { resultsPage } from "./results.js";
import { roomPage } from "./room.js";
import { roomsPage } from "./rooms.js";
import { tournamentPage } from "./tournament.js";
import { tournamentsPage } from "./tournaments.js";

/** @typedef {import("./organiser.js").Page} Page */

const POLL_MS = 1000;

/** @type {Record<string, [string, (organiser: Organiser, name: string) => Page]>} */
const TABS = {
  evening: [tr("Evening"), eveningPage],
  players: [tr("Players"), playersPage],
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
/** @type {{key: string, tab?: string, page: Page} | null} The form for the key is in no tab. */
let shown = null;
let isAskingForKey = false;
/** Why the latest poll failed. */
let problem = "";
let requests = 0;

/** @param {import("./answers.js").Overview} overview */
function describeCounts({ players, rooms, door_closed, waiting }) {
  return dotted(
    trPlural("{count} player", "{count} players", players.length),
    trPlural("{count} room", "{count} rooms", rooms.length),
    waiting.length
      ? tr("{count} at the door", { count: waiting.length })
      : door_closed && tr("door closed"),
  );
}

function view() {
  const overview = organiser?.overview;
  const className = overview?.waiting.length ? "warning" : "";
  const counts = h("p.muted", { className }, overview && describeCounts(overview));
  const tabs = Object.entries(TABS).map(([id, [label]]) =>
    h(
      "a.button.small",
      { href: `#${id}`, "aria-current": id === shown?.tab ? "page" : "false" },
      label,
    ),
  );
  const nav = shown?.tab && h("nav", { "aria-label": tr("Console") }, tabs);
  return [
    h("header", null, h("div", null, h("h1", null, tr("Organiser")), counts), nav),
    h("p.alert", { role: "alert" }, problem && tr("{problem} Trying again…", { problem })),
    h("main", { tabIndex: -1 }, shown && h("div", { key: shown.key }, shown.page.view())),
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
  organiser.dialogs.closeAll();
  redraw();
}

/** @param {string} why */
function askForKey(why) {
  const field = new TextField(tr("The admin key"), { type: "password" });
  const submit = () => {
    keepKey(field.value);
    isAskingForKey = false;
    void refresh();
  };
  const help = tr(
    "Open the link that the server printed, or paste the text of its admin.key file.",
  );
  const open = h("button.primary", null, tr("Open the console"));
  const view = () => h("div.narrow", null, form(submit, h("p", null, help), field.view(), open));
  organiser?.dialogs.closeAll();
  shown = { key: "key", page: { view } };
  isAskingForKey = true;
  field.problem = why;
  field.focus();
}

async function refresh() {
  if (isAskingForKey || organiser?.acting) return;
  if (!adminKey()) return askForKey("");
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
    const take = await shown?.page.fetch?.();
    if (isStale()) return;
    take?.();
    problem = "";
  } catch (error) {
    const sentence = errorMessage(error);
    if (isStale() || !(error instanceof ApiError)) return;
    problem = error.status === 401 ? "" : sentence;
    if (error.status === 401) askForKey(sentence);
  }
  redraw();
}

addEventListener("hashchange", () => {
  if (location.hash.startsWith("#key=")) isAskingForKey = false;
  takeKeyFromLink();
  if (isAskingForKey) return;
  openPageInAddress();
  void refresh();
});

takeKeyFromLink();
mount(/** @type {HTMLElement} */ (document.getElementById("console")), view);
for (;;) {
  await refresh().catch(reportError);
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}
