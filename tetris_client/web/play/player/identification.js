/**
 * Who is at the page, and the connection that says so to the server. Each try is a new connection.
 *
 *     looking ──nobody, or several──> visiting <──another name, or a turn ends── any
 *        │                               │ a name or a code
 *        │ the device's only player      ├──someone else's──> owned ──ask──┐
 *        v                               ├──a closed door──> waiting <─────┘
 *      known <────────welcome────────────┴── or from owned or waiting
 *
 * One who types a name on the class list has most likely lost their card, so the page asks for them.
 */

import { deviceName } from "../../shared/device-name.js";
import { redraw } from "../../shared/dom.js";
import { Link } from "../../shared/net/link.js";
import { TEMPORARY } from "../../shared/net/protocol.js";
import { isCode } from "./codes.js";

/** @typedef {import("../../shared/net/protocol.js").Who} Who */
/** @typedef {import("../../shared/net/protocol.js").News} News */
/** @typedef {import("../../shared/generated/events.js").Welcome} Welcome */
/**
 * `problem` is what was wrong with the last name or code, and `tried` is that name.
 * @typedef {{name: "looking" | "known"}
 *   | {name: "visiting", problem: string, tried: string}
 *   | {name: "owned", who: Who, why: string, problem: string}
 *   | {name: "waiting", who: Who, why: string, number: string}} Step
 */
/**
 * @typedef {object} Listener
 * @property {(news: News | null) => void} onNews Of the connection in use.
 * @property {(welcome: Welcome, before: Who, again: boolean) => void} onWelcome
 * @property {() => void} onNobody The page has turned out to have no player.
 */

const RETRY_MS = 3000;
const WAITS = ["door_closed", "asking_organiser"];
const WRONG_NAMES = ["bad_name", "too_many_guesses"];
/** @type {Who} */
const VISITOR = { name: "", role: "visitor" };

export class Identification {
  /** @type {Step} */
  step = { name: "looking" };
  /** @type {readonly import("../../shared/generated/events.js").DevicePlayer[]} The device's. */
  players = [];
  /** @type {Welcome["name_policy"]} */
  policy = "any";
  link;
  /** @type {Link | null} A second connection, which is trying a code. */
  trial = null;
  #memory;
  #listener;

  /**
   * @param {Who} who With no name, the server is asked who plays on this device.
   * @param {import("./memory.js").Memory} memory
   * @param {Listener} listener
   */
  constructor(who, memory, listener) {
    this.#memory = memory;
    this.#listener = listener;
    if (who.name && !who.typed && !isCode(who.name)) this.step = { name: "known" };
    this.link = this.#use(connect(who.name ? who : { ...who, ...VISITOR }));
  }

  /** Empty until there is a player. It is never a code. */
  get name() {
    return this.step.name === "known" ? this.link.who.name : "";
  }

  /** Whether there is no connection for a reason that the screen itself explains. */
  get isTurnedAway() {
    const { lost, lostCode } = this.link.session;
    if (this.step.name === "visiting") return lostCode === "door_closed";
    const isExpected = !lost || ["name_owned", ...WRONG_NAMES].includes(lostCode ?? "");
    return this.step.name === "waiting" || (this.step.name === "owned" && isExpected);
  }

  /** @param {string} text A name or a code that has just been typed. */
  give(text) {
    const { step } = this;
    if (step.name === "waiting") this.#enter({ ...step, name: "owned", problem: "" });
    else if ("problem" in step) this.step = { ...step, problem: "" };
    else this.#enter({ name: "looking" });
    this.#greet({ name: text, typed: true, if_owned: "refuse" });
  }

  /** @type {(player: {id: string, name: string}, returning?: boolean) => void} */
  choose({ id, name }, returning = false) {
    this.#enter({ name: "known" });
    this.#greet({ name, player: id, if_owned: "refuse", returning });
  }

  askOrganiser() {
    if (this.step.name === "owned") this.#greet({ ...this.step.who, if_owned: "ask" });
  }

  /** Take the player back from another tab or device. */
  playHere() {
    this.#greet({ ...this.link.who, returning: false });
  }

  /** Leave, and be nobody until someone says who they are. */
  endTurn(problem = "") {
    this.#memory.forget(this.link.who);
    this.visit(problem);
  }

