// What every screen is given: the session, the settings, and the things that a player can do.

import { fetchCatalog, named } from "../shared/catalog.js";
import { isolated } from "../shared/dom.js";
import { Link } from "../shared/net/link.js";
import { Dialogs } from "../shared/old/dialogs.js";
import { confirmDialog, messageDialog, passwordDialog } from "../shared/old/prompts.js";
import { tab } from "../shared/storage.js";
import { announce, toast } from "../shared/ui/messages.js";
import { HostChanges } from "./host-changes.js";
import { Outbox } from "./outbox.js";
import { roomScreen } from "./room/room.js";

/** @typedef {import("../shared/links.js").Entry} Entry */
/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {() => void} [update] Called after every change, and a few times a second.
 * @property {(now: number) => void} [frame] Called for every animation frame, with seconds.
 * @property {() => void} [onEnter] What Enter does while no control has the focus.
 * @property {() => void} [close]
 */

const CLOSED_DOOR_RETRY_MS = 3000;
/** The name for a link to a solo game that gives none. It is not remembered. */
export const UNNAMED = "player";

export class App {
  /** What is shown while the player is in no room or game. Empty for the first screen. */
  page = "";
  /** The name that was asked for. `session.name` is the one that was given. */
  name = "";
  /** @type {Entry | null} Where the player is going, until they are there or are refused. */
  entering = null;
  /** The room that a link led to, for the first screen to offer once it has a name. */
  invitation = /** @type {import("../shared/net/requests.js").Join | null} */ (null);
  /** @type {Set<string>} The rooms that this player was removed from. */
  removedFrom = new Set();
  /** Whether the server now has newer pages than this one. */
  outdated = false;
  /** What the server said at its closed door, for as long as the player waits there. */
  doorClosed = "";
  dialogs = new Dialogs(() => this.changed());
  hostChanges = new HostChanges((request) => this.send(request));
  toast = toast;
  announce = announce;
  #outbox = new Outbox((request) => this.session.send(request));
  /** @type {Entry | null} The latest that was sent. */
  #entered = null;
  #resumes = false;
  #roomName = "";
  /** Why the player is out of a room, until the lobby has come to say so over. */
  #removal = "";
  #link;

  /**
   * @param {import("../shared/catalog.js").Catalog} catalog
   * @param {import("../shared/settings.js").Settings} settings
   * @param {string} name Empty if the player has given none.
   * @param {() => void} changed Has the screens updated.
   */
  constructor(catalog, settings, name, changed) {
    this.catalog = catalog;
    this.settings = settings;
    this.changed = changed;
    this.#link = this.#connect(name);
  }

  get session() {
    return this.#link.session;
  }

  /** Whether the server has said where the player is, which it has not just after a welcome. */
  get isPlaced() {
    const { inLobby, room, match, interrupted, lost } = this.session;
    return Boolean(inLobby || room || match) && !interrupted && !lost;
  }

  /** The room, with the changes that this host has just made. */
  get room() {
    return this.session.room && this.hostChanges.appliedTo(this.session.room);
  }

  get isHost() {
    return this.session.room?.host === this.session.name;
  }

  /** The tournament that the player has entered, until it is over. */
  get tournament() {
    const { tournament } = this.session;
    return tournament?.entered && tournament.state !== "finished" ? tournament : null;
  }

  /** Whether the server wants another name, or the organiser's leave, before it lets them in. */
  get isTurnedAway() {
    return this.session.lostCode === "bad_name" || Boolean(this.doorClosed);
  }

  /** The match to show, which is none once the player has gone on from its results. */
  get match() {
    const { match } = this.session;
    return match?.id === tab.read("tetris.seen") ? null : match;
  }

  /** The rule set that is being played, or else the last that was chosen. */
  get ruleSet() {
    const { match, room } = this.session;
    return named(
      this.catalog.rule_sets,
      room?.rules ?? match?.setup.rules ?? this.settings.values.rules,
    );
  }

