// A room between matches: who is here and ready, its terms, and the chat.

import { describeOptions } from "../../shared/catalog.js";
import { now } from "../../shared/net/link.js";
import { bdi, button, fill, h, setAvailable, setText } from "../../shared/old/dom.js";
import {
  capitalised,
  describeCount,
  describeEligibility,
  describeSet,
  gameName,
} from "../../shared/words.js";
import { chatPanel } from "./chat.js";
import { membersPanel } from "./members.js";
import { describeEntry, describeForfeit } from "./tournament-line.js";

/** @typedef {import("../../shared/net/events.js").RoomState} RoomState */

/**
 * A few words for each of a room's terms. `changed` are those that a player would not expect.
 * @param {import("../../shared/catalog.js").Catalog} catalog
 * @param {RoomState} room
 */
function describeTerms(catalog, room) {
  const usual = [
    capitalised(room.rules),
    gameName(room.mode),
    room.teams && `${room.teams} teams`,
    room.first_to > 1 && `First to ${room.first_to}`,
    room.win_by_two && "Win by two",
    room.auto_start && `Starts with ${room.auto_start} ready`,
    room.locked && "Password",
  ];
  const changed = [
    ...describeOptions(catalog, room.options),
    room.speed > 1 && `Speed ${room.speed}`,
    !room.pauses && "No pauses",
    room.hold_start && `The ${room.host ? "host" : "organiser"} starts`,
    !room.guest_bots && "No guests' bots",
  ];
  return { usual: usual.filter(Boolean).map(String), changed: changed.filter(Boolean).map(String) };
}

/** @param {RoomState} room */
function situation(room) {
  const seated = room.members.filter((member) => !member.watching);
  if (room.playing) return "A match is on";
  if (room.tournament && room.champions.length) return "The set is over";
  if (room.tournament && room.hold_start) return "Waiting for the organiser";
  if (seated.length < 2) return seated.length ? "Waiting for an opponent…" : "Waiting for players…";
  if (room.teams && new Set(seated.map(({ team }) => team)).size < 2)
    return "Everyone is on one team";
  const ready = `${seated.filter((member) => member.ready).length} of ${seated.length} ready`;
  return room.hold_start
    ? `${ready}, and the ${room.host ? "host" : "organiser"} is holding the start`
    : ready;
}

/**
 * @param {import("../app.js").App} app
 * @param {boolean} [overMatch] Whether it is in a dialog, which has a title of its own.
 * @returns {import("../app.js").Screen}
 */
export function roomScreen(app, overMatch = false) {
  const headline = h("p.situation");
  const spoken = h("p.unseen", { role: "status" });
  const [set, ranked] = [h("p.gold"), h("small")];
  const advice = h("p");
  const terms = h("ul.tags", { "aria-label": "How this room plays" });
  const members = membersPanel(app);
  const chat = chatPanel(app);

  const hasFreeSeat = () => {
    const { room } = app.session;
    return Boolean(room && room.members.filter((member) => !member.watching).length < room.seats);
  };
  /** @param {boolean} watch */
  const setWatching = (watch) => app.send({ type: "join", room: app.session.room?.name, watch });
  function act() {
    const { room, member } = app.session;
    if (room?.tournament) return; // Its sets start by themselves.
    if (!member?.watching) app.send({ type: "ready", ready: !member?.ready });
    else if (hasFreeSeat()) setWatching(false);
  }
  const main = button("", act, "primary");
  const start = button("Start now", () => app.send({ type: "begin" }), "second");
  const watch = button(
    "Watch",
    () => {
      setWatching(true);
      main.focus();
    },
    "small",
  );
  const settings = async () =>
    (await import("../../shared/ui/room-settings.js")).roomSettingsDialog(app);

  const tools = h(
    "div.tools",
    null,
    button("Room settings", () => app.dialogs.load(settings), "small"),
    watch,
    button("Controls", () => app.openHelp(), "small"),
  );
  const bar = h(
    "header.bar",
    null,
    button("Leave", () => app.leaveRoom(), "small"),
    h("h1", null, bdi(app.session.room?.name ?? "")),
    button("Invite", () => app.openInvitation(), "small"),
  );
  const element = h(
    "div.page.room",
    null,
    !overMatch && bar,
    h(
      "div.summary",
      null,
      h("div.stack", null, headline, spoken, advice, set, terms, ranked),
      tools,
    ),
    !app.session.room?.tournament && h("div.actions.row", null, main, start),
    members.element,
    chat.element,
  );

  /** @type {RoomState | null} */
  let shown = null;
  let shownTerms = "";
  return {
    element,
    onEnter: act,
    close: chat.close,
    update() {
      const { room, member, clock, tournament } = app.session;
      if (!room || !member) return;
      const count = room.playing ? "" : describeCount(room, clock.read(now()));
      setText(headline, count || situation(room));
      // A screen reader would fall behind a count of seconds, or of a crowd getting ready.
      const own = member.watching
        ? "You are watching."
        : member.ready
          ? "You are ready."
          : "You are not ready.";
      setText(spoken, count ? "The next match starts soon." : room.tournament ? "" : own);
      const entry = tournament?.room === room.name ? `${describeEntry(tournament)}.` : "";
      const isAlone = room.members.length === 1 && !room.tournament && !room.playing;
      if (entry) setText(advice, `${entry} ${describeForfeit(app.session)}`);
      else setText(advice, isAlone ? "Invite a friend, or leave to play alone." : "");
      chat.update();
      members.update();
      if (room === shown) return;
      shown = room;
      setText(set, describeSet(room));
      setText(ranked, describeEligibility(room.eligibility));
      const { usual, changed } = describeTerms(app.catalog, room);
      if (shownTerms !== `${usual} ${changed}`) {
        shownTerms = `${usual} ${changed}`;
        fill(
          terms,
          ...usual.map((text) => h("li", null, text)),
          ...changed.map((text) => h("li.gold", null, text)),
        );
      }
      const seat = hasFreeSeat() ? "Take a seat" : "No seat is free";
      setText(main, member.watching ? seat : member.ready ? "Cancel ready" : "Ready");
      setAvailable(main, !member.watching || hasFreeSeat());
      main.className = member.ready ? "second" : "primary";
      start.hidden = !app.isHost || room.playing;
      watch.hidden = member.watching || room.playing || Boolean(room.tournament);
    },
  };
}
