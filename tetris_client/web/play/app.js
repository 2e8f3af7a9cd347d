// What every screen is given: the session, the settings, and the things that a player can do.

import { fetchCatalog, named } from "../shared/catalog.js";
import { isolated, redraw } from "../shared/dom.js";
import { ROOM_PASSWORD } from "../shared/generated/words.js";
import { Link } from "../shared/net/link.js";
import { tab } from "../shared/storage.js";
import { say, tr } from "../shared/translation.js";
import { TextField } from "../shared/ui/controls.js";
import { Dialogs } from "../shared/ui/dialogs.js";
import { announce, toast } from "../shared/ui/messages.js";
import { confirmDialog, messageDialog, promptDialog } from "../shared/ui/prompts.js";
import { ROOM_HAS_CLOSED } from "./generated/words.js";
import { HostChanges } from "./host-changes.js";
import { afterEvent, goalOf, NOT_JOINING } from "./joining.js";
import { Outbox } from "./outbox.js";
import { roomScreen } from "./room/room.js";

/** @typedef {import("../shared/links.js").Entry} Entry */
/**
 * @typedef {object} Screen
 * @property {() => import("../shared/dom.js").Child} view If it returns null, what is shown stays.
 * @property {() => void} [update] Called before each view, for what follows from the new state.
 * @property {(now: number) => void} [frame] Called for every animation frame, with seconds.
 * @property {() => void} [onEnter] What Enter does while no control has the focus.
 * @property {() => void} [close]
 */

const CLOSED_DOOR_RETRY_MS = 3000;
/** The name for a link to a solo game that gives none. This name is not remembered. */
export const UNNAMED = "player";

export class App {
  /** What is shown while the player is in no room or game. Empty for the first screen. */
  page = "";
  /** The name that was asked for. `session.name` is the one that was given. */
  name = "";
  /** @type {{room: string, why: string} | null} A room that could not be made, since it exists. */
  clash = null;
  /** Whether the server now has newer pages than this one. */
  outdated = false;
  dialogs = new Dialogs();
  hostChanges = new HostChanges((request) => this.send(request));
  #outbox = new Outbox((request) => this.session.send(request));
  #joining = NOT_JOINING;
  /** The password of the latest room that was asked for, which a new name needs again. */
  #password = "";
  #roomName = "";
  #link;

