/** A session on a WebSocket: the only part of `net/` that touches the browser. */

import { local, tab } from "../storage.js";
import { Identity } from "./identity.js";
import { ClientProtocol } from "./protocol.js";
import { Session } from "./session.js";

/** The time in seconds, on the clock of an event's `timeStamp`. */
export function now() {
  return performance.now() / 1000;
}

export class Link {
  #protocol;
  #identity;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #tickAt = 0;
  #wasSetBySocket = false;
  #listening = new AbortController();

  /**
   * Connect to the server that the page came from.
   * @param {import("./protocol.js").Who} who A projector shows no token.
   */
  constructor(who) {
    const identity = who.role === "projector" ? null : new Identity(local, tab, who);
    this.#identity = identity;
    /** Whom it first greeted the server as. */
    this.firstWho = who;
    /** @type {import("./protocol.js").Transport} */
    const transport = {
      connect: () => this.#open(),
      send: (json) => this.#socket?.send(json),
      close: () => {
        this.#socket?.close();
        this.#socket = null;
      },
    };
    this.#protocol = new ClientProtocol(who, identity, transport, (news, at) => {
      this.session.receive(news, at);
      const { lost, lostCode } = this.session;
      if (lost) this.#protocol.fail(lost, lostCode, at);
    });
    this.session = new Session((request) => this.#protocol.send(request));

    const { signal } = this.#listening;
    const wake = () => {
      if (document.hidden || this.#protocol.state === "closed") identity?.yieldToOthers();
      if (!document.hidden) this.#protocol.onWake(now());
      this.#schedule();
    };
    // A page that comes back from the browser's cache may find another page's seat in the storage.
    addEventListener("pageshow", ({ persisted }) => persisted && this.rememberSeat(), { signal });
    addEventListener("online", wake, { signal });
    document.addEventListener("visibilitychange", wake, { signal });
    const message = identity?.moved;
    if (message) this.session.receive({ type: "disconnected", message, code: "moved" }, now());
    else this.#protocol.connect(now());
    this.#schedule();
  }

  get who() {
    return this.#protocol.who;
  }

  /** Have a reload come back to this link's seat, and not to that of another in the same page. */
  rememberSeat() {
    this.#identity?.store();
  }

  /** Connect again, once the session is lost. */
  retry() {
    if (!this.session.lost) return;
    // The password is a cookie, which only the sign-in page can set.
    if (this.session.lostCode === "wrong_server_password") location.reload();
    else this.#protocol.retry(now());
    this.#schedule();
  }

  /** Leave for good, so that the server keeps no seat. */
  close() {
    this.#protocol.close();
    this.#listening.abort();
    clearTimeout(this.#timer);
  }

  #open() {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = new WebSocket(`${scheme}://${location.host}/ws`);
    this.#socket = socket;
    /** @param {() => void} report */
    const ifCurrent = (report) => {
      if (socket !== this.#socket) return;
      report();
      // In a large match, setting the timer for every message costs as much as decoding them.
      if (!this.#wasSetBySocket || now() >= this.#tickAt) this.#schedule();
      this.#wasSetBySocket = true;
    };
    socket.onopen = () => ifCurrent(() => this.#protocol.onOpen(now()));
    socket.onmessage = ({ data }) => ifCurrent(() => this.#protocol.onMessage(String(data), now()));
    socket.onclose = () => ifCurrent(() => this.#protocol.onClose(now()));
  }

  /**
   * Tick if that is due, and set the timer afresh. A hidden tab runs a long chain of timers once a
   * minute, which would lose the seat, but one that a socket's event has set runs within a second.
   */
  #schedule() {
    this.#wasSetBySocket = false;
    clearTimeout(this.#timer);
    if (this.#protocol.state === "closed") return;
    const at = now();
    if (at >= this.#tickAt) this.#tickAt = at + this.#protocol.tick(at);
    clearTimeout(this.#timer); // A listener may have retried during the tick.
    this.#timer = setTimeout(() => this.#schedule(), Math.ceil((this.#tickAt - at) * 1000));
  }
}
