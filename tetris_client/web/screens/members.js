// The list of who is in a room, and the host's dialog for one of them.

import { bdi, button, fill, h, isolated, keyedList, setText } from "../dom.js";
import { badge } from "../draw/badge.js";
import { TEAM_COLOURS } from "../palette.js";
import { counted, describeHandicap, dotted, TEAM_NAMES } from "../words.js";
import { choice, section } from "./controls.js";
import { renameDialog } from "./name-field.js";
import { confirmDialog } from "./prompts.js";
import { speedsOf } from "./room-settings.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../net/events.js").MemberState} MemberState */
/** @typedef {ReturnType<typeof rowsOf>[number]} MemberRow */

const PERCENTS = [0, 25, 50, 75, 100, 125, 150, 200, 300, 400];
const NO_HANDICAP = { sent: 100, received: 100, speed: null };
/** @type {Record<string, string>} */
const TONES = { ready: "good", playing: "good", away: "warning", left: "warning" };

/**
 * The player comes first, then those with seats by team, those who watch, and those who have left.
 * @param {App} app
 * @param {import("../net/events.js").RoomState} room
 */
function rowsOf(app, room) {
  const { name, match } = app.session;
  const playing = new Set(room.playing ? match?.names : []);
  /** @param {MemberState} member */
  const order = (member) => (member.name === name ? -1 : member.watching ? 9 : (member.team ?? 0));
  /** @param {MemberState} member */
  function stateOf(member) {
    if (member.away) return "away";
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
      member.team !== null && `${TEAM_NAMES[member.team]} team`,
      (member.wins || hasLeft) && counted(member.wins, "win"),
      describeHandicap(member.handicap),
    );
    const state = hasLeft ? "left" : stateOf(member);
    const editable = !hasLeft && (app.isHost || isOwn);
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
      const { room, match } = app.session;
      const sources = [room, match, app.settings.palette];
      if (!room || sources.every((source, n) => source === shown[n])) return;
      shown = sources;
      show(rowsOf(app, room));
      const watching = room.members.filter((member) => member.watching).length;
      const seated = `${room.members.length - watching} of ${room.seats} seats`;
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
  const open = () => app.dialogs.open(app.isHost ? memberDialog(app, name) : renameDialog(app));
  const edit = button("Edit", open, "small");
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

/**
 * @param {App} app
 * @param {string} name
 * @returns {import("./dialogs.js").DialogView}
 */
function memberDialog(app, name) {
  const find = () => app.room?.members.find((member) => member.name === name);
  /** @param {Partial<import("../net/events.js").Handicap>} change */
  const handicap = (change) =>
    app.hostChanges.assign(name, { handicap: { ...NO_HANDICAP, ...find()?.handicap, ...change } });
  const teams = TEAM_NAMES.map((_, team) => team).slice(0, app.room?.teams);
  const team = choice(
    "Team",
    teams,
    (n) => TEAM_NAMES[n],
    (n) => app.hostChanges.assign(name, { team: n }),
  );
  const sent = choice(
    "Garbage sent",
    PERCENTS,
    (n) => `${n}%`,
    (n) => handicap({ sent: n }),
  );
  const received = choice(
    "Garbage received",
    PERCENTS,
    (n) => `${n}%`,
    (n) => handicap({ received: n }),
  );
  const speed = choice(
    "Starting speed",
    [null, ...speedsOf(app.catalog)],
    (n) => (n ? `${n} a second` : "The room's"),
    (n) => handicap({ speed: n }),
  );
  const remove = () => {
    const act = () => app.send({ type: "remove", player: name });
    app.dialogs.open(
      confirmDialog(
        "Remove this player?",
        `${isolated(name)} cannot come back to this room.`,
        "Remove",
        act,
      ),
    );
  };
  const last =
    name === app.session.name
      ? button("Change your name", () => app.dialogs.open(renameDialog(app)))
      : button("Remove from the room", remove, "danger");
  const note = h("small", null, "Everyone sees a handicap, and a match with one is not ranked.");
  const rows = h("div", null, team.element, sent.element, received.element, speed.element);
  return {
    title: name,
    element: h("div.stack", null, rows, note, last),
    isOver: () => !find() || !app.isHost,
    update() {
      const member = find();
      const idle = !app.room?.playing;
      const values = member?.handicap ?? NO_HANDICAP;
      team.element.hidden = typeof member?.team !== "number";
      team.set(member?.team ?? 0, idle);
      sent.set(values.sent, idle);
      received.set(values.received, idle);
      speed.set(values.speed, idle);
    },
  };
}
