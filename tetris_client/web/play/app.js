// What every screen is given: the session, the settings, and the things that a player can do.

import { fetchCatalog, named } from "../shared/catalog.js";
import { isolated, redraw } from "../shared/dom.js";
import { BOT_LEVELS } from "../shared/generated/constants.js";
import { ROOM_PASSWORD } from "../shared/generated/words.js";
import { MOVES } from "../shared/net/protocol.js";
import { isSameRoom } from "../shared/net/session.js";
import { tab } from "../shared/storage.js";
import { say, tr } from "../shared/translation.js";
import { TextField } from "../shared/ui/controls.js";
import { Dialogs } from "../shared/ui/dialogs.js";
import { announce, clearToasts, toast } from "../shared/ui/messages.js";
import { confirmDialog, messageDialog, promptDialog } from "../shared/ui/prompts.js";
import { askForDaily, keepPass } from "./daily/news.js";
import {
  ARE_YOU_SURE,
  GO_AHEAD,
  ROOM_HAS_CLOSED,
  SOMEONE_ELSES_TURN,
  TURN_ENDS_GAME,
  TURN_ENDS_SET,
} from "./generated/words.js";
import { HostChanges } from "./host-changes.js";
import { afterEvent, goalOf, NOT_JOINING } from "./joining.js";
import { DAILY, styled } from "./on-demand.js";
import { Outbox } from "./outbox.js";
import { Identification } from "./player/identification.js";
import { Memory } from "./player/memory.js";
import { newsOfName } from "./player/name-remark.js";
import { Profile } from "./player/profile.js";
import { isAlreadyAt, stakeOf } from "./player/stake.js";

/** @typedef {import("../shared/links.js").Entry} Entry */
/**
 * @typedef {object} Screen
 * @property {() => import("../shared/dom.js").Child} view If it returns null, what is shown stays.
 * @property {() => void} [update] Called before each view, for what follows from the new state.
 * @property {(now: number) => void} [frame] Called for every animation frame, with seconds.
 * @property {() => void} [onEnter] What Enter does while no control has the focus.
 * @property {() => void} [close]
 */

const SETTINGS_CSS = "/play/settings/settings.css";

export class App {
  /** What is shown while the player is in no room or game. Empty for the first screen. */
  page = "";
  /** @type {{room: string, why: string} | null} A room that could not be made, since it exists. */
  clash = null;
  /** Whether the server now has newer pages than this one. */
  outdated = false;
  /** It outlives the chat's panel, because a match can start in the middle of a sentence. */
  chatDraft = "";
  /** The id of the match that last called the player back from a game beside the room. */
  calledBackTo = "";
  dialogs = new Dialogs();
  hostChanges = new HostChanges((request) => this.send(request));
  #outbox = new Outbox((request) => this.session.send(request));
  #joining = NOT_JOINING;
  #wasBeside = false;
  /** @type {import("../shared/generated/events.js").RoomState | null} The latest that was seen. */
  #room = null;
  /** @type {(() => void) | null} What to do once the server has placed a player. */
  #next = null;
  /** @type {((why: string) => void) | null} What shows the next refusal, in place of a toast. */
  #onRefused = null;

  /**
   * @param {import("../shared/catalog.js").Catalog} catalog
   * @param {import("../shared/settings.js").Settings} settings
   * @param {(memory: Memory) => import("../shared/net/protocol.js").Who} firstWho
   */
  constructor(catalog, settings, firstWho) {
    const memory = new Memory(settings);
    this.catalog = catalog;
    this.settings = settings;
    this.identification = new Identification(firstWho(memory), memory, {
      onNews: (news) => this.#onNews(news),
      onWelcome: (...told) => this.#onWelcome(...told),
      onNobody: () => this.#onNobody(),
    });
    this.profile = new Profile(settings, () => this.identification.link);
  }

  get session() {
    return this.identification.link.session;
  }

