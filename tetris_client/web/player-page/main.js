// Starts `/player/NAME`. These files have another folder, since a player may be called "main.js".

import { fetchCatalog } from "../shared/catalog.js";
import { abortAfter } from "../shared/deadline.js";
import { button, h, isolated, mount, redraw } from "../shared/dom.js";
import { playerPage } from "../shared/generated/player-page.js";
import { playerLink } from "../shared/links.js";
import { seatOfTab } from "../shared/net/identity.js";
import { Settings } from "../shared/settings.js";
import { local, tab } from "../shared/storage.js";
import { LANGUAGE, tr } from "../shared/translation.js";
import { GO_TO_GAME, NO_SUCH_PAGE, TITLE_WITH_NAME } from "./generated/words.js";
import { PageView } from "./page-view.js";

const TIMEOUT_MS = 30_000;

const settings = new Settings(local);
/** @type {PageView | null} */
let shown = null;
let problem = "";

/** The name goes to the server as it is in the address, so only the server ever decodes it. */
async function fetchPage() {
  const player = (seatOfTab(tab) ?? Object(local.read("tetris.player"))).player ?? "";
  const query = new URLSearchParams({ player, lang: LANGUAGE });
  const response = await fetch(`/device/player/${location.pathname.split("/")[2] ?? ""}?${query}`, {
    method: "POST",
    signal: abortAfter(TIMEOUT_MS),
  });
  return response.ok ? playerPage(await response.json()) : response.text();
}

async function load() {
  try {
    const [catalog, page] = await Promise.all([fetchCatalog(), fetchPage()]);
    [shown, problem] = [null, typeof page === "string" ? page : ""];
    if (typeof page !== "string") {
      shown = new PageView(page, catalog, settings.palette);
      if (page.own || page.history.length)
        document.title = TITLE_WITH_NAME({ name: isolated(page.name) });
      // Others can open only the name that is shown, so that is the link to share.
      if (page.own) history.replaceState(null, "", playerLink(page.name) + location.search);
    }
  } catch {
    problem = tr("The server is not answering.");
  }
  redraw();
}

/** Going back returns to the very screen that led here, with its seat. */
function wayBack() {
  const cameFromHere = document.referrer.startsWith(`${location.origin}/`) && history.length > 1;
  if (cameFromHere) return button(tr("Back"), () => history.back(), "small");
  return h("a.button.small", { href: "/" }, GO_TO_GAME);
}

/** @param {import("../shared/dom.js").Child[]} children */
function notice(...children) {
  return h("div.page.narrow.notice", null, children, wayBack());
}

function view() {
  if (problem) {
    const again = button(tr("Try again"), load, "primary");
    return notice(h("h1", null, tr("Tetris")), h("p", { role: "alert" }, problem), again);
  }
  if (!shown) return h("div.page.narrow.notice.late", null, h("h1", null, tr("Loading…")));
  const { name, own, history } = shown.page;
  if (own || history.length) return h("div.page.wide", null, shown.view("h1", wayBack()));
  // Such a name is only what the link holds, and anyone can make a link.
  const why = name ? NO_SUCH_PAGE : tr("Play a game first, and then this is your page.");
  return notice(h("h1", null, tr("Tetris")), h("p", null, why));
}

mount(/** @type {HTMLElement} */ (document.querySelector("main")), view);
void load();
// A page that the Back button brings out of the cache would lack the game that was just played.
addEventListener("pageshow", ({ persisted }) => persisted && load());