  /** @param {import("../shared/net/requests.js").Request} request */
  send(request) {
    this.#outbox.send(request);
    this.changed();
  }

  /** @param {string} name */
  rename(name) {
    if (name === this.name && !this.session.lost) return;
    const { room, member } = this.session;
    const password = this.#entered?.type === "join" ? this.#entered.password : "";
    this.#link.close();
    this.#outbox.clear();
    this.#link = this.#connect(name);
    if (room) {
      const watch = member?.watching;
      this.enter({ type: "join", room: room.name, rules: room.rules, watch, password });
    }
    this.changed();
  }

  reconnect() {
    this.#link.retry();
  }

  /** @param {string} page */
  go(page) {
    this.page = page;
    this.changed();
  }

  /**
   * @param {Entry} entry It waits for the connection, if need be.
   * @param {boolean} [resumes] Whether a seat that the server has kept will do instead.
   */
  enter(entry, resumes = false) {
    this.entering = { ...entry };
    this.#resumes = resumes;
    // To the server, an entrant who asks to watch their own tournament withdraws from it.
    if (this.entering.type === "join" && this.entering.room === this.tournament?.name)
      this.entering.watch = false;
    if (this.entering.type === "solo") {
      const { speed, countdown } = this.settings.values;
      const { has_slider } = named(this.catalog.rule_sets, entry.rules ?? "classic");
      Object.assign(this.entering, { countdown }, has_slider && { speed });
    }
    this.#sendEntry();
    this.changed();
  }

  /** Start the same solo game afresh, or get ready for the room's next match. */
  playAgain() {
    const { match, room, member } = this.session;
    if (room) {
      if (member && !member.watching) this.send({ type: "ready" });
      this.closeResults();
    } else if (match) {
      this.enter({ type: "solo", rules: match.setup.rules, mode: match.setup.mode });
    }
  }

  closeResults() {
    if (this.session.match?.end) tab.write("tetris.seen", this.session.match.id);
    this.changed();
  }

  leave() {
    this.entering = null;
    this.#outbox.clear();
    this.session.leave();
  }

  /** From a tournament's set, one who watches goes back to the tournament, and a player is asked. */
  leaveRoom() {
    const { room, tournament, member } = this.session;
    if (!room?.tournament || room.tournament === room.name) this.leave();
    else if (tournament?.room === room.name && !member?.watching) {
      const warning = "You forfeit it unless you come back in time.";
      this.dialogs.open(confirmDialog("Leave your set?", warning, "Leave", () => this.leave()));
    } else {
      this.session.leave();
      this.enter({ type: "join", room: room.tournament, watch: true, create: false });
    }
  }

  /** Undo one step, as the browser's Back button does. */
  back() {
    const { match, room } = this;
    if (this.dialogs.count) this.dialogs.closeTop();
    else if (match?.end && room) this.closeResults();
    else if (match && !match.end && match.seat !== null) {
      this.dialogs.open(
        confirmDialog("Leave the game?", "It is not over yet.", "Leave", () => this.leave()),
      );
    } else if (room) this.leaveRoom();
    else if (match || this.entering) this.leave();
    else this.go("");
  }

  openSettings() {
    this.dialogs.load(async () => (await import("./settings/settings.js")).settingsDialog(this));
  }

  openHelp() {
    this.dialogs.load(async () => (await import("./settings/help.js")).helpDialog(this));
  }

  openInvitation() {
    this.dialogs.load(async () => (await import("./room/share.js")).shareDialog(this));
  }

  /** Show the room and its chat over a match. */
  openRoom() {
    const { room } = this.session;
    if (room) this.dialogs.open({ ...roomScreen(this, true), title: room.name, wide: true });
  }

  /** @param {string} name */
  #connect(name) {
    const link = new Link(name ? { name } : { name: "visitor", role: "visitor" });
    let welcomes = 0;
    this.name = name;
    link.session.subscribe((news) => {
      if (link !== this.#link) return;
      if (news?.type === "welcome") this.#onWelcome(news, welcomes++ > 0);
      else if (news?.type === "disconnected") this.#onDisconnected(news, link);
      this.#onNews(news?.type);
    });
    return link;
  }