  /**
   * @param {import("../shared/catalog.js").Catalog} catalog
   * @param {import("../shared/settings.js").Settings} settings
   * @param {string} name Empty if the player has given none.
   */
  constructor(catalog, settings, name) {
    this.catalog = catalog;
    this.settings = settings;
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

  get joining() {
    return this.#joining;
  }

  /** Where the player is going, until they are there or are refused. */
  get entering() {
    return goalOf(this.#joining.step)?.entry ?? null;
  }

  /** Whether the server wants another name, or the organiser's leave, before it lets them in. */
  get isTurnedAway() {
    return ["bad_name", "shut_out"].includes(this.#joining.step.name);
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

  /** @param {import("../shared/generated/requests.js").Request} request */
  send(request) {
    this.#outbox.send(request);
    redraw();
  }

  /** @param {string} name */
  rename(name) {
    if (name === this.name && !this.session.lost) return;
    const { room, member } = this.session;
    this.#link.close();
    this.#outbox.clear();
    this.#link = this.#connect(name);
    this.#advance({ type: "renamed" });
    if (room) {
      const [watch, password] = [member?.watching, this.#password];
      this.enter({ type: "join", room: room.name, rules: room.rules, watch, password });
    }
  }

  reconnect() {
    this.#link.retry();
  }

  /** @param {string} page */
  go(page) {
    this.page = page;
    redraw();
  }

  /** @param {import("../shared/generated/requests.js").Join} entry */
  invite(entry) {
    this.#advance({ type: "invited", entry });
  }

  /**
   * @param {Entry} wanted The request waits for the connection, if need be.
   * @param {boolean} [resumes] Whether a seat that the server has kept will do instead.
   */
  enter(wanted, resumes = false) {
    const entry = { ...wanted };
    // To the server, an entrant who asks to watch their own tournament withdraws from it.
    if (entry.type === "join" && entry.room === this.tournament?.name) entry.watch = false;
    if (entry.type === "solo") {
      const { speed, countdown } = this.settings.values;
      const { has_slider } = named(this.catalog.rule_sets, entry.rules ?? "classic");
      Object.assign(entry, { countdown }, has_slider && { speed });
    }
    this.#advance({ type: "chose", goal: { entry, resumes } });
    this.#sendEntry();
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
    redraw();
  }

  leave() {
    this.#advance({ type: "gave_up" });
    this.#outbox.clear();
    this.session.leave();
  }

  /** From a tournament's set, one who watches goes back to the tournament, and a player is asked. */
  leaveRoom() {
    const { room, tournament, member } = this.session;
    if (!room?.tournament || room.tournament === room.name) this.leave();
    else if (tournament?.room === room.name && !member?.watching) {
      this.#confirmLeaving(
        tr("Leave your set?"),
        tr("You forfeit it unless you come back in time."),
      );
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
      this.#confirmLeaving(tr("Leave the game?"), tr("It is not over yet."));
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

  /** @type {(question: string, warning: string) => void} */
  #confirmLeaving(question, warning) {
    this.dialogs.open(confirmDialog(question, warning, tr("Leave"), () => this.leave()));
  }

  /** @param {string} name */
  #connect(name) {
    const link = new Link(name ? { name } : { name: "visitor", role: "visitor" });
    let welcomes = 0;
    this.name = name;
    link.session.subscribe((news) => {
      if (link !== this.#link) return;
      if (news?.type === "welcome") this.#onWelcome(news, welcomes++ > 0);
      else if (news?.type === "disconnected") this.#onDisconnected(news.code, link);
      this.#onNews(news?.type ?? "");
    });
    return link;
  }

  /** @param {import("./joining.js").JoiningEvent} event */
  #advance(event) {
    this.#joining = afterEvent(this.#joining, event);
    redraw();
  }

  /**
   * @param {string | null} code
   * @param {Link} link
   */
  #onDisconnected(code, link) {
    this.#advance({ type: "disconnected", code, why: link.session.lost ?? "" });
    if (this.isTurnedAway) this.page = "";
    if (this.#joining.step.name !== "shut_out" || !this.name) return;
    setTimeout(() => link === this.#link && this.rename(this.name), CLOSED_DOOR_RETRY_MS);
  }

  /**
   * @param {import("../shared/generated/events.js").Welcome} welcome
   * @param {boolean} again
   */
  async #onWelcome(welcome, again) {
    this.#advance({ type: "welcomed" });
    if (welcome.renamed && welcome.name !== this.name) {
      this.name = welcome.name;
      toast(tr("Your name here is {name}.", { name: isolated(this.name) }), 8);
    }
    const { name } = this;
    if (name && name !== UNNAMED && (!again || welcome.renamed)) {
      tab.write("tetris.name", name);
      this.settings.change({ name });
    }
    if (again) {
      if (!welcome.renamed) announce(tr("Connected again."));
      const catalog = await fetchCatalog().catch(() => this.catalog);
      this.outdated = catalog.build !== this.catalog.build;
      redraw();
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
    return tr("The name {wanted}, or one very like it, is taken here, so you are {given}.", {
      wanted,
      given,
    });
  }

  /** @param {string} news Its type. */
  #onNews(news) {
    const { session, dialogs } = this;
    const { refusal, notice, room } = session;
    session.refusal = session.notice = null;
    if (refusal) this.#onRefusal(refusal);
    this.#advance({ type: "heard", news });
    this.#sendEntry();
    if (this.isPlaced && (room?.name ?? "") !== this.#roomName) {
      this.#roomName = room?.name ?? "";
      this.#advance({ type: "changed_room" });
      this.hostChanges.forget();
      dialogs.closeAll();
    }
    if (notice) dialogs.open(messageDialog(tr("Connected again"), notice));
    const { step } = this.#joining;
    if (step.name === "removed" && this.isPlaced && !room) {
      this.#advance({ type: "told" });
      dialogs.open(messageDialog(tr("Not in the room"), step.why));
    }
  }

  #sendEntry() {
    const { step } = this.#joining;
    if (step.name !== "waiting" || !this.isPlaced) return;
    const { entry } = step.goal;
    this.#password = (entry.type === "join" && entry.password) || "";
    this.send(entry);
    // A player who is in their set stays there, and the server gives no answer.
    const { room, member } = this.session;
    const isInSet = room?.tournament && room.tournament !== room.name && !member?.watching;
    this.#advance({ type: isInSet && entry.type === "join" ? "gave_up" : "sent" });
  }

  /** @param {import("../shared/generated/events.js").Refusal} refusal */
  #onRefusal({ code, phrase }) {
    const why = say(phrase);
    const join = this.entering?.type === "join" ? this.entering : null;
    this.#advance({ type: "refused", code, why });
    this.hostChanges.forget();
    if (code === "wrong_password" && join) this.#askForPassword(join, why);
    else if (code === "name_taken" && join) this.clash = { room: join.room ?? "", why };
    else if (phrase.code === "no_such_room" && join) {
      this.dialogs.open(messageDialog(join.room ?? "", ROOM_HAS_CLOSED));
    } else if (code !== "room_closed" && code !== "removed") toast(why);
  }

  /**
   * @param {import("../shared/generated/requests.js").Join} entry
   * @param {string} refusal
   */
  #askForPassword(entry, refusal) {
    const maxLength = this.catalog.limits.password;
    const field = new TextField(ROOM_PASSWORD, { type: "password", maxLength });
    if (entry.password) field.problem = refusal;
    const join = (/** @type {string} */ password) =>
      this.enter({ ...entry, password, create: false });
    this.dialogs.closeAll();
    this.dialogs.open(promptDialog(entry.room ?? "", field, tr("Join"), join));
  }
}
