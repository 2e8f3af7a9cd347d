// Picks the screen that fits the session, and keeps it and the address up to date.

import { isParty } from "../shared/catalog.js";
import { isolated, mount, patch, redraw, redrawIn } from "../shared/dom.js";
import { keyName } from "../shared/key-names.js";
import { actionOf } from "../shared/keymaps.js";
import { botLink, linkTo, practiceLink, roomLink, soloLink } from "../shared/links.js";
import { now } from "../shared/net/link.js";
import { MOVES } from "../shared/net/protocol.js";
import { tr } from "../shared/translation.js";
import { LOAD_FAILED, toast } from "../shared/ui/messages.js";
import { mountBanner } from "./banner.js";
import {
  connectingScreen,
  emptyScreen,
  mountConnectionNotice,
  unreachableScreen,
} from "./connection.js";
import { gameScreen } from "./game/screen.js";
import { usualStage } from "./game/stage.js";
import { TITLE_WITH_NAME } from "./generated/words.js";
import { HistorySteps } from "./history.js";
import { homeScreen } from "./home/home.js";
import {
  BOT_DUEL,
  BOTS_CSS,
  DAILY,
  DAILY_CSS,
  isAnyMissing,
  LOUNGE,
  PARTY,
  PRACTICE,
  PRACTICE_CSS,
  RESULTS,
  ROOM,
  styled,
  WAITING,
} from "./on-demand.js";
import { followLink, takeLink } from "./player/arrival.js";

/** @typedef {import("./app.js").App} App */
/** @typedef {import("./app.js").Screen} Screen */

/** The last boards stay this long, which also keeps a late hard drop from skipping the results. */
const RESULTS_AFTER_SECONDS = 1.2;
const CONTROLS = "button, a, input, select, dialog"; // untranslated: a selector

/** Each is fetched when it is first wanted, which keeps the first load small. */
const PAGES = new Map([
  ["solo", async () => (await import("./home/solo.js")).soloScreen],
  [
    "practice",
    async () => (await styled(import("./practice/choice.js"), PRACTICE_CSS)).choiceScreen,
  ],
  ["daily", async () => (await styled(import("./daily/page.js"), DAILY_CSS)).dailyScreen],
  ["bots", async () => (await styled(import("./bots/ladder.js"), BOTS_CSS)).ladderScreen],
  ["rooms", async () => (await import("./home/lobby.js")).lobbyScreen],
  ["rankings", async () => (await import("./home/rankings.js")).rankingsScreen],
]);
/** This page has no address. */
const CLAIM = "claim";
const fetchClaim = async () =>
  (await styled(import("./player/claim.js"), "/play/player/dialogs.css")).claimScreen;

export class Router {
  #app;
  #main;
  #steps;
  /** @type {Screen | null} */
  #screen = null;
  /** @type {import("../shared/dom.js").Child} */
  #shown = null;
  /** @type {unknown} What the screen is a screen of. */
  #subject = null;
  /** @type {unknown} The session that the screen was made for. */
  #session = null;
  #endedAt = Infinity;
  /** The id of the match whose results were shown last. */
  #resultsOf = "";
  #animating = false;
  /** @type {Map<string, ((app: App) => Screen) | null>} Null while a page is being fetched. */
  #pages = new Map([["", homeScreen]]);
  #lastChat = "";
  #wasInterrupted = false;

  /**
   * @param {App} app
   * @param {HTMLElement} main
   */
  constructor(app, main) {
    this.#app = app;
    this.#main = main;
    this.#steps = new HistorySteps(
      () => app.back(),
      () => {
        const link = takeLink();
        if (link.code || !(app.room || app.match || app.session.practice))
          this.#follow(link, "later");
      },
    );
    addEventListener("keydown", (event) => {
      const onControl = event.target instanceof Element && event.target.closest(CONTROLS);
      if (event.key === "Enter" && !event.repeat && !onControl) this.#pressEnter();
      else if (this.#isNewGameKey(event)) this.#pressEnter();
    });
  }

