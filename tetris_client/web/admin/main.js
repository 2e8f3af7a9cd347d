// The organiser's console: the key, the tabs, and keeping the view that is open up to date.

import { fetchCatalog } from "../shared/catalog.js";
import { form, textField } from "../shared/old/controls.js";
import { fill, h, setText } from "../shared/old/dom.js";
import { counted, dotted } from "../shared/words.js";
import { ApiError, adminKey, call, errorMessage, keepKey, takeKeyFromLink } from "./api.js";
import { eveningView } from "./evening.js";
import { Organiser } from "./organiser.js";
import { playersView } from "./players.js";
import { resultsView } from "./results.js";
import { roomView } from "./room.js";
import { roomsView } from "./rooms.js";
import { tournamentView } from "./tournament.js";
import { tournamentsView } from "./tournaments.js";

/** @typedef {import("./organiser.js").View} View */

const POLL_MS = 1000;

/** @type {Record<string, [string, (organiser: Organiser, name: string) => View]>} */
const TABS = {
  evening: ["Evening", eveningView],
  players: ["Players", playersView],
  rooms: ["Rooms", (it, name) => (name ? roomView(it, name) : roomsView(it))],
  tournaments: [
    "Tournaments",
    (it, name) => (name ? tournamentView(it, name) : tournamentsView(it)),
  ],
  results: ["Results", resultsView],
};

const root = /** @type {HTMLElement} */ (document.getElementById("console"));
const counts = h("p.muted");
const problem = h("p.alert", { role: "alert" });
const main = h("main", { tabIndex: -1 });
const tabs = Object.entries(TABS).map(([id, [label]]) =>
  h("a.button.small", { href: `#${id}` }, label),
);
const nav = h("nav", { "aria-label": "Console", hidden: true }, ...tabs);

/** @type {Organiser | null} */
let organiser = null;
/** @type {Map<string, View>} By tab. A view is kept, so that what was typed in it is too. */
const views = new Map();
/** @type {View | null} */
let view = null;
let isAskingForKey = false;
let requests = 0;

function showView() {
  if (!organiser) return;
  const [, wanted = "", query = ""] = /^#(\w+)(?:\?(.*))?/.exec(location.hash) ?? [];
  const id = Object.hasOwn(TABS, wanted) ? wanted : "evening";
  const name = new URLSearchParams(query).get("name") ?? "";
  view = views.get(`${id}/${name}`) ?? TABS[id][1](organiser, name);
  views.set(`${id}/${name}`, view);
  for (const tab of tabs)
    tab.setAttribute("aria-current", tab.hash === `#${id}` ? "page" : "false");
  organiser.dialogs.closeAll();
  nav.hidden = false;
  fill(main, view.element);
  view.update();
}

/** @param {string} why */
function askForKey(why) {
  const field = textField("The admin key", { type: "password" });
  const submit = () => {
    keepKey(field.input.value);
    isAskingForKey = false;
    void refresh();
  };
  const help = "Open the link that the server printed, or paste the text of its admin.key file.";
  const open = h("button.primary", null, "Open the console");
  fill(main, h("div.narrow", null, form(submit, h("p", null, help), field.element, open)));
  field.showProblem(why);
  field.input.focus();
  organiser?.dialogs.closeAll();
  isAskingForKey = nav.hidden = true;
  view = null;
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
    showCounts(overview);
    if (!view) showView();
    const take = await view?.fetch?.();
    if (isStale()) return;
    take?.();
    setText(problem, "");
    view?.update();
    organiser.dialogs.update();
  } catch (error) {
    const sentence = errorMessage(error);
    if (isStale() || !(error instanceof ApiError)) return;
    setText(problem, error.status === 401 ? "" : `${sentence} Trying again…`);
    if (error.status === 401) askForKey(sentence);
    view?.update();
  }
}

/** @param {import("./answers.js").Overview} overview */
function showCounts({ players, rooms, door_closed, waiting }) {
  const door = waiting.length ? `${waiting.length} at the door` : door_closed && "door closed";
  setText(counts, dotted(counted(players.length, "player"), counted(rooms.length, "room"), door));
  counts.classList.toggle("warning", waiting.length > 0);
}

addEventListener("hashchange", () => {
  if (location.hash.startsWith("#key=")) isAskingForKey = false;
  takeKeyFromLink();
  if (isAskingForKey) return;
  const wasInView = main.contains(document.activeElement);
  showView();
  if (wasInView) main.focus();
  void refresh();
});

takeKeyFromLink();
fill(
  root,
  h("header", null, h("div", null, h("h1", null, "Organiser"), counts), nav),
  problem,
  main,
);
for (;;) {
  await refresh().catch(reportError);
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}
