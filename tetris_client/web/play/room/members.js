// The list of who is in a room.

import { badge } from "../../shared/old/badge.js";
import { section } from "../../shared/old/controls.js";
import { bdi, button, fill, h, keyedList, setText } from "../../shared/old/dom.js";
import { TEAM_COLOURS } from "../../shared/palette.js";
import { counted, describeHandicap, dotted, teamName } from "../../shared/words.js";
import { renameDialog } from "../home/name-field.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../shared/net/events.js").MemberState} MemberState */
/** @typedef {ReturnType<typeof rowsOf>[number]} MemberRow */

/** @type {Record<string, string>} */
const TONES = { ready: "good", here: "good", playing: "good", away: "warning", left: "warning" };

/**
 * The player comes first, then those with seats by team, those who watch, and those who have left.
 * @param {App} app
 * @param {import("../../shared/net/events.js").RoomState} room
 */
function rowsOf(app, room) {
  const { name, match, muted } = app.session;
  const playing = new Set(room.playing ? match?.names : []);
  /** @param {MemberState} member */
  const order = (member) => (member.name === name ? -1 : member.watching ? 9 : (member.team ?? 0));
  /** @param {MemberState} member */
  function stateOf(member) {
    if (member.away) return "away";
    if (room.tournament && !member.watching && !room.playing) return "here";
    if (member.ready) return "ready";
    return playing.has(member.name) ? "playing" : member.watching ? "watching" : "not ready";
  }
  const present = [...room.members].sort((one, other) => order(one) - order(other));
  return [...present, ...room.departed].map((member, index) => {
    const hasLeft = index >= present.length;
    const isOwn = !hasLeft && member.name === name;
    const details = dotted(
      isOwn && "you",
      !hasLeft && member.name === room.host && "host",
      member.bot && "bot",
      muted.includes(member.name) && "muted",
      member.team !== null && teamName(member.team),
      (member.wins || hasLeft) && counted(member.wins, "win"),
      describeHandicap(member.handicap),
    );
    const state = hasLeft ? "left" : stateOf(member);
    // A new name is a new connection, which would forfeit a match or a set.
    const mayRename = !room.playing && !room.tournament;
    const editable = !hasLeft && (app.isHost || !isOwn || mayRename);
    return {
      name: member.name,
      team: member.team,
      details,
      state,
      isOwn,
      editable,
      palette: app.settings.values.palette,
    };
  });
}

/** @param {App} app */
export function membersPanel(app) {
  const list = h("ul.list.members", { tabIndex: 0, "aria-label": "Players" });
  const element = section("", list);
  const show = keyedList(
    list,
    (/** @type {MemberRow} */ row) => `${row.state === "left"} ${row.name}`,
    ({ name }) => memberRow(app, name),
  );
  /** @type {unknown[]} */
  let shown = [];
  return {
    element,
    update() {
      const { room, match, muted } = app.session;
      const sources = [room, match, muted, app.settings.palette];
      if (!room || sources.every((source, n) => source === shown[n])) return;
      shown = sources;
      show(rowsOf(app, room));
      const watching = room.members.filter((member) => member.watching).length;
      const playing = room.members.length - watching;
      const seated = room.tournament
        ? `${playing} here to play`
        : `${playing} of ${room.seats} seats`;
      setText(element.children[0], dotted(seated, watching && `${watching} watching`));
    },
  };
}

/**
 * @param {App} app
 * @param {string} name
 */
function memberRow(app, name) {
  const [picture, details, state] = [h("span.picture"), h("small"), h("span")];
  const fetchDialog = async () => (await import("./member-dialog.js")).memberDialog(app, name);
  const isOwn = name === app.session.name;
  const open = () =>
    isOwn && !app.isHost ? app.dialogs.open(renameDialog(app)) : app.dialogs.load(fetchDialog);
  const edit = button("•••", open, "small edit");
  edit.setAttribute("aria-label", `Edit ${name}`);
  const element = h(
    "li",
    null,
    picture,
    h("div.words", null, h("b", null, bdi(name)), details),
    state,
    edit,
  );
  let palette = "";
  return {
    element,
    /** @param {MemberRow} row */
    show(row) {
      if (palette !== row.palette) fill(picture, badge(name, app.settings.palette));
      palette = row.palette;
      setText(details, row.details);
      setText(state, row.state);
      state.className = `state ${TONES[row.state] ?? "muted"}`;
      edit.hidden = !row.editable;
      element.classList.toggle("own", row.isOwn);
      element.style.setProperty("--team", row.team === null ? "" : TEAM_COLOURS[row.team]);
    },
  };
}