  /** The player's, as the server last gave it. Empty if there is no player yet. */
  get name() {
    return this.identification.name;
  }

  /** Whether the server has said where the player is, which it has not just after a welcome. */
  get isPlaced() {
    const { inLobby, room, match, practice, interrupted, lost } = this.session;
    return Boolean(inLobby || room || match || practice) && !interrupted && !lost;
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

  /** What the player would lose by leaving, in a sentence. Empty if nothing. */
  get costOfLeaving() {
    const [stake, values] = [stakeOf(this.session), { name: isolated(this.session.name) }];
    if (!stake) return "";
    return stake === "set" ? TURN_ENDS_SET(values) : TURN_ENDS_GAME(values);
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

  /**
   * Send a request from a dialog that shows its refusal itself.
   * @type {(request: import("../shared/generated/requests.js").Request, onRefused: (why: string) => void) => void}
   */
  ask(request, onRefused) {
    this.#onRefused = onRefused;
    this.send(request);
  }

  /** @type {(nameOrCode: string, next: () => void) => void} */
  identify(nameOrCode, next) {
    this.#next = next;
    this.identification.give(nameOrCode);
  }

  /** @type {(player: {id: string, name: string}, next: () => void) => void} */
  choose(player, next) {
    this.#next = next;
    this.identification.choose(player);
  }

  /** Make way for the next player on this device. */
  endTurn() {
    this.confirmTurn(() => {
      this.#advance({ type: "gave_up" });
      this.identification.endTurn();
    });
  }

  /**
   * Ask first, if the present player would lose something by making way.
   * @type {(act: () => void, onClosed?: () => void) => void}
   */
  confirmTurn(act, onClosed) {
    const cost = this.session.lost ? "" : this.costOfLeaving;
    const go = () => {
      this.profile.flush();
      act();
    };
    if (!cost) go();
    else {
      const dialog = confirmDialog(SOMEONE_ELSES_TURN, cost, tr("Leave"), go);
      this.dialogs.open({ ...dialog, close: onClosed });
    }
  }

  /** Nothing that one player did at this page is left for the next. */
  clearPlayer() {
    this.page = "";
    this.#outbox.clear();
    this.dialogs.closeAll();
    this.chatDraft = "";
  }

  reconnect() {
    const { identification } = this;
    if (MOVES.includes(this.session.lostCode ?? "")) identification.playHere();
    else identification.link.retry();
  }

  /** @param {string} page */
  go(page) {
    this.page = page;
    redraw();
  }

  /**
   * @param {Entry} wanted The request waits for the connection, if need be.
   * @param {Omit<import("./joining.js").Goal, "entry">} [how]
   */
  enter(wanted, how) {
    const entry = wanted.type === "solo" ? this.#withOwnPace(wanted) : { ...wanted };
    // To the server, watching one's own tournament is withdrawing, and joining it ends a rest.
    if (entry.type === "join" && this.tournament && entry.room === this.tournament.name) {
      entry.watch = this.tournament.resting;
    }
    this.#advance({ type: "chose", goal: { entry, ...how } });
    this.#sendEntry();
  }

  findMatch(looking = true) {
    this.send({ type: "find_match", looking });
  }

  /** Start the same solo game afresh, find another duel, or get ready for the room's next match. */
  playAgain() {
    const { match, room, member, search, rival } = this.session;
    if (search || rival) this.findMatch();
    else if (match?.start.in_room) this.playBeside();
    else if (match?.start.daily) DAILY.get()?.playAgain(this);
    else if (match?.start.bot_level) this.playBot(match.start.bot_level);
    else if (room) {
      if (member && !member.watching) this.send({ type: "ready" });
      this.closeResults();
    } else if (match) {
      const { rules, mode } = match.setup;
      this.enter({ type: "solo", rules, mode }, { restarts: true });
    }
  }

  /** @param {number} level The duel that is on show gives way to one under the same rules. */
  playBot(level) {
    const rules = this.session.match?.setup.rules;
    this.enter({ type: "play_bot", level, rules }, { restarts: true, endsSolo: true });
  }

  /** Play alone under the room's rules, as a member who is ready for its next match. */
  playBeside() {
    const { room, match } = this.session;
    if (!room) return;
    if (!match?.start.in_room) this.closeResults();
    this.send(this.#withOwnPace({ type: "solo", rules: room.rules, in_room: true }));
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
    else if (this.session.practice?.asked.in_room) this.send({ type: "end_solo" });
    else if (match?.start.in_room) this.session.endSolo();
    else if (match?.end && room) this.closeResults();
    else if (match && !match.end && match.seat !== null) {
      this.#confirmLeaving(tr("Leave the game?"), tr("It is not over yet."));
    } else if (room) this.leaveRoom();
    else if (match || this.session.practice || this.entering) this.leave();
    else this.go("");
  }

  openSettings() {
    const part = styled(import("./settings/settings.js"), SETTINGS_CSS);
    this.dialogs.load(async () => (await part).settingsDialog(this));
  }

  openPlayer() {
    const part = styled(import("./player/player-dialog.js"), "/play/player/dialogs.css");
    this.dialogs.load(async () => (await part).playerDialog(this));
  }

  openHelp() {
    const part = styled(import("./settings/help.js"), SETTINGS_CSS);
    this.dialogs.load(async () => (await part).helpDialog(this));
  }

  openInvitation() {
    this.dialogs.load(async () => (await import("./room/share.js")).shareDialog(this));
  }

  /** Show the room and its chat over a match. */
  openRoom() {
    const { room } = this.session;
    if (!room) return;
    this.dialogs.load(async () => {
      const { roomScreen } = await import("./room/room.js");
      return { ...roomScreen(this, true), title: room.name, wide: true };
    });
  }

  /** @param {import("../shared/generated/requests.js").Solo} solo */
  #withOwnPace(solo) {
    const { speed, countdown } = this.settings.values;
    const { has_slider } = named(this.catalog.rule_sets, solo.rules ?? "classic");
    return { ...solo, countdown, ...(has_slider && { speed }) };
  }

  /** @type {(question: string, warning: string, entry?: Entry) => void} */
  #confirmLeaving(question, warning, entry) {
    const leave = () => {
      this.leave();
      if (entry) this.enter(entry);
    };
    this.dialogs.open(confirmDialog(question, warning, tr("Leave"), leave));
  }

  /** @param {import("./joining.js").JoiningEvent} event */
  #advance(event) {
    this.#joining = afterEvent(this.#joining, event);
    redraw();
  }

