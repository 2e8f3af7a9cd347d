// The first screen: a name, and one button that leads to the room where everyone is.

import { button, h, isolated, redraw } from "../../shared/dom.js";
import { badge } from "../../shared/draw/badge.js";
import { FIRST_ROOM } from "../../shared/generated/constants.js";
import { tr } from "../../shared/translation.js";
import { form } from "../../shared/ui/controls.js";
import { toast } from "../../shared/ui/messages.js";
import { dotted } from "../../shared/words.js";
import { BACK_TO_ROOM, START_ROOM } from "../generated/words.js";
import { joinLabel } from "../page.js";
import { tournamentLine } from "../room/tournament-line.js";
import { NameField } from "./name-field.js";

/** @typedef {import("../../shared/generated/events.js").Listing} Listing */

/**
 * Whether one who joins the room gets to play.
 * @param {Listing} room
 */
function hasFreeSeat({ tournament, playing, players, seats }) {
  return tournament ? !playing : players < seats;
}

/** @param {Listing} room */
const crowd = (room) => room.players + room.watching;

/**
 * What the server has to say about the player's name. Empty if nothing.
 * @param {import("../app.js").App} app
 */
function remarkOnName(app) {
  const { step } = app.joining;
  if (step.name === "bad_name") return step.why;
  if (step.name === "shut_out" && app.name) return `${step.why} ${tr("This page keeps trying.")}`;
  return app.isNumbered ? app.numberedName : "";
}

/**
 * @param {import("../app.js").App} app
 * @returns {import("../app.js").Screen}
 */
export function homeScreen(app) {
  const field = new NameField(app);
  field.onInput = () => {
    field.problem = "";
  };
  const autofocus = !app.name;
  let shownName = app.name;
  /** @type {string | null} */
  let remarked = null;
  /** @type {(() => void) | null} What to do once the server has taken the name. */
  let next = null;
  /** The latest lobby, which stays up while a new name is being tried. */
  let { lobby } = app.session;

  /** @param {(room: Listing) => boolean} suits */
  function busiest(suits) {
    const rooms = lobby.rooms.filter(
      (room) => !room.locked && !lobby.removed_from.includes(room.name),
    );
    return rooms.filter(suits).sort((one, other) => crowd(other) - crowd(one))[0];
  }

  /** @returns {import("../../shared/generated/requests.js").Join} */
  function destination() {
    const isFree = !lobby.rooms.some(({ name }) => name === FIRST_ROOM);
    const open = busiest((room) => room.tournament && hasFreeSeat(room)) ?? busiest(hasFreeSeat);
    const own = app.tournament?.out ? null : app.tournament;
    const room = (own ?? open)?.name ?? (isFree ? FIRST_ROOM : null);
    return app.joining.invitation ?? { type: "join", room, rules: app.ruleSet.name };
  }

  /** @param {() => void} act */
  const withName = (act) => () => {
    const name = field.read();
    if (!name) return;
    next = act;
    remarked = null;
    app.rename(name);
    redraw();
  };

  const play = withName(() => app.enter(destination()));
  const watch = withName(() => {
    const room = busiest((it) => it.playing && !it.tournament) ?? busiest(() => true);
    if (room) app.enter({ type: "join", room: room.name, watch: true });
    else app.go("rooms");
  });
  const goTo = (/** @type {string} */ page) => withName(() => app.go(page));

  function update() {
    const { session } = app;
    if (session.inLobby) lobby = session.lobby;
    if (shownName !== app.name && session.welcome?.renamed) {
      // The organiser has chosen the name, or a seat code has, so the player should see it first.
      field.value = app.name;
      next = null;
    }
    shownName = app.name;
    const isRefused = app.joining.step.name === "bad_name";
    const remark = remarkOnName(app);
    if (remark !== remarked) {
      field.problem = remark;
      if (isRefused) field.focus();
    }
    remarked = remark;
    if (next && app.isPlaced) {
      if (app.isNumbered) toast(app.numberedName, 8);
      next();
    }
    if (app.isPlaced || isRefused) next = null;
  }

  /** @type {(room: string, listing?: Listing) => string} */
  function describePlace(room, listing) {
    const { session } = app;
    if (listing) return dotted(isolated(room), tr("{count} here", { count: crowd(listing) }));
    if (app.joining.step.name === "shut_out") return tr("The door is closed");
    if (!session.inLobby) return session.lost ? tr("Not connected") : tr("Connecting…");
    if (room) return isolated(room);
    return lobby.total ? tr("No open room has a free seat") : tr("No room is open yet");
  }

  /** @type {(room: string, listing?: Listing) => string} */
  function playLabel(room, listing) {
    const { step, invitation } = app.joining;
    if (!room) return step.name === "shut_out" ? tr("Ask to come in") : START_ROOM;
    if (room === app.tournament?.name) return BACK_TO_ROOM({ name: isolated(room) });
    if (invitation?.watch) return tr("Watch {name}", { name: isolated(room) });
    return joinLabel(isolated(room), listing);
  }

  function view() {
    const wanted = destination().room?.toLowerCase();
    const listing = lobby.rooms.find(({ name }) => name.toLowerCase() === wanted);
    const room = listing?.name ?? app.joining.invitation?.room ?? "";
    const where = h("p.muted", null, describePlace(room, listing));
    return h(
      "div.page.narrow.home",
      null,
      h("header", null, h("h1.logo", null, tr("Tetris")), where),
      tournamentLine(app),
      form(
        play,
        field.view({ autofocus }, badge(field.value.trim(), app.settings.palette, 44)),
        h("button.primary", null, playLabel(room, listing)),
      ),
      h(
        "nav.stack",
        null,
        button(tr("Play alone"), goTo("solo")),
        button(tr("Watch"), watch),
        button(tr("How to play"), () => app.openHelp()),
        h(
          "div.row",
          null,
          button(tr("All rooms"), goTo("rooms"), "quiet small"),
          button(tr("Rankings"), goTo("rankings"), "quiet small"),
          button(tr("Settings"), () => app.openSettings(), "quiet small"),
        ),
      ),
    );
  }
  return { update, view, onEnter: play };
}
