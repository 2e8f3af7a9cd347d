// A room between matches: who is here and ready, its terms, and the chat.

import { describeOptions, isParty } from "../../shared/catalog.js";
import { bdi, button, h } from "../../shared/dom.js";
import { WIN_BY_TWO } from "../../shared/generated/words.js";
import { tr, trPlural } from "../../shared/translation.js";
import { roomCount } from "../../shared/ui/counts.js";
import { describeEligibility, describeSet, gameName, rulesName } from "../../shared/words.js";
import { ENTRY, PARTY } from "../on-demand.js";
import { stakeOf } from "../player/stake.js";
import { chatPanel } from "./chat.js";
import {
  ALL_ON_ONE_TEAM,
  JUMP_IN,
  MATCH_IS_ON,
  NO_FREE_SEAT,
  PLAY_WHILE_WAITING,
  READY_BUT_HOST_HOLDS,
  READY_BUT_ORGANISER_HOLDS,
  READY_COUNT,
  SOMEONE_ELSES_TURN,
  TAKE_SEAT,
  WAITING_FOR_OPPONENT,
  WAITING_FOR_ORGANISER,
  WAITING_FOR_PLAYERS,
} from "./generated/words.js";
import { chooseBot, membersPanel } from "./members.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../shared/generated/events.js").RoomState} RoomState */
/** @typedef {import("../../shared/generated/events.js").MemberState} MemberState */

/**
 * A few words for each of a room's terms. Those that a player would not expect are gold.
 * @param {import("../../shared/catalog.js").Catalog} catalog
 * @param {RoomState} room
 */
function termsView(catalog, room) {
  // A party mode has a card of its own, and the heading says who starts it.
  const party = isParty(catalog, room.mode);
  const usual = [
    rulesName(room.rules),
    !party && gameName(room.mode),
    room.teams > 0 && trPlural("{count} team", "{count} teams", room.teams),
    room.first_to > 1 && tr("First to {wins}", { wins: room.first_to }),
    room.win_by_two && WIN_BY_TWO,
    room.auto_start > 0 && tr("Starts with {count} ready", { count: room.auto_start }),
    room.locked && tr("Password"),
  ];
  const changed = [
    ...describeOptions(catalog, room.options),
    room.speed > 1 && tr("Speed {speed}", { speed: room.speed }),
    !room.pauses && tr("No pauses"),
    room.hold_start && (room.host ? tr("The host starts") : !party && tr("The organiser starts")),
    !room.guest_bots && tr("No guests' bots"),
  ];
  return h(
    "ul.tags",
    { "aria-label": tr("How this room plays") },
    usual.map((text) => text && h("li", null, text)),
    changed.map((text) => text && h("li.gold", null, text)),
  );
}

/** @param {RoomState} room */
function seatedIn(room) {
  return room.members.filter((member) => !member.watching);
}

/** @type {(room: RoomState, party: boolean) => string} */
function situation(room, party) {
  const seated = seatedIn(room);
  if (room.playing) return MATCH_IS_ON;
  if (room.tournament && room.champions.length) return tr("The set is over");
  if (room.tournament && room.hold_start) return WAITING_FOR_ORGANISER;
  if (party && room.hold_start && !room.host) return tr("Your teacher will start the game");
  if (!seated.length) return WAITING_FOR_PLAYERS;
  if (seated.length < 2 && (!party || room.teams)) return WAITING_FOR_OPPONENT;
  if (room.teams && new Set(seated.map(({ team }) => team)).size < 2) {
    return ALL_ON_ONE_TEAM;
  }
  if (seated.length < 2 && !room.hold_start) return tr("Start alone, or wait for friends");
  const counts = { ready: seated.filter((member) => member.ready).length, total: seated.length };
  if (!room.hold_start) return READY_COUNT(counts);
  if (room.host) return READY_BUT_HOST_HOLDS(counts);
  return READY_BUT_ORGANISER_HOLDS(counts);
}

/**
 * What a screen reader is told. It would fall behind a count of seconds, or of a crowd getting ready.
 * @type {(room: RoomState, member: MemberState, isCounting: boolean) => string}
 */
function spokenSituation(room, member, isCounting) {
  if (isCounting) return tr("The next match starts soon.");
  if (room.tournament) return "";
  if (member.watching) return tr("You are watching.");
  return member.ready ? tr("You are ready.") : tr("You are not ready.");
}

