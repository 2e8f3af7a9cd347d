/**
 * The client's end of the protocol: the greeting, pings, timeouts and reconnecting. No I/O.
 *
 * A driver owns the socket and the clock. It reports what the socket does with the `on` methods,
 * and calls `tick` when that last asked it to. In return it is told to connect, send and close.
 *
 *     connecting ──opened──> greeting ──welcome──> online
 *         ^   │                 │                    │
 *         │   └─────────────────┴──────failure───────┘
 *         │                     │
 *         └──── waiting <──yes── try again? ──no──> closed
 *
 * A client tries again only if it has been welcomed before, and if the failure may pass.
 */

import { Invalid } from "../engine/schema.js";
import {
  CONNECT_SECONDS,
  FIRST_PINGS,
  FIRST_PINGS_EVERY,
  HELLO_SECONDS,
  LINK_FAULTS,
  PING_EVERY,
  PONG_WAIT,
  RESUME_SECONDS,
  RETRY_EVERY,
  STALL_SECONDS,
  TIMEOUT_SECONDS,
  VERSION,
} from "../generated/constants.js";
import { SERVER_STOPPED } from "../generated/words.js";
import { say, tr } from "../translation.js";
import { decodeEvent, encodeRequest } from "./messages.js";

/**
 * @typedef {object} Who Most of these are fields of `hello` and `identify`.
 * @property {string} name A name or a code, or nothing for a visitor.
 * @property {import("./messages.js").Role} [role]
 * @property {string} [player]
 * @property {boolean} [typed]
 * @property {"number" | "refuse" | "ask"} [if_owned]
 * @property {string} [device]
 * @property {boolean} [returning] Whether the page was loaded again, perhaps by the browser itself.
 */
/**
 * `number` is for one who waits for the organiser to show them. `reason` is the phrase's code.
 * @typedef {{type: "disconnected", message: string, code: string | null, number?: string,
 *   reason?: string}} Disconnected
 */
/** @typedef {{type: "interrupted", message: string}} Interrupted A welcome says that it is back. */
/** @typedef {import("../generated/events.js").ServerEvent | Interrupted | Disconnected} News */
/**
 * @typedef {object} Transport The driver's socket. It calls no `on` method before it returns.
 * @property {() => void} connect
 * @property {(json: string) => void} send
 * @property {() => void} close After this it reports nothing more of that socket.
 */

/** The codes of the failures that may pass. */
export const TEMPORARY = [null, "server_full", "too_many_guesses", "shutdown", ...LINK_FAULTS];

/** The codes that say that the player has gone to another tab or device. */
export const MOVES = ["moved", "replaced"];

export const UNREACHABLE = tr(
  "Cannot reach the server: check that it is running, and that you are online.",
);
const LOST = tr(
  "Lost the server: check that it is running, and that you are still on its network.",
);
const UNREADABLE = tr("Cannot follow what the server says: reload the page.");

export class ClientProtocol {
  /** @type {"connecting" | "greeting" | "online" | "waiting" | "closed"} */
  state = "closed";
  /** @type {Who} After a welcome it is the player who was welcomed, and so never a spent code. */
  who;
  #identity;
  #transport;
  #deliver;
  #wasWelcomed = false;
  /** When the present state has lasted too long. */
  #deadline = Infinity;
  #wasExtended = false;
  #giveUpAt = Infinity;
  /**
   * What to report on giving up.
   * @type {Disconnected | null}
   */
  #failure = null;
  #tickedAt = Infinity;
  #pings = 0;
  #pongDue = -Infinity;
  #challenged = false;

  /**
   * @param {Who} who
   * @param {import("./identity.js").Identity | null} identity Without one, it owns no name or seat.
   * @param {Transport} transport
   * @param {(news: News, now: number) => void} deliver
   */
  constructor(who, identity, transport, deliver) {
    this.who = who;
    this.#identity = identity;
    this.#transport = transport;
    this.#deliver = deliver;
  }

  // What the program does

  /** @param {number} now */
  connect(now) {
    this.#enter("connecting", now + CONNECT_SECONDS);
    this.#pings = 0;
    this.#challenged = false;
    this.#transport.connect();
  }

  /**
   * Make one more attempt, after giving up.
   * @param {number} now
   */
  retry(now) {
    this.#transport.close();
    this.#giveUpAt = now;
    this.#failure = null;
    this.connect(now);
    this.#deliver({ type: "interrupted", message: tr("Connecting to the server again.") }, now);
  }

  /**
   * A request is dropped unless the client is online, since it would be stale by then.
   * @param {import("../generated/requests.js").Request} request
   */
  send(request) {
    if (this.state === "online") this.#write(request);
  }

  /** Leave for good, so that the server keeps no seat. */
  close() {
    this.send({ type: "leave" });
    this.#identity?.forgetSeat();
    this.#failure = null;
    this.#enter("closed", Infinity);
    this.#transport.close();
  }

  // What the driver reports

  /**
   * Do what is due. Returns the seconds until the next call.
   * @param {number} now
   */
  tick(now) {
    this.#noticeStall(now);
    if (now >= this.#deadline) {
      if (this.state === "waiting") this.connect(now);
      else this.onClose(now);
    } else if (this.state === "online" && now >= this.#pongDue) {
      this.#ping(now);
    }
    return this.state === "online" && this.#pings >= FIRST_PINGS ? PING_EVERY : FIRST_PINGS_EVERY;
  }

