// Every room on the server: search, pages, joining, watching and making one.

import { form, segments, textField } from "../../shared/old/controls.js";
import {
  bdi,
  button,
  fill,
  h,
  isolated,
  keyedList,
  setAvailable,
  setText,
} from "../../shared/old/dom.js";
import { capitalised, counted, dotted, gameName, joinVerb } from "../../shared/words.js";
import { rowWords, titleBar } from "../page.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../shared/net/events.js").Listing} Listing */

/**
 * @param {App} app
 * @returns {import("../app.js").Screen}
 */
export function lobbyScreen(app) {
  const { page } = app.catalog.limits;
  const search = h("input", {
    type: "search",
    dir: "auto",
    maxLength: 48,
    placeholder: "Search by room, host or rules",
    "aria-label": "Search",
  });
  const browse = (offset = 0) => app.send({ type: "browse", search: search.value, offset });
  search.oninput = () => browse();
  let { welcome } = app.session;

  const list = h("ul.list", { "aria-label": "Rooms" });
  const showRooms = keyedList(
    list,
    (/** @type {Listing} */ room) => room.name,
    (room) => listingRow(app, room.name),
  );
  const status = h("p.muted");
  const position = h("p.centred.muted", { role: "status" });
  /** @param {number} pages */
  const turn = (pages) => {
    const { offset, total } = app.session.lobby;
    if (offset + pages * page < total) browse(Math.max(0, offset + pages * page));
  };
  const [previous, next] = [button("Previous", () => turn(-1)), button("Next", () => turn(1))];
  const pager = h("nav.row.pager", { "aria-label": "Pages" }, previous, position, next);
  const make = button("Make a room", () => app.dialogs.open(newRoomDialog(app)), "primary");

  return {
    element: h(
      "div.page",
      null,
      titleBar(app, "Rooms"),
      search,
      status,
      list,
      pager,
      h("div.actions.stack", null, make),
    ),
    update() {
      const { rooms, total, offset, online } = app.session.lobby;
      // A new connection starts with no search.
      if (welcome !== app.session.welcome) browse();
      welcome = app.session.welcome;
      showRooms(rooms);
      const none = search.value.trim() ? "No room matches" : "No room is open yet";
      setText(status, dotted(total ? counted(total, "room") : none, `${online} online`));
      pager.hidden = total <= page && !offset;
      setText(position, `${offset + 1}–${offset + rooms.length}`);
      setAvailable(previous, offset > 0);
      setAvailable(next, offset + page < total);
    },
    close: () => app.send({ type: "browse" }),
  };
}

/**
 * @param {App} app
 * @param {string} name
 */
function listingRow(app, name) {
  const words = h("div.words");
  const [watch, join] = ["Watch", "Join"].map((verb) => {
    const control = button(
      verb,
      () => app.enter({ type: "join", room: name, watch: verb === "Watch" }),
      "small",
    );
    control.setAttribute("aria-label", `${verb} ${name}`);
    return control;
  });
  join.classList.add("accent");
  return {
    element: h("li", null, words, watch, join),
    /** @param {Listing} room */
    show(room) {
      const details = dotted(
        room.tournament && "Tournament",
        room.tournament ? counted(room.players, "entrant") : `${room.players} of ${room.seats}`,
        room.watching && `${room.watching} watching`,
        room.playing && (room.tournament ? "started" : "playing"),
        room.locked && "password",
        capitalised(room.rules),
        room.mode !== "endless" && gameName(room.mode),
        room.host !== name && !room.tournament && `host ${isolated(room.host)}`,
      );
      const verb = joinVerb(room);
      setText(join, verb);
      join.setAttribute("aria-label", `${verb} ${name}`);
      fill(words, rowWords(bdi(name), details));
    },
  };
}

/**
 * @param {App} app
 * @returns {import("../../shared/old/dialogs.js").DialogView}
 */
function newRoomDialog(app) {
  const { limits, rule_sets } = app.catalog;
  const name = textField("The room's name", {
    placeholder: app.session.name,
    maxLength: 2 * limits.name,
    autofocus: true,
  });
  const password = textField("Password, if you want one", {
    type: "password",
    maxLength: limits.password,
  });
  const rules = segments(
    "Rules",
    rule_sets,
    (each) => capitalised(each.name),
    (each) => app.settings.change({ rules: each.name }),
  );
  const make = () => {
    const room = name.input.value.trim() || null;
    const isTaken = app.session.lobby.rooms.some(
      (each) => each.name.toLowerCase() === room?.toLowerCase(),
    );
    name.showProblem(isTaken ? "There is already a room of that name." : "");
    if (!isTaken)
      app.enter({ type: "join", room, rules: app.ruleSet.name, password: password.input.value });
  };
  return {
    title: "Make a room",
    element: form(
      make,
      name.element,
      rules.element,
      password.element,
      h("button.primary", null, "Make it"),
    ),
    update: () => rules.set(app.ruleSet, app.ruleSet.summary),
  };
}