  #onNobody() {
    const { step, players } = this.identification;
    const isRefused = step.name === "visiting" && step.problem;
    // A link to a game alone asks for no name, unless this device has some to choose from.
    const { entering } = this;
    const isAlone = entering?.type === "solo" ? !entering.daily : entering?.type === "practise";
    const playsUnnamed = isAlone && !players.length && !isRefused;
    if (!playsUnnamed) this.#advance({ type: "put_off" });
    this.#next = null;
    this.profile.onWelcome(null);
    clearToasts();
    this.clearPlayer();
  }

  /** @type {import("./player/identification.js").Listener["onWelcome"]} */
  async #onWelcome(welcome, before, again) {
    this.#advance({ type: "welcomed" });
    this.#onRefused = null;
    this.profile.onWelcome(welcome);
    askForDaily(this);
    const news = this.name && newsOfName(welcome, before);
    if (news) {
      clearToasts(); // One of them may give the name before.
      toast(news, 8);
    }
    if (!again) return;
    if (!welcome.renamed) announce(tr("Connected again."));
    const catalog = await fetchCatalog().catch(() => this.catalog);
    this.outdated = catalog.build !== this.catalog.build;
    redraw();
  }

  /** @param {import("../shared/net/protocol.js").News | null} news */
  #onNews(news) {
    const { session, dialogs } = this;
    const { refusal, notice, room } = session;
    session.refusal = session.notice = null;
    if (refusal) this.#onRefusal(refusal);
    if (news?.type === "daily") keepPass(session);
    if (news?.type === "device_code") this.#onRefused = null;
    // A code on show has just been used, and the rest would be out of date.
    if (MOVES.includes(session.lostCode ?? "")) dialogs.closeAll();
    this.#advance({ type: "heard", news: news?.type ?? "" });
    if (this.isPlaced) {
      if (!isSameRoom(room, this.#room)) {
        if (room) this.#advance({ type: "arrived" });
        this.hostChanges.forget();
        dialogs.closeAll();
      }
      const next = this.name ? this.#next : null;
      [this.#room, this.#next] = [room, next ? null : this.#next];
      next?.();
    }
    if ((news?.type === "start" && !room) || news?.type === "practice")
      this.#advance({ type: "arrived" });
    if (news?.type === "start" && this.#wasBeside && !news.in_room) this.calledBackTo = news.match;
    this.#wasBeside = Boolean(session.match?.start.in_room);
    this.#sendEntry();
    if (notice) dialogs.open(messageDialog(tr("Connected again"), notice));
    const { step } = this.#joining;
    if (step.name === "removed" && this.isPlaced && !room) {
      this.#advance({ type: "told" });
      dialogs.open(messageDialog(tr("Not in the room"), step.why));
    }
  }

  /** A link, such as a second scan's, never costs a player the game that they are in. */
  #sendEntry() {
    const { step } = this.#joining;
    const { room, member, match } = this.session;
    const awaitsMatch = room?.playing && !member?.watching && !match;
    if (step.name !== "waiting" || !this.isPlaced || awaitsMatch) return;
    const [{ entry }, stake] = [step.goal, stakeOf(this.session)];
    if (!step.goal.restarts && isAlreadyAt(this.session, entry)) this.#advance({ type: "gave_up" });
    else if (step.goal.page) {
      this.#advance({ type: "gave_up" });
      this.go(step.goal.page);
    } else if (entry.type === "play_bot" && !(entry.level >= 1 && entry.level <= BOT_LEVELS)) {
      this.#advance({ type: "gave_up" });
      this.#advance({ type: "arrived" });
      this.go("bots");
      const why = tr("That link names no bot. Choose a level from 1 to {most}.", {
        most: BOT_LEVELS,
      });
      this.dialogs.open(messageDialog(tr("Play a bot"), why));
    } else if (stake === "match" || stake === "set") {
      this.#advance({ type: "put_off" });
      toast(tr("You are still playing here. To follow the link, leave this room first."), 8);
    } else if (stake === "solo" && entry.type !== "solo" && !step.goal.endsSolo) {
      this.#advance({ type: "gave_up" });
      // The game's screen closes every dialog as it comes up.
      setTimeout(() =>
        this.#confirmLeaving(tr("Leave the game?"), tr("It is not over yet."), entry),
      );
    } else {
      this.send({ ...entry, keep_set: true });
      this.#advance({ type: "sent" });
    }
  }

  /** @param {import("../shared/generated/events.js").Refusal} refusal */
  #onRefusal({ code, phrase }) {
    const why = say(phrase);
    const join = this.entering?.type === "join" ? this.entering : null;
    this.#advance({ type: "refused", code, why });
    this.hostChanges.forget();
    const onRefused = this.#onRefused;
    this.#onRefused = null;
    if (code === "would_lose") {
      const agree = () => this.send({ type: "agree" });
      this.dialogs.open(confirmDialog(ARE_YOU_SURE, why, GO_AHEAD, agree));
    } else if (onRefused) onRefused(why);
    else if (phrase.code === "too_many_changes" && this.profile.sendAgain()) return;
    else if (code === "wrong_password" && join) this.#askForPassword(join, why);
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
