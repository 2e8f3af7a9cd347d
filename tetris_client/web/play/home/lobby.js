// Every room on the server: search, pages, joining, watching and making one.

import { bdi, button, h, isolated, memo, withClass } from "../../shared/dom.js";
import { ORGANISER } from "../../shared/generated/constants.js";
import { tr, trContext, trPlural } from "../../shared/translation.js";
import { form, inputOf, TextField } from "../../shared/ui/controls.js";
import { dotted, gameName, joinVerb, rulesName } from "../../shared/words.js";
import { rowWords, titleBar } from "../page.js";
import { moreChoices, roomModeChoice, rulesChoice } from "./game-choice.js";
import { MAKE_ROOM, NO_ROOM_MATCHES, SEATS_TAKEN } from "./generated/words.js";
import { joinLabel } from "./home.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../shared/generated/events.js").Listing} Listing */

/**
 * @param {App} app
 * @returns {import("../app.js").Screen}
 */
export function lobbyScreen(app) {
  const { page } = app.catalog.limits;
  let search = "";
  let { welcome } = app.session;
  const browse = (offset = 0) => app.send({ type: "browse", search, offset });

  function pager() {
    const { rooms, total, offset } = app.session.lobby;
    /** @type {(label: string, to: number, isThere: boolean) => import("../../shared/dom.js").Child} */
    const turn = (label, to, isThere) =>
      button(label, () => isThere && browse(to), "", { "aria-disabled": String(!isThere) });
    return h(
      "nav.row.pager",
      { "aria-label": tr("Pages") },
      turn(tr("Previous"), Math.max(0, offset - page), offset > 0),
      h("p.centred.muted", { role: "status" }, `${offset + 1}–${offset + rooms.length}`),
      turn(trContext("a page", "Next"), offset + page, offset + page < total),
    );
  }

  function view() {
    const { rooms, total, offset, online } = app.session.lobby;
    const none = search.trim() ? NO_ROOM_MATCHES : tr("No room is open yet");
    const found = total ? trPlural("{count} room", "{count} rooms", total) : none;
    const make = button(MAKE_ROOM, () => app.dialogs.open(newRoomDialog(app)), "primary");
    const rows = rooms.map((room) =>
      memo("li", { key: room.name }, room, () => listingRow(app, room)),
    );
    return h(
      "div.page",
      null,
      titleBar(app, tr("Rooms")),
      h("input", {
        type: "search",
        dir: "auto",
        value: search,
        maxLength: 48,
        placeholder: tr("Search by room, host or rules"),
        "aria-label": tr("Search"),
        oninput(event) {
          search = inputOf(event).value;
          browse();
        },
      }),
      h("p.muted", null, dotted(found, tr("{count} online", { count: online }))),
      h("ul.list", { "aria-label": tr("Rooms") }, rows),
      (total > page || offset > 0) && pager(),
      h("div.actions.stack", null, make),
    );
  }

  return {
    view,
    update() {
      // A new connection starts with no search.
      if (welcome !== app.session.welcome) browse();
      welcome = app.session.welcome;
    },
    close: () => app.send({ type: "browse" }),
  };
}

/**
 * @param {App} app
 * @param {Listing} listing
 */
function listingRow(app, listing) {
  const { name: room, tournament, players, seats, watching, host } = listing;
  const hostName = host === ORGANISER ? tr("the organiser") : isolated(host);
  const details = dotted(
    tournament && tr("Tournament"),
    tournament
      ? trPlural("{count} entrant", "{count} entrants", players)
      : SEATS_TAKEN({ count: players, seats }),
    watching && tr("{count} watching", { count: watching }),
    listing.playing && (tournament ? tr("started") : tr("playing")),
    listing.locked && tr("password"),
    rulesName(listing.rules),
    listing.mode !== "endless" && gameName(listing.mode),
    host !== room && !tournament && tr("host {name}", { name: hostName }),
  );
  const enter = (/** @type {boolean} */ watch) => () =>
    app.enter({ type: "join", room, watch, create: !listing.locked });
  return [
    rowWords(bdi(room), details),
    button(tr("Watch"), enter(true), "small", { "aria-label": tr("Watch {name}", { name: room }) }),
    button(joinVerb(listing), enter(false), "small accent", {
      "aria-label": joinLabel(room, listing),
    }),
  ];
}

/**
 * @param {App} app
 * @returns {import("../../shared/ui/dialogs.js").Dialog}
 */
function newRoomDialog(app) {
  const { limits, room_modes } = app.catalog;
  /** @type {{name: string, summary: string}} */
  let mode = room_modes[0];
  let showsAll = false;
  let wasAskedFor = false;
  const name = new TextField(tr("The room's name"), {
    placeholder: app.session.name,
    maxLength: 2 * limits.name,
    autofocus: true,
  });
  const password = new TextField(tr("Password, if you want one"), {
    type: "password",
    maxLength: limits.password,
  });
  function make() {
    const room = name.value.trim() || null;
    const rules = app.ruleSet.name;
    app.clash = null;
    wasAskedFor = true;
    app.enter({ type: "join", room, rules, password: password.value, only_new: true });
  }
  const submit = h("button.primary", null, tr("Make it"));
  function view() {
    name.problem = app.clash?.room === name.value.trim() ? app.clash.why : "";
    const choices = form(
      make,
      name.view(),
      roomModeChoice(app, mode, (chosen) => (mode = chosen)),
      rulesChoice(app, showsAll),
      (showsAll || password.value) && password.view(),
      moreChoices(showsAll, (isOpen) => (showsAll = isOpen)),
      submit,
    );
    return withClass("game-choice", choices);
  }
  /** The dialog closes as its player arrives in the new room, which always starts as a battle. */
  function close() {
    if (wasAskedFor && app.isHost && app.room?.mode !== mode.name) {
      app.hostChanges.configure({ mode: mode.name });
    }
  }
  app.clash = null;
  return { title: MAKE_ROOM, view, close };
}
