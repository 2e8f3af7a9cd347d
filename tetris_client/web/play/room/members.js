// The list of who is in a room.

import { named } from "../../shared/catalog.js";
import { bdi, button, h, memo } from "../../shared/dom.js";
import { badge } from "../../shared/draw/badge.js";
import { TEAM_COLOURS } from "../../shared/generated/tables.js";
import { tr, trContext, trPlural } from "../../shared/translation.js";
import { section } from "../../shared/ui/controls.js";
import { describeHandicap, dotted, teamName } from "../../shared/words.js";
import { face } from "../bots/face.js";
import { BOTS_CSS, styled } from "../on-demand.js";
import { rowWords } from "../page.js";
import { ADD_BOT, CLEAR_HANDICAPS, SUGGEST_HANDICAPS } from "./generated/words.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../shared/generated/events.js").MemberState} MemberState */
/** @typedef {ReturnType<typeof rowsOf>[number]} MemberRow */

/** The text and the tone of each state. */
const STATES = {
  ready: [tr("ready"), "good"],
  here: [tr("here"), "good"],
  playing: [tr("playing"), "good"],
  away: [tr("away"), "warning"],
  left: [trContext("has left the room", "left"), "warning"],
  watching: [tr("watching"), "muted"],
  unready: [tr("not ready"), "muted"],
};

/**
 * The player comes first, then those with seats by team, those who watch, and those who have left.
 * @param {App} app
 * @param {import("../../shared/generated/events.js").RoomState} room
 */
function rowsOf(app, room) {
  const { name, match, muted } = app.session;
  const playing = new Set(room.playing && !match?.isSolo ? match?.names : []);
  /** @param {MemberState} member */
  const order = (member) => (member.name === name ? -1 : member.watching ? 9 : (member.team ?? 0));
  /** @type {(member: MemberState) => keyof typeof STATES} */
  function stateOf(member) {
    if (member.away) return "away";
    if (room.tournament && !member.watching && !room.playing) return "here";
    if (member.ready) return "ready";
    return playing.has(member.name) ? "playing" : member.watching ? "watching" : "unready";
  }
  const present = [...room.members].sort((one, other) => order(one) - order(other));
  return [...present, ...room.departed].map((member, index) => {
    const hasLeft = index >= present.length;
    const isOwn = !hasLeft && member.name === name;
    return {
      member,
      state: hasLeft ? /** @type {const} */ ("left") : stateOf(member),
      isOwn,
      isHost: !hasLeft && member.name === room.host,
      isMuted: muted.includes(member.name),
      editable: !hasLeft && (!member.level || app.isHost),
      palette: app.settings.values.palette,
    };
  });
}

/** @param {App} app */
export function membersPanel(app) {
  const { room } = app.session;
  if (!room) return null;
  const rows = rowsOf(app, room).map((row) => {
    const { name, team } = row.member;
    const key = `${row.state === "left"} ${name}`;
    const style = { "--team": team === null ? "" : TEAM_COLOURS[team] };
    return memo(row.isOwn ? "li.own" : "li", { key, style }, row, () => memberRow(app, row));
  });
  const watching = room.members.filter((member) => member.watching).length;
  const players = room.members.length - watching;
  const seated = room.tournament
    ? tr("{count} here to play", { count: players })
    : tr("{players} of {seats} seats", { players, seats: room.seats });
  return section(
    dotted(seated, watching && tr("{count} watching", { count: watching })),
    h("ul.list.members", { tabIndex: 0, "aria-label": tr("Players") }, rows),
    app.isHost && hostButtons(app, room, players),
  );
}

/** @param {App} app */
export function chooseBot(app) {
  const part = styled(import("../bots/add-dialog.js"), BOTS_CSS);
  app.dialogs.load(async () => (await part).addBotDialog(app));
}

/**
 * @param {App} app
 * @param {import("../../shared/generated/events.js").RoomState} room
 * @param {number} players
 */
function hostButtons(app, room, players) {
  const set = (/** @type {boolean} */ suggested) => () =>
    app.send({ type: "set_handicaps", suggested });
  const maySuggest =
    !room.playing && named(app.catalog.room_modes, room.mode).attacks && players > 1;
  const hasAny = !room.playing && room.members.some(({ handicap }) => describeHandicap(handicap));
  const mayAdd = players < room.seats;
  if (!maySuggest && !hasAny && !mayAdd) return null;
  return h(
    "div.tools",
    null,
    mayAdd && button(ADD_BOT, () => chooseBot(app), "small"),
    maySuggest && button(SUGGEST_HANDICAPS, set(true), "small"),
    hasAny && button(CLEAR_HANDICAPS, set(false), "small"),
  );
}

/**
 * @param {App} app
 * @param {MemberRow} row
 */
function memberRow(app, { member, state, isOwn, isHost, isMuted, editable }) {
  const { name, team, wins } = member;
  const details = dotted(
    isOwn && tr("you"),
    isHost && tr("host"),
    member.bot && !member.level && tr("bot"),
    isMuted && tr("muted"),
    team !== null && teamName(team),
    (wins || state === "left") && trPlural("{count} win", "{count} wins", wins),
    describeHandicap(member.handicap),
  );
  const fetchDialog = async () => (await import("./member-dialog.js")).memberDialog(app, name);
  const edit = () => (isOwn && !app.isHost ? app.openPlayer() : app.dialogs.load(fetchDialog));
  const [text, className] = STATES[state];
  return [
    h(
      "span.picture",
      null,
      member.level
        ? face(app, member.level, "badge cells")
        : badge(name, app.settings.palette, 36, member.badge),
    ),
    rowWords(bdi(name), details),
    h("span.state", { className }, text),
    editable && button("•••", edit, "small edit", { "aria-label": tr("Edit {name}", { name }) }),
  ];
}
