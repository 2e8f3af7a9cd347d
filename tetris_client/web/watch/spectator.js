/** The projector's connection, which it keeps open and in the room that is to be shown. */

import { redrawIn } from "../shared/dom.js";
import { Link, now } from "../shared/net/link.js";
import { isSameRoom } from "../shared/net/session.js";
import { tab } from "../shared/storage.js";
import { say } from "../shared/translation.js";
import { LiveChoice } from "./live-choice.js";
import { fetchInvitation, fetchState } from "./state.js";

export const NAME = "Projector";

const POLL_SECONDS = 1;
const RETRY_SECONDS = 2;
const INVITATION_SECONDS = 30;
/** A burst of news is drawn once, after this long. */
const REDRAW_SECONDS = 1 / 60;

export class Spectator {
  // With no token the projector cannot be taken for a player who uses the same browser.
  #link = new Link({ name: NAME, role: "projector" });
  session = this.#link.session;
  /** @type {import("./state.js").ProjectorState | null} */
  state = null;
  /** @type {import("./state.js").Invitation | null} */
  invitation = null;
  live = new LiveChoice();
  /** @type {"missing" | "wrong" | null} Set while only the password will help. */
  passwordFault = null;
  /** Why the room will not admit the projector, in the server's words. */
  refusal = "";
  /** @type {string | null} The code with which the latest attempt to connect was turned away. */
  turnedAway = null;
  /** @type {{text: string, at: number} | null} The organiser's latest. */
  announcement = null;
  #name;
  /** @type {import("../shared/generated/events.js").RoomState | null} As it was last seen. */
  #room = null;
  #password;
  #passwordTried = "";
  #joinAt = 0;
  #retryAt = 0;
  #invitationAt = 0;

  /** @param {string} name The name of a room or a tournament. */
  constructor(name) {
    this.#name = name;
    const stored = tab.read(this.#passwordKey);
    this.#password = typeof stored === "string" ? stored : "";
    this.session.subscribe((news) => this.#onNews(news));
    this.#poll();
  }

  get title() {
    return this.state?.name || this.#name;
  }

  get showsLowerPlaces() {
    return this.state?.lower_places ?? false;
  }

  get #passwordKey() {
    return `tetris.projector-password.${this.#name}`;
  }

  /** @param {string} password The password lasts as long as the tab. */
  usePassword(password) {
    this.#password = password;
    tab.write(this.#passwordKey, password);
    this.passwordFault = null;
    this.#joinAt = 0;
  }

  async #poll() {
    const [name, password] = [this.#name, this.#password];
    const state = await fetchState(name, password);
    setTimeout(() => this.#poll(), POLL_SECONDS * 1000);
    if (state && name === this.#name) {
      if (this.state && state.build !== this.state.build) location.reload();
      if (state.kind !== this.state?.kind) {
        this.#invitationAt = 0;
        this.passwordFault = null;
        this.refusal = "";
      }
      if (state.kind === "locked" && password === this.#password) this.#dropPassword();
      this.state = state;
      this.live.update(state.scoreboard?.live ?? [], now());
      this.#refreshInvitation();
    }
    if (this.session.lost && now() >= this.#retryAt) {
      this.#retryAt = now() + RETRY_SECONDS;
      this.#link.retry();
    }
    this.#move();
    redrawIn(REDRAW_SECONDS);
  }

  async #refreshInvitation() {
    if (now() < this.#invitationAt) return;
    this.#invitationAt = now() + INVITATION_SECONDS;
    const name = this.#name;
    const invitation = await fetchInvitation(name);
    if (invitation && name === this.#name) this.invitation = invitation;
    else this.#invitationAt = 0;
    redrawIn(REDRAW_SECONDS);
  }

  /** A wrong password is not sent again, because each try would use up a guess. */
  #dropPassword() {
    this.passwordFault = this.#password ? "wrong" : (this.passwordFault ?? "missing");
    this.#password = "";
  }

  /** @param {import("../shared/net/protocol.js").News | null} news */
  #onNews(news) {
    if (news?.type === "disconnected") this.turnedAway = news.code;
    else if (news?.type === "welcome") this.turnedAway = null;
    else if (news?.type === "room") this.#onRoom(news);
    else if (news?.type === "lobby") this.#room = null;
    else if (news?.type === "error") this.#onRefusal(news);
    else if (news?.type === "chat_cleared") this.announcement = null;
    else if (news?.type === "chat" && news.announcement)
      this.announcement = { text: news.text, at: now() };
    if (news) this.#move();
    redrawIn(REDRAW_SECONDS);
  }

  /** @param {import("../shared/generated/events.js").RoomState} room */
  #onRoom(room) {
    const [before, { name }] = [this.#room, room];
    [this.#room, this.refusal, this.passwordFault] = [room, "", null];
    // The old name may be one that is not fit to be shown, so it leaves the link and the address too.
    if (!before || before.name === name || !isSameRoom(before, room)) return;
    [this.#name, this.invitation, this.#invitationAt] = [name, null, 0];
    this.state &&= { ...this.state, kind: "room", name };
    tab.write(this.#passwordKey, this.#password);
    history.replaceState(null, "", `/watch/${encodeURIComponent(name)}${location.search}`);
  }

  /** @param {import("../shared/generated/events.js").Refusal} error */
  #onRefusal({ code, phrase }) {
    const current = this.state?.kind === "room" && this.#passwordTried === this.#password;
    if (code === "wrong_password" && current) this.#dropPassword();
    else if (code === "removed" || code === "room_full") this.refusal = say(phrase);
  }

  #move() {
    const { session, state } = this;
    const { room } = session;
    if (!state || session.lost || session.interrupted) return;
    const open = state.kind === "room" || state.kind === "tournament";
    const wanted = open ? (this.live.set?.room ?? state.name) : null;
    if (room) {
      // A room that has only just been made may be newer than the state.
      if (room.name !== wanted && state.kind !== "nothing") session.leave();
    } else if (wanted && session.inLobby && now() >= this.#joinAt) {
      // The host may take the password off, so an empty one is tried for as long as it asks.
      this.#joinAt = now() + RETRY_SECONDS;
      const password = this.#password;
      this.#passwordTried = password;
      session.send({ type: "join", room: wanted, watch: true, create: false, password });
    }
  }
}
