// Picks the screen that fits the session, and keeps it and the address up to date.

import { isolated } from "../shared/dom.js";
import { readLink, roomLink, soloLink } from "../shared/links.js";
import { now } from "../shared/net/link.js";
import { LOAD_FAILED } from "../shared/ui/messages.js";
import { announcementBanner } from "./banner.js";
import { connectingScreen, connectionNotice } from "./connection.js";
import { gameScreen } from "./game/screen.js";
import { HistorySteps } from "./history.js";
import { homeScreen } from "./home/home.js";
import { resultsScreen } from "./results/results.js";
import { loungeScreen } from "./room/lounge.js";
import { roomScreen } from "./room/room.js";

/** @typedef {import("./app.js").App} App */
/** @typedef {import("./app.js").Screen} Screen */

/** The last boards stay this long, which also keeps a late hard drop from skipping the results. */
const RESULTS_AFTER_SECONDS = 1.2;
const REFRESH_MS = 250;
const CONTROLS = "button, a, input, select, dialog";

/** Each is fetched when it is first wanted, which keeps the first load small. */
const PAGES = new Map([
  ["solo", async () => (await import("./home/solo.js")).soloScreen],
  ["rooms", async () => (await import("./home/lobby.js")).lobbyScreen],
  ["rankings", async () => (await import("./home/rankings.js")).rankingsScreen],
]);

export class Router {
  #app;
  #main;
  #steps;
  #showConnection;
  #banner;
  /** @type {Screen | null} */
  #screen = null;
  /** @type {unknown} What the screen is a screen of. */
  #subject = null;
  #endedAt = Infinity;
  #animating = false;
  /** @type {Map<string, ((app: App) => Screen) | null>} Null while it is being fetched. */
  #pages = new Map([["", homeScreen]]);
  /** @type {unknown} */
  #lastChat = null;

  /**
   * @param {App} app
   * @param {HTMLElement} main
   */
  constructor(app, main) {
    this.#app = app;
    this.#main = main;
    this.#showConnection = connectionNotice(app);
    this.#banner = announcementBanner(app);
    main.before(this.#banner.element);
    this.#steps = new HistorySteps(
      () => app.back(),
      () => (app.room || app.match ? app.changed() : this.follow(readLink(location))),
    );
    setInterval(() => {
      const isPlaying = this.#subject === app.match && !app.match?.end && !app.dialogs.count;
      if (!isPlaying) this.update();
    }, REFRESH_MS);
    addEventListener("keydown", (event) => {
      const onControl = event.target instanceof Element && event.target.closest(CONTROLS);
      if (event.key === "Enter" && !event.repeat && !onControl) this.#pressEnter();
    });
  }

  /**
   * @param {ReturnType<typeof readLink>} link
   * @param {boolean} [resumes] As in `App.enter`.
   */
  follow({ page, entry }, resumes) {
    const app = this.#app;
    if (!app.name && entry?.type === "join") app.invitation = entry;
    else if (entry) app.enter(entry, resumes);
    app.go(app.name && PAGES.has(page) ? page : "");
  }

  update() {
    const app = this.#app;
    const { room, lost } = app.session;
    // While the connection is down the screen stays, with whatever was typed into it.
    const isKnown = app.isPlaced || app.isTurnedAway;
    if (isKnown || !this.#screen) this.#choose();
    if (isKnown || this.#subject === homeScreen) this.#screen?.update?.();
    if (isKnown) {
      app.dialogs.update();
      this.#showChat();
      if (!app.entering) this.#steps.show(this.#links());
    }
    this.#showConnection();
    this.#banner.update(this.#subject === app.match);
    const title = room && !lost ? `Tetris – ${isolated(room.name)}` : "Tetris";
    if (document.title !== title) document.title = title;
  }

  #choose() {
    const app = this.#app;
    const { match, room } = app;
    if (app.isTurnedAway) {
      this.#show(homeScreen, () => homeScreen(app));
    } else if (match) {
      const isShown = this.#subject === match;
      this.#endedAt = match.end && isShown ? Math.min(this.#endedAt, now()) : Infinity;
      const { end } = match;
      if (end && (!isShown || now() >= this.#endedAt + RESULTS_AFTER_SECONDS)) {
        this.#show(end, () => resultsScreen(app, match, end.result));
      } else {
        if (!isShown && match.seat !== null) app.dialogs.closeAll();
        this.#show(match, () => gameScreen(app, match));
      }
    } else if (room) {
      this.#show(room.name, () =>
        room.tournament === room.name ? loungeScreen(app, room.name) : roomScreen(app),
      );
    } else {
      const make = this.#page(app.page);
      // A page stays while its own request is on the way, but none flashes up before a link's room.
      const isWaiting = !make || (app.entering && make !== this.#subject);
      if (!isWaiting) this.#show(make, () => make(app));
      else if (typeof this.#subject !== "function") this.#show(connectingScreen, connectingScreen);
    }
  }

  /** @param {string} name */
  #page(name) {
    if (!this.#pages.has(name)) {
      this.#pages.set(name, null);
      PAGES.get(name)?.().then(
        (make) => {
          this.#pages.set(name, make);
          this.#app.changed();
        },
        () => {
          this.#pages.delete(name);
          this.#app.toast(LOAD_FAILED);
          this.#app.go("");
        },
      );
    }
    return this.#pages.get(name);
  }

  /**
   * @param {unknown} subject
   * @param {() => Screen} make
   */
  #show(subject, make) {
    if (subject === this.#subject) return;
    this.#screen?.close?.();
    const screen = make();
    this.#screen = screen;
    this.#subject = subject;
    this.#main.replaceChildren(screen.element);
    screen.update?.();
    scrollTo(0, 0);
    const { element } = screen;
    const first = element.querySelector("[autofocus]") ?? element.querySelector("h1") ?? element;
    if (first instanceof HTMLElement) {
      if (!first.autofocus) first.tabIndex = -1;
      first.focus({ preventScroll: true });
    }
    if (!this.#animating) this.#animate();
  }

  /** Frames are asked for only while they are of use, to spare a phone's battery. */
  #animate() {
    this.#animating = Boolean(this.#screen?.frame);
    if (!this.#animating) return;
    requestAnimationFrame(() => {
      this.#animate();
      this.#screen?.frame?.(now());
    });
  }

  #pressEnter() {
    if (this.#app.isPlaced && !this.#app.dialogs.count) this.#screen?.onEnter?.();
  }

  /** Over a match, a new line is shown only to those whom it cannot distract from playing. */
  #showChat() {
    const app = this.#app;
    const { match } = app;
    const line = app.session.chat.at(-1);
    const isIdle = match && (match.end || match.seat === null) && !app.dialogs.count;
    if (line && !line.announcement && line !== this.#lastChat && isIdle) {
      app.toast(`${isolated(line.name)}: ${isolated(line.text)}`);
    }
    this.#lastChat = line;
  }

  #links() {
    const { page, room, match, invitation, dialogs, session } = this.#app;
    const links = [invitation ? roomLink(invitation) : "/"];
    const hash = page && `#${page}`;
    if (page) links.push(`/${hash}`);
    if (room) {
      // A set's room soon closes, so its address is the tournament's.
      const watch = session.member?.watching && !(room.tournament && this.#app.tournament);
      links.push(roomLink({ room: room.tournament ?? room.name, rules: room.rules, watch }) + hash);
    } else if (match) links.push(soloLink(match.setup) + hash);
    for (let n = 0; n < dialogs.count; n++) links.push(links[links.length - 1]);
    return links;
  }
}
