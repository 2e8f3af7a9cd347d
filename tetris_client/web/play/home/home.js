// The first screen: a name, and one button that leads to the room where everyone is.

import { isParty } from "../../shared/catalog.js";
import { button, h, isolated } from "../../shared/dom.js";
import { FIRST_ROOM } from "../../shared/generated/constants.js";
import { tr } from "../../shared/translation.js";
import { form } from "../../shared/ui/controls.js";
import { dotted } from "../../shared/words.js";
import {
  BACK_TO_ROOM,
  COUNT_LOOKING,
  FIND_MATCH,
  SOMEONE_ELSES_TURN,
  START_ROOM,
} from "../generated/words.js";
import { tournamentLine } from "../on-demand.js";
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
  const watch = withName(() => {
    const room = busiest((it) => it.playing && !it.tournament) ?? busiest(() => true);
    if (room) app.enter({ type: "join", room: room.name, watch: true });
    else app.go("rooms");
  });
  const find = withName(() => app.session.inLobby && app.findMatch());
  const goTo = (/** @type {string} */ page) => withName(() => app.go(page));

  function update() {
    if (app.session.inLobby) lobby = app.session.lobby;
    who.update();
  }

  /** @type {(room: string, listing?: Listing) => string} */
  function describePlace(room, listing) {
    const { session } = app;
    if (listing) return dotted(isolated(room), tr("{count} here", { count: crowd(listing) }));
    if (isDoorClosed()) return tr("The door is closed");
    if (!session.inLobby) return session.lost ? tr("Not connected") : tr("Connecting…");
    if (room) return isolated(room);
    const hasRooms = lobby.total > lobby.rooms.filter((it) => it.tournament).length;
    return hasRooms ? tr("No open room has a free seat") : tr("No room is open yet");
  }

  /** @type {(room: string, listing?: Listing) => string} */
  function playLabel(room, listing) {
    const { invitation } = app.joining;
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
    const text =
      listing.mode === "boss" ? tr("A boss fight is on. Jump in!") : tr("A climb is on. Jump in!");
    return h("small", null, text);
  }

  function view() {
    const entry = destination();
    const wanted = (entry.type === "join" && entry.room) || "";
    const listing = lobby.rooms.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
    const room = listing?.name ?? (app.joining.invitation ? wanted : "");
    const where = h("p.muted", null, describePlace(room, listing));
    return h(
      "div.page.narrow.home",
      null,
      h("header", null, h("h1.logo", null, tr("Tetris")), where),
      tournamentLine(app),
      form(
        play,
        who.view(),
        h(
          "button.primary",
          null,
          playLabel(room, listing),
          entry.type === "join" && !entry.watch && goingOn(listing),
        ),
      ),
      h(
        "nav.stack",
        null,
        button(
          dotted(FIND_MATCH, lobby.looking > 0 && COUNT_LOOKING({ count: lobby.looking })),
          find,
        ),
        button(tr("Play alone"), goTo("solo")),
        h(
          "div.row",
          null,
          button(tr("Watch"), watch),
          button(tr("How to play"), () => app.openHelp()),
        ),
        app.name && button(SOMEONE_ELSES_TURN, () => app.endTurn()),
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