  visit(problem = "", tried = "") {
    this.#enter({ name: "visiting", problem, tried });
    this.#greet(VISITOR);
    this.#listener.onNobody();
  }

  /**
   * Learn whose a code is, while the present player keeps their seat. Then call `endTrial`.
   * @param {string} code
   * @returns {Promise<Link["session"]>} It has a welcome, or else it is lost.
   */
  tryCode(code) {
    this.endTrial(false);
    this.trial = connect({ name: code, typed: true });
    const { session } = this.trial;
    return new Promise((resolve) => {
      session.subscribe(() => (session.welcome || session.lost) && resolve(session));
    });
  }

  /** @param {boolean} switches Whether the code's player takes the present one's place. */
  endTrial(switches) {
    const { trial, link } = this;
    if (!trial) return;
    const { welcome } = trial.session;
    this.trial = null;
    (switches && welcome ? link : trial).close();
    if (switches && welcome) {
      this.link = this.#use(trial, welcome);
      this.#onWelcome(welcome, trial.firstWho, false);
      this.#listener.onNews(null);
    }
    this.link.rememberSeat();
    redraw();
  }

  /** @param {Step} step */
  #enter(step) {
    this.step = step;
    this.#memory.noteWaiting(step.name === "waiting" ? step.who : null);
  }

  /** @param {Who} who */
  #greet(who) {
    this.endTrial(false);
    this.link.close();
    this.link = this.#use(connect(who));
    redraw();
  }

  /** @type {(link: Link, welcomed?: Welcome) => Link} */
  #use(link, welcomed) {
    let [before, again] = [link.who, Boolean(welcomed)];
    link.session.subscribe((news) => {
      if (link !== this.link) return;
      if (news?.type === "welcome") {
        this.#onWelcome(news, before, again);
        [before, again] = [link.who, true];
      } else if (news?.type === "disconnected") this.#onDisconnected(news, link);
      if (link === this.link) this.#listener.onNews(news);
    });
    return link;
  }

  /** @type {Listener["onWelcome"]} */
  #onWelcome(welcome, before, again) {
    const { players } = welcome;
    [this.players, this.policy] = [players, welcome.name_policy];
    if (before.role !== "visitor") {
      this.#enter({ name: "known" });
      // A tab that only reconnects does not change whom the next tab starts as.
      if (!(again || before.returning) || this.#memory.isLast(before)) {
        this.#memory.remember(welcome);
      }
    } else if (this.step.name === "looking") {
      if (players.length === 1 && this.#memory.isBlank && !welcome.resumed) {
        this.choose(players[0], before.returning);
        return;
      }
      this.#findNobody();
    }
    this.#listener.onWelcome(welcome, before, again);
  }

  #findNobody() {
    this.#enter({ name: "visiting", problem: "", tried: "" });
    this.#listener.onNobody();
  }

  /** @type {(news: import("../../shared/net/protocol.js").Disconnected, link: Link) => void} */
  #onDisconnected({ code, reason, message: why, number = "" }, link) {
    const [{ step }, { who }] = [this, link];
    if (who.role === "visitor") {
      if (step.name === "looking" && code === "door_closed") this.#findNobody();
    } else if (code === "no_player") this.endTurn(why);
    else if (reason === "name_listed" && who.typed) this.#greet({ ...who, if_owned: "ask" });
    else if (code === "name_owned") this.#enter({ name: "owned", who, why, problem: "" });
    else if (WRONG_NAMES.includes(code ?? "")) {
      if (step.name === "owned" && isCode(who.name)) this.step = { ...step, problem: why };
      else this.visit(why, who.player || isCode(who.name) ? "" : who.name);
    } else if (WAITS.includes(code ?? "")) {
      this.#enter({ name: "waiting", who, why, number });
      setTimeout(() => link === this.link && link.retry(), RETRY_MS);
    } else if (step.name === "waiting") {
      // The Wi-Fi may drop or the server restart while a class waits, and the request outlasts that.
      if (TEMPORARY.includes(code)) setTimeout(() => link === this.link && link.retry(), RETRY_MS);
      else this.#enter({ name: "known" });
    }
  }
}

/** @param {Who} who */
function connect(who) {
  return new Link({ ...who, device: deviceName() });
}
