// The first screen: who is playing, the way to the room where everyone is, and the other choices.

import { isParty } from "../../shared/catalog.js";
import { button, h, isolated, withClass } from "../../shared/dom.js";
import { picture } from "../../shared/draw/picture.js";
import { FIRST_ROOM } from "../../shared/generated/constants.js";
import { PICTURES } from "../../shared/generated/tables.js";
import { tr } from "../../shared/translation.js";
import { form } from "../../shared/ui/controls.js";
import { dotted } from "../../shared/words.js";
import { BACK_TO_ROOM, SOMEONE_ELSES_TURN, START_ROOM } from "../generated/words.js";
import { tournamentLine } from "../on-demand.js";
import { card, choices } from "./choices.js";
import { whoPanel } from "./who.js";

/** @typedef {import("../../shared/generated/events.js").Listing} Listing */

/**
 * Whether one who joins the room gets to play.
 * @param {Listing} room
 */
function hasFreeSeat({ tournament, may_enter, players, seats }) {
  return tournament ? may_enter : players < seats;
}

/**
 * What the button that leads into a room says.
 * @param {string} name
 * @param {Listing} [listing]
 */
export function joinLabel(name, listing) {
  if (!listing?.tournament) return tr("Join {name}", { name });
  return listing.may_enter ? tr("Enter {name}", { name }) : tr("Open {name}", { name });
}

/** @param {Listing} room */
const crowd = (room) => room.players + room.watching;

/**
 * @param {import("../app.js").App} app
 * @returns {import("../app.js").Screen}
 */
export function homeScreen(app) {
  const who = whoPanel(app, () => app.joining.invitation && play());
  const isDoorClosed = () => app.session.lostCode === "door_closed";
  /** The latest lobby, which stays up while a new name is being tried. */
  let { lobby } = app.session;
  /** @type {unknown} The welcome after which the player's progress was asked for. */
  let askedAfter = null;

  /** @param {(room: Listing) => boolean} suits */
  function busiest(suits) {
    const rooms = lobby.rooms.filter(
      (room) => !room.locked && !lobby.removed_from.includes(room.name),
    );
    return rooms.filter(suits).sort((one, other) => crowd(other) - crowd(one))[0];
  }

  /** @returns {import("../../shared/links.js").Entry} */
  function destination() {
    const isFree = !lobby.rooms.some(({ name }) => name === FIRST_ROOM);
    const open =
      busiest((room) => room.tournament && hasFreeSeat(room)) ??
      busiest((room) => room.is_class && hasFreeSeat(room)) ??
      busiest(hasFreeSeat);
    const own = app.tournament?.out ? null : app.tournament;
    const room = (own ?? open)?.name ?? (isFree ? FIRST_ROOM : null);
    return app.joining.invitation ?? { type: "join", room, rules: app.ruleSet.name };
  }

  /** @param {() => void} act It waits until the server has taken a name that was typed. */
  const withName = (act) => () => {
    const name = app.name || who.field.read();
    const withOwnLobby = () => {
      update();
      act();
    };
    if (app.name) withOwnLobby();
    else if (name) app.identify(name, withOwnLobby);
  };

  /** One who turns out to have a seat already stays in it, unless a link leads elsewhere. */
  function join() {
    const { room, match } = app.session;
    if (app.joining.invitation || !(room || match)) app.enter(destination());
  }

  const play = withName(join);
  const goTo = (/** @type {string} */ page) => withName(() => app.go(page));

  function update() {
    if (app.session.inLobby) lobby = app.session.lobby;
    if (app.name && app.session.inLobby && askedAfter !== app.session.welcome) {
      askedAfter = app.session.welcome;
      app.send({ type: "fetch_progress" });
    }
    who.update();
  }

  /** @type {(room: string, listing?: Listing) => string} */
  function describePlace(room, listing) {
    const { session } = app;
    if (listing) return tr("{count} here", { count: crowd(listing) });
    if (isDoorClosed()) return tr("The door is closed");
    if (!session.inLobby) return session.lost ? tr("Not connected") : tr("Connecting…");
    if (room || app.joining.invitation) return "";
    const hasRooms = lobby.total > lobby.rooms.filter((it) => it.tournament).length;
    return hasRooms ? tr("No open room has a free seat") : tr("No room is open yet");
  }

  /** @type {(room: string, listing?: Listing) => string} */
  function playLabel(room, listing) {
    const { invitation } = app.joining;
    if (invitation?.type === "solo" && invitation.daily) return tr("Play today's challenge");
    if (invitation && invitation.type !== "join") return tr("Play");
    if (!room) return isDoorClosed() ? tr("Ask to come in") : START_ROOM;
    if (room === app.tournament?.name) return BACK_TO_ROOM({ name: isolated(room) });
    if (invitation?.watch) return tr("Watch {name}", { name: isolated(room) });
    return joinLabel(isolated(room), listing);
  }

  /** @param {Listing} [listing] */
  function goingOn(listing) {
    if (!listing?.playing || !isParty(app.catalog, listing.mode) || !hasFreeSeat(listing)) {
      return null;
    }
    return listing.mode === "boss"
      ? tr("A boss fight is on. Jump in!")
      : tr("A climb is on. Jump in!");
  }

  function view() {
    const entry = destination();
    const wanted = (entry.type === "join" && entry.room) || "";
    const listing = lobby.rooms.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
    const room = listing?.name ?? (app.joining.invitation ? wanted : "");
    const isJoining = entry.type === "join" && !entry.watch;
    const detail = dotted(describePlace(room, listing), isJoining && goingOn(listing));
    const isEmpty = app.name && !listing && !app.joining.invitation;
    const way = card("way", [playLabel(room, listing), detail], { className: "primary" });
    const joinButton = withClass(isEmpty ? "way empty" : "way", way);
    const logo = [picture(PICTURES.logo, app.settings.palette), h("h1.logo", null, tr("Tetris"))];
    /** @type {(label: string, act: () => void) => import("../../shared/dom.js").Child} */
    const further = (label, act) => button(label, act, "quiet small");
    return h(
      "div.page.home",
      null,
      h("header", null, h("div.brand", null, logo), who.known()),
      tournamentLine(app),
      withClass(app.name ? "" : "asking", form(play, who.view(), joinButton)),
      choices(app, lobby.looking, withName),
      h(
        "nav",
        null,
        further(tr("All rooms"), goTo("rooms")),
        further(tr("Rankings"), goTo("rankings")),
        further(tr("How to play"), () => app.openHelp()),
        further(tr("Settings"), () => app.openSettings()),
        app.name && further(SOMEONE_ELSES_TURN, () => app.endTurn()),
      ),
    );
  }
  return { update, view, onEnter: play };
}