  /**
   * @param {import("../shared/net/protocol.js").Disconnected} news
   * @param {Link} link
   */
  #onDisconnected({ code, message }, link) {
    this.doorClosed = code === "door_closed" ? message : "";
    if (!this.doorClosed || !this.name) return;
    setTimeout(() => link === this.#link && this.rename(this.name), CLOSED_DOOR_RETRY_MS);
  }

  /**
   * @param {import("../shared/net/events.js").Welcome} welcome
   * @param {boolean} again
   */
  async #onWelcome(welcome, again) {
    this.doorClosed = "";
    if (welcome.renamed && welcome.name !== this.name) {
      this.name = welcome.name;
      toast(`Your name here is ${isolated(this.name)}.`, 8);
    }
    const { name } = this;
    if (name && name !== UNNAMED && (!again || welcome.renamed)) {
      tab.write("tetris.name", name);
      this.settings.change({ name });
    }
    this.#entered = this.entering ? null : this.#entered;
    if (again) {
      if (!welcome.renamed) announce("Connected again.");
      const catalog = await fetchCatalog().catch(() => this.catalog);
      this.outdated = catalog.build !== this.catalog.build;
    } else if (this.isNumbered && this.entering && !welcome.resumed) {
      toast(this.numberedName, 8);
    }
  }

  get isNumbered() {
    const [wanted, given] = [this.name, this.session.name].map((name) =>
      name.normalize().toLowerCase().replace(/ +/g, " "),
    );
    return Boolean(wanted && given) && given !== wanted;
  }

  get numberedName() {
    const [wanted, given] = [this.name, this.session.name].map(isolated);
    return `The name ${wanted}, or one very like it, is taken here, so you are ${given}.`;
  }

  /** @param {string} [type] */
  #onNews(type) {
    const { session } = this;
    const { refusal, notice, room } = session;
    session.refusal = session.notice = null;
    if (refusal) this.#onRefusal(refusal);
    if (type === "disconnected" && this.isTurnedAway) this.page = "";
    const mayBeThere = this.entering === this.#entered || this.#resumes;
    const isThere = mayBeThere && type === (this.entering?.type === "join" ? "room" : "start");
    if (isThere || session.lostCode === "bad_name") this.entering = null;
    this.#sendEntry();
    if (this.isPlaced && (room?.name ?? "") !== this.#roomName) {
      this.#roomName = room?.name ?? "";
      this.invitation = null;
      this.hostChanges.forget();
      this.dialogs.closeAll();
    }
    if (notice) this.dialogs.open(messageDialog("Connected again", notice));
    if (this.#removal && this.isPlaced && !room) {
      this.dialogs.open(messageDialog("Not in the room", this.#removal));
      this.#removal = "";
    }
    this.changed();
  }

  #sendEntry() {
    if (!this.entering || this.entering === this.#entered || !this.isPlaced) return;
    this.#entered = this.entering;
    this.send(this.entering);
    // A player who is in their set stays there, and the server gives no answer.
    const { room, member } = this.session;
    const isInSet = room?.tournament && room.tournament !== room.name && !member?.watching;
    if (isInSet && this.entering.type === "join") this.entering = null;
  }

  /** @param {import("../shared/net/events.js").Refusal} refusal */
  #onRefusal({ code, message }) {
    const entry = this.entering;
    this.entering = null;
    this.hostChanges.forget();
    if (code === "wrong_password" && entry?.type === "join") {
      this.dialogs.closeAll();
      this.dialogs.open(passwordDialog(this, entry, message));
    } else if (code === "removed" || code === "room_closed") {
      const room = (entry?.type === "join" && entry.room) || this.#roomName;
      if (code === "removed") this.removedFrom.add(room);
      this.invitation = null;
      this.#removal = message;
    } else {
      toast(message);
    }
  }
}
