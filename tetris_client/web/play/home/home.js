// The first screen: a name, and one button that leads to the room where everyone is.

import { badge } from "../../shared/old/badge.js";
import { form } from "../../shared/old/controls.js";
import { button, h, isolated, setText } from "../../shared/old/dom.js";
import { capitalised, joinVerb } from "../../shared/words.js";
import { tournamentLine } from "../room/tournament-line.js";
import { nameField } from "./name-field.js";

/** @typedef {import("../../shared/net/events.js").Listing} Listing */

/** Those who arrive together at an empty server all ask for this room, and so they meet. */
const FIRST_ROOM = "Main room";

/**
 * Whether one who joins it gets to play.
 * @param {Listing} room
 */
function hasFreeSeat({ tournament, playing, players, seats }) {
  return tournament ? !playing : players < seats;
}

/** @param {Listing} room */
const crowd = (room) => room.players + room.watching;

/**
 * @param {import("../app.js").App} app
 * @returns {import("../app.js").Screen}
 */
export function homeScreen(app) {
  const field = nameField(app);
  field.input.autofocus = !app.name;
  const where = h("p.muted");
  const join = h("button.primary");
  const line = tournamentLine(app);
  let shownName = app.name;
  let picture = h("canvas");
  let pictured = "";
  field.input.before(picture);
  /** @type {string | null} */
  let explained = null;
  /** @type {(() => void) | null} What to do once the server has taken the name. */
  let next = null;
  /** The latest, which stays up while a new name is being tried. */
  let { lobby } = app.session;

  /** @param {(room: Listing) => boolean} suits */
  function busiest(suits) {
    const rooms = lobby.rooms.filter((room) => !room.locked && !app.removedFrom.has(room.name));
    return rooms.filter(suits).sort((one, other) => crowd(other) - crowd(one))[0];
  }

  /** @returns {import("../../shared/net/requests.js").Join} */
  function destination() {
    const isFree = !lobby.rooms.some(({ name }) => name === FIRST_ROOM);
    const open = busiest((room) => room.tournament && hasFreeSeat(room)) ?? busiest(hasFreeSeat);
    const own = app.tournament?.out ? null : app.tournament;
    const room = (own ?? open)?.name ?? (isFree ? FIRST_ROOM : null);
    return app.invitation ?? { type: "join", room, rules: app.ruleSet.name };
  }

  /** @param {() => void} act */
  const withName = (act) => () => {
    const name = field.read();
    if (!name) return;
    next = act;
    explained = null;
    app.rename(name);
    app.changed();
  };

  const play = withName(() => app.enter(destination()));
  const watch = withName(() => {
    const room = busiest((it) => it.playing && !it.tournament) ?? busiest(() => true);
    if (room) app.enter({ type: "join", room: room.name, watch: true });
    else app.go("rooms");
  });

  function update() {
    const { session, settings } = app;
    if (session.inLobby) lobby = session.lobby;
    const { room } = destination();
    const listing = lobby.rooms.find(({ name }) => name.toLowerCase() === room?.toLowerCase());
    const name = listing?.name ?? app.invitation?.room;
    const isEmpty = !lobby.total;
    if (listing) setText(where, `${isolated(listing.name)} · ${crowd(listing)} here`);
    else if (app.doorClosed) setText(where, "The door is closed");
    else if (!session.inLobby) setText(where, session.lost ? "Not connected" : "Connecting…");
    else
      setText(
        where,
        name ? isolated(name) : isEmpty ? "No room is open yet" : "No open room has a free seat",
      );
    const verb = listing ? joinVerb(listing) : "Join";
    const action =
      name === app.tournament?.name ? "Back to" : app.invitation?.watch ? "Watch" : verb;
    setText(
      join,
      name ? `${action} ${isolated(name)}` : app.doorClosed ? "Ask to come in" : "Start a room",
    );
    line.update();
    if (shownName !== app.name && session.welcome?.renamed) {
      // The organiser has chosen the name, or a seat code has, so the player should see it first.
      field.input.value = app.name;
      next = null;
    }
    shownName = app.name;

    const refused = session.lostCode === "bad_name" ? capitalised(session.lost ?? "") : "";
    const waiting = app.name && app.doorClosed && `${app.doorClosed} This page keeps trying.`;
    const explanation = refused || waiting || (app.isNumbered ? app.numberedName : "");
    if (explanation !== explained) {
      field.showProblem(explanation);
      if (refused) field.input.focus();
    }
    explained = explanation;

    const typed = field.input.value.trim();
    if (pictured !== typed + settings.values.palette) {
      pictured = typed + settings.values.palette;
      const fresh = badge(typed, settings.palette, 44);
      picture.replaceWith(fresh);
      picture = fresh;
    }
    if (next && app.isPlaced) {
      if (app.isNumbered) app.toast(app.numberedName, 8);
      next();
    }
    if (app.isPlaced || refused) next = null;
  }
  field.input.oninput = () => {
    field.showProblem("");
    update();
  };

  const more = h(
    "div.row",
    null,
    button(
      "All rooms",
      withName(() => app.go("rooms")),
      "quiet small",
    ),
    button(
      "Rankings",
      withName(() => app.go("rankings")),
      "quiet small",
    ),
    button("Settings", () => app.openSettings(), "quiet small"),
  );
  const element = h(
    "div.page.narrow.home",
    null,
    h("header", null, h("h1.logo", null, "Tetris"), where),
    line.element,
    form(play, field.element, join),
    h(
      "nav.stack",
      null,
      button(
        "Play alone",
        withName(() => app.go("solo")),
      ),
      button("Watch", watch),
      button("How to play", () => app.openHelp()),
      more,
    ),
  );
  return { element, update, onEnter: play };
}