  /**
   * The page is in view again, or the network is back, so a server that was out of reach may not be.
   * @param {number} now
   */
  onWake(now) {
    const code = this.#failure?.code;
    if (this.state === "closed" && (code === null || code === "shutdown")) this.retry(now);
  }

  /** @param {number} now */
  onOpen(now) {
    this.#enter("greeting", now + HELLO_SECONDS);
    const identify = this.#identity !== null;
    const understands = ["rule_data", "would_lose"];
    const { name, role, typed, if_owned, device } = this.who;
    const who = { name: name || role, role, typed, if_owned, device };
    this.#write({ type: "hello", version: VERSION, ...who, identify, understands });
    this.#ping(now);
  }

  /**
   * @param {string} json
   * @param {number} now
   */
  onMessage(json, now) {
    if (this.state !== "greeting" && this.state !== "online") return;
    if (this.state === "online") this.#enter("online", now + TIMEOUT_SECONDS);
    let event = null;
    try {
      event = decodeEvent(json);
    } catch (error) {
      if (!(error instanceof Invalid || error instanceof SyntaxError)) throw error;
      this.fail(UNREADABLE, "bad_message", now);
    }
    if (event) this.#onEvent(event, now);
  }

  /**
   * The socket has ended, or could not be opened. A browser does not say why.
   * @param {number} now
   */
  onClose(now) {
    this.fail(this.state === "online" ? LOST : UNREACHABLE, null, now);
  }

  /**
   * The socket is of no more use.
   * @param {string} message
   * @param {string | null} code
   * @param {number} now
   * @param {{number?: string, reason?: string}} [details]
   */
  fail(message, code, now, details) {
    if (this.state === "waiting" || this.state === "closed") return;
    this.#noticeStall(now);
    const wasOnline = this.state === "online";
    this.#transport.close();
    if (wasOnline) this.#giveUpAt = now + RESUME_SECONDS;
    // Otherwise the first loss says more than a failed retry.
    if (wasOnline || code || !this.#failure)
      this.#failure = { type: "disconnected", message, code, ...details };
    // Taking the seat back, even after a reload, would start a fight over it.
    if (MOVES.includes(code ?? "")) this.#identity?.noteMove(this.who, message);
    if (this.#wasWelcomed && TEMPORARY.includes(code) && now < this.#giveUpAt) {
      this.#enter("waiting", now + RETRY_EVERY);
      if (wasOnline) this.#deliver({ type: "interrupted", message }, now);
    } else {
      this.#enter("closed", Infinity);
      this.#deliver(this.#failure, now);
    }
  }

  /**
   * @param {ClientProtocol["state"]} state
   * @param {number} deadline
   */
  #enter(state, deadline) {
    this.state = state;
    this.#deadline = deadline;
    this.#wasExtended = false;
  }

  /**
   * A page that was frozen has tried nothing meanwhile, and answers may be waiting unread.
   * @param {number} now
   */
  #noticeStall(now) {
    const gap = now - this.#tickedAt;
    this.#tickedAt = now;
    if (gap <= PING_EVERY + STALL_SECONDS) return;
    this.#giveUpAt += gap;
    // Only once, or a tab whose every timer is late would never time out.
    if (this.state !== "waiting" && !this.#wasExtended && this.#deadline < now + STALL_SECONDS) {
      this.#deadline = now + STALL_SECONDS;
      this.#wasExtended = true;
    }
  }

  /** @param {import("../generated/requests.js").Request} request */
  #write(request) {
    this.#transport.send(encodeRequest(request));
  }

  /** @param {number} now */
  #ping(now) {
    this.#pings += 1;
    this.#pongDue = now + PONG_WAIT;
    this.#write({ type: "ping", stamp: now });
  }

  /**
   * @param {import("../generated/events.js").ServerEvent} event
   * @param {number} now
   */
  #onEvent(event, now) {
    if (event.type === "error" && event.fatal) {
      const { number = "" } = event.phrase.values ?? {};
      const details = { number: String(number).slice(0, 8), reason: event.phrase.code };
      this.fail(this.#explain(event), event.code, now, details);
      return;
    }
    if (event.type === "challenge") {
      // Answering a second would show this server the token of another.
      if (this.state !== "greeting" || this.#challenged || !this.#identity) return;
      this.#challenged = true;
      const token = this.#identity.tokenFor(event.server);
      const resume = this.#identity.resumeFor(event.server);
      this.#write({ type: "identify", token, resume, player: this.who.player || undefined });
    } else if (event.type === "welcome") {
      this.#enter("online", now + TIMEOUT_SECONDS);
      this.#wasWelcomed = true;
      const { role = "player", device } = this.who;
      const { name, player, server, resume } = event;
      if (role === "player") this.who = { name, player, if_owned: "refuse", device };
      this.#identity?.keepSeat(this.who, server, resume);
    } else if (event.type === "pong") {
      this.#pongDue = -Infinity;
    }
    this.#deliver(event, now);
  }

  /** @param {import("../generated/events.js").Refusal} error */
  #explain({ code, phrase }) {
    if (code === "shutdown") return SERVER_STOPPED;
    if (code === "replaced") return tr("Your seat went to another tab or window.");
    if (code === "wrong_server_password")
      return tr("The server wants its password: reload the page.");
    return say(phrase).slice(0, 300) || LOST;
  }
}