  /**
   * Show the page, starting from the address that it was opened at.
   * @param {ReturnType<typeof takeLink>} link
   * @param {boolean} isReload
   */
  start(link, isReload) {
    this.#follow(link, isReload ? "reloaded" : "opened");
    mount(this.#main, () => this.#view());
    mountBanner(this.#app, () => this.#subject === this.#app.match);
    mountConnectionNotice(this.#app);
  }

  /** @type {(link: ReturnType<typeof takeLink>, when: Parameters<typeof followLink>[2]) => void} */
  #follow(link, when) {
    followLink(this.#app, { ...link, page: PAGES.has(link.page) ? link.page : "" }, when);
  }

  #view() {
    const app = this.#app;
    const { room, lost } = app.session;
    // While the connection is down the screen stays, with whatever was typed into it.
    const isKnown =
      app.isPlaced || app.identification.isTurnedAway || !(app.name || app.session.welcome);
    // A tab that its player has left hears of no nickname and of nobody forgotten, so it shows none.
    const isLeft = MOVES.includes(app.session.lostCode ?? "") && !app.identification.trial;
    if (isLeft) this.#show(emptyScreen, emptyScreen);
    else if (isKnown || !this.#screen) this.#choose();
    if (!app.session.interrupted) this.#fetchAhead();
    if (isKnown || this.#subject === homeScreen) this.#describeScreen();
    if (isKnown) {
      this.#showChat();
      if (!app.entering) this.#steps.show(this.#links());
    }
    this.#recoverFromOutage();
    const title = room && !lost ? TITLE_WITH_NAME({ name: isolated(room.name) }) : tr("Tetris");
    if (document.title !== title) document.title = title;
    return this.#shown;
  }

  /** A room's screen comes while the player types a name or connects, so nobody waits for it. */
  #fetchAhead() {
    const { catalog, entering, session } = this.#app;
    if (entering?.type === "practise") PRACTICE.get();
    if (entering?.type === "solo" && entering.daily) DAILY.get();
    if (entering?.type === "play_bot") BOT_DUEL.get();
    if (this.#subject !== homeScreen && entering?.type !== "join" && !session.room) return;
    ROOM.get();
    if (session.room) WAITING.get();
    const rooms = session.room ? [session.room] : session.lobby.rooms;
    if (rooms.some(({ mode }) => isParty(catalog, mode))) PARTY.get();
    if (session.tournament || session.lobby.rooms.some((room) => room.tournament)) LOUNGE.get();
  }

  /**
   * Chromium remembers a module that an outage cut short, so only a reload fetches it again. That
   * waits until it would lose nothing, and until the address leads to no game that is over.
   */
  #recoverFromOutage() {
    const { session, isPlaced, match, dialogs } = this.#app;
    this.#wasInterrupted ||= Boolean(session.interrupted);
    const isInUse = (match || dialogs.count) && this.#subject !== unreachableScreen;
    const isAtRest = isPlaced && !isInUse && !this.#steps.isRewinding;
    if (this.#wasInterrupted && isAtRest && isAnyMissing()) {
      this.#wasInterrupted = false;
      location.reload();
    }
  }

  #describeScreen() {
    this.#screen?.update?.();
    this.#shown = this.#screen?.view() ?? this.#shown;
  }

  #choose() {
    const app = this.#app;
    const { match, room } = app;
    const step = app.identification.step.name;
    if (step === "owned" || step === "waiting") {
      const make = this.#page(CLAIM);
      if (make) this.#show(make, () => make(app));
      else if (!this.#screen) this.#show(connectingScreen, connectingScreen);
    } else if (step === "looking") {
      this.#show(connectingScreen, connectingScreen);
    } else if (app.session.practice) {
      const make = PRACTICE.get()?.practiceScreen;
      if (make) this.#show(practiceLink(app.session.practice.asked), () => make(app));
      else this.#standInFor(PRACTICE);
    } else if (match) {
      this.#chooseForMatch(match);
    } else if (room) {
      const isLounge = room.tournament === room.name;
      const make = isLounge ? LOUNGE.get()?.loungeScreen : ROOM.get()?.roomScreen;
      if (make) this.#show(room.name, () => make(app));
      else this.#standInFor(isLounge ? LOUNGE : ROOM);
    } else {
      const make = this.#page(app.page);
      // A page stays while its own request is on the way, but none flashes up before a link's room.
      const isWaiting = !make || (app.entering && make !== this.#subject);
      if (!isWaiting) this.#show(make, () => make(app));
      else if (typeof this.#subject !== "function") this.#show(connectingScreen, connectingScreen);
    }
  }

  /** @param {import("../shared/net/client-match.js").ClientMatch} match */
  #chooseForMatch(match) {
    const app = this.#app;
    // After each welcome the match is told again from its start, and its end is about to follow.
    if (!match.end && match.id === this.#resultsOf) return;
    const { in_room, bot_level, daily } = match.start;
    const alone = daily ? DAILY : bot_level && BOT_DUEL;
    const part = match.ruleData.mode.party ? PARTY : in_room ? WAITING : alone;
    const screens = part ? part.get() : { stage: usualStage, resultsScreen: null };
    if (!screens) {
      if (part) this.#standInFor(part);
      return;
    }
    const isShown = this.#subject === match;
    this.#endedAt = match.end && isShown ? Math.min(this.#endedAt, now()) : Infinity;
    const { end } = match;
    const wait = this.#endedAt + RESULTS_AFTER_SECONDS - now();
    const usualResults = end && RESULTS.get()?.resultsScreen;
    if (end && (!isShown || wait <= 0)) {
      const make = screens.resultsScreen ?? usualResults;
      if (make) {
        this.#resultsOf = match.id;
        this.#show(end, () => make(app, match, end.result));
      } else if (!isShown || RESULTS.hasFailed) this.#standInFor(RESULTS);
    } else {
      if (end) redrawIn(wait);
      if (!isShown && match.seat !== null) app.dialogs.closeAll();
      this.#show(match, () => gameScreen(app, match, screens.stage));
    }
  }

  /** @param {{hasFailed: boolean}} part One that has not come. */
  #standInFor({ hasFailed }) {
    const standIn = hasFailed ? unreachableScreen : connectingScreen;
    this.#show(standIn, standIn);
  }

  /** @param {string} name */
  #page(name) {
    if (!this.#pages.has(name)) {
      this.#pages.set(name, null);
      (PAGES.get(name) ?? fetchClaim)().then(
        (make) => {
          this.#pages.set(name, make);
          redraw();
        },
        () => {
          this.#pages.delete(name);
          toast(LOAD_FAILED);
          if (name === CLAIM) this.#app.identification.visit();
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
    const { session } = this.#app;
    // A page outlasts a connection, with whatever was typed into it. A room's screen listens to one.
    const isCurrent = typeof subject === "function" || session === this.#session;
    if (subject === this.#subject && isCurrent) return;
    this.#session = session;
    this.#screen?.close?.();
    this.#screen = make();
    this.#subject = subject;
    this.#describeScreen();
    const main = this.#main;
    // Emptied first, so that the new screen takes over no element of the old one.
    patch(main);
    patch(main, this.#shown);
    scrollTo(0, 0);
    const first = main.querySelector("[autofocus]") ?? main.querySelector("h1");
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

  /**
   * Whether this is the key for a new game, on the results. A game's screen reads its own keys.
   * @param {KeyboardEvent} event
   */
  #isNewGameKey(event) {
    const { match, settings } = this.#app;
    if (!match?.end || this.#subject !== match.end || event.repeat) return false;
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    const keymap = settings.keymap(match.ruleData.rules.style);
    return !isShortcut && actionOf(keymap, keyName(event) ?? "") === "new_game";
  }

  #pressEnter() {
    if (this.#app.isPlaced && !this.#app.dialogs.count) this.#screen?.onEnter?.();
  }

  /** Over a match, a new line is shown only to those whom it cannot distract from playing. */
  #showChat() {
    const app = this.#app;
    const { match } = app;
    const line = app.session.chat.at(-1);
    // A line whose speaker has been renamed is not a new one.
    const key = `${app.session.chat.length} ${line?.text}`;
    const isIdle = match && (match.end || match.seat === null) && !app.dialogs.count;
    if (line && !line.announcement && key !== this.#lastChat && isIdle) {
      toast(tr("{name}: {text}", { name: isolated(line.name), text: isolated(line.text) }));
    }
    this.#lastChat = key;
  }

  #links() {
    const { page, room, match, joining, dialogs, session } = this.#app;
    const links = [joining.invitation?.type === "join" ? roomLink(joining.invitation) : "/"];
    const hash = page && `#${page}`;
    if (page) links.push(`/${hash}`);
    if (room) {
      const watch = session.member?.watching && !(room.tournament && this.#app.tournament);
      links.push(linkTo(room, watch) + hash);
      if (match?.start.in_room || session.practice) links.push(links[links.length - 1]);
    } else if (session.practice) links.push(practiceLink(session.practice.asked) + hash);
    else if (session.search || session.rival) links.push(links[links.length - 1]);
    // A reload must not begin another try.
    else if (match?.start.daily) links.push("/#daily");
    else if (match?.start.bot_level)
      links.push(botLink(match.start.bot_level, match.setup.rules) + hash);
    else if (match) links.push(soloLink(match.setup) + hash);
    for (let n = 0; n < dialogs.count; n++) links.push(links[links.length - 1]);
    return links;
  }
}