/** @type {(app: App, room: RoomState) => import("../../shared/dom.js").Child} */
function advice(app, room) {
  const { tournament } = app.session;
  if (tournament?.room === room.name) return ENTRY.get()?.setView(app, tournament);
  if (isParty(app.catalog, room.mode)) return PARTY.get()?.roomCard(app, room);
  const isAlone = room.members.length === 1 && !room.tournament && !room.playing;
  if (isAlone && app.isHost) {
    const offer = button(tr("Play a bot here"), () => chooseBot(app), "small accent");
    return h("div.alone", null, h("p", null, tr("Invite a friend, or let a bot join you.")), offer);
  }
  return h("p", null, isAlone && tr("Invite a friend, or play while you wait."));
}

/**
 * @param {App} app
 * @param {boolean} [overMatch] Whether the room is in a dialog, which has a title of its own.
 * @returns {import("../app.js").Screen}
 */
export function roomScreen(app, overMatch = false) {
  const chat = chatPanel(app);
  const hasFreeSeat = (/** @type {RoomState} */ room) => seatedIn(room).length < room.seats;
  /** @param {boolean} watch */
  const setWatching = (watch) => app.send({ type: "join", room: app.session.room?.name, watch });
  const settings = async () =>
    (await import("../../shared/ui/room-settings.js")).roomSettingsDialog(app);

  function act() {
    const { room, member } = app.session;
    if (!room || room.tournament) return; // A tournament's sets start by themselves.
    const jumpsIn = room.playing && isParty(app.catalog, room.mode);
    if (!member?.watching) app.send({ type: "ready", ready: jumpsIn || !member?.ready });
    else if (hasFreeSeat(room)) setWatching(false);
  }

  /** @param {Event} event Its button is about to go, so the main one takes the focus. */
  function watch({ target }) {
    setWatching(true);
    const main =
      target instanceof Element && target.closest(".room")?.querySelector(".actions > *");
    if (main instanceof HTMLElement) main.focus();
  }

  /**
   * A game beside the room makes its player ready, which starts a party mode unless it is held.
   * @type {(room: RoomState, member: MemberState) => boolean}
   */
  function mayPlayBeside(room, { watching }) {
    if (room.tournament || watching || overMatch) return false;
    return !isParty(app.catalog, room.mode) || (room.hold_start && !room.playing);
  }

  /** @type {(room: RoomState, member: MemberState) => import("../../shared/dom.js").Child} */
  function actions(room, { watching, ready }) {
    const isFull = watching && !hasFreeSeat(room);
    let label = ready ? tr("Cancel ready") : tr("Ready");
    if (watching) label = isFull ? NO_FREE_SEAT : TAKE_SEAT;
    else if (room.playing && isParty(app.catalog, room.mode)) {
      if (stakeOf(app.session)) return null;
      label = JUMP_IN;
    }
    const begin = () => app.send({ type: "begin" });
    return h(
      "div.actions.row",
      null,
      button(label, act, ready ? "second" : "primary", { "aria-disabled": String(isFull) }),
      app.isHost && !room.playing && button(tr("Start now"), begin, "second"),
    );
  }

  function view() {
    const { session } = app;
    const { room, member } = session;
    if (!room || !member) return null;
    const count = room.playing ? "" : roomCount(session);
    const party = isParty(app.catalog, room.mode);
    const mayWatch = !member.watching && !room.playing && !room.tournament;
    const bar = h(
      "header.bar",
      null,
      button(tr("Leave"), () => app.leaveRoom(), "small"),
      h("h1", null, bdi(room.name)),
      button(tr("Invite"), () => app.openInvitation(), "small"),
    );
    const summary = h(
      "div.stack",
      null,
      h("p.situation", null, count || situation(room, party)),
      h("p.unseen", { role: "status" }, spokenSituation(room, member, Boolean(count))),
      advice(app, room),
      h("p.gold", null, describeSet(room)),
      termsView(app.catalog, room),
      !party && app.settings.statistics && h("small", null, describeEligibility(room.eligibility)),
    );
    const tools = h(
      "div.tools",
      null,
      mayPlayBeside(room, member) &&
        button(PLAY_WHILE_WAITING, () => app.playBeside(), "small accent"),
      button(tr("Room settings"), () => app.dialogs.load(settings), "small"),
      mayWatch && h("button.small", { type: "button", onclick: watch }, tr("Watch")),
      button(party ? tr("How to play") : tr("Controls"), () => app.openHelp(), "small"),
      button(SOMEONE_ELSES_TURN, () => app.endTurn(), "small"),
    );
    return h(
      "div.page.room",
      null,
      !overMatch && bar,
      h("div.summary", null, summary, tools),
      !room.tournament && actions(room, member),
      membersPanel(app),
      chat.view(),
    );
  }
  return { view, onEnter: act, close: chat.close };
}
