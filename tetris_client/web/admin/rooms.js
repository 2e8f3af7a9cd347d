// Every room, and making one of the organiser's.

import { section } from "../shared/old/controls.js";
import { button, h, isolated } from "../shared/old/dom.js";
import { capitalised, dotted } from "../shared/words.js";
import { choiceField, nameField } from "./fields.js";
import { rowList, viewLink } from "./rows.js";

/** @typedef {import("./organiser.js").Organiser} Organiser */

const STATES = { waiting: "Waiting", held: "Start held", playing: "Playing", paused: "Paused" };

/** @param {import("./answers.js").RoomRow} room */
export function describeRoom({ state, seated, watching, host, tournament }) {
  const owner = host ? `hosted by ${isolated(host)}` : "yours";
  return dotted(
    STATES[state],
    `${seated} seated`,
    watching && `${watching} watching`,
    tournament ? `a set of ${isolated(tournament)}` : owner,
  );
}

/** @param {import("../shared/catalog.js").Catalog} catalog */
export function rulesField({ rule_sets }) {
  const names = rule_sets.map(({ name }) => name);
  return choiceField("Rules", names, capitalised, "modern");
}

/**
 * @param {Organiser} organiser
 * @returns {import("./organiser.js").View}
 */
export function roomsView(organiser) {
  const list = rowList(
    "Rooms",
    "There are no rooms. Yours have no host, and stay when empty.",
    true,
  );
  const create = button("New room", () => askForRoom(organiser), "primary small");
  return {
    element: section("Rooms", h("div.buttons", null, create), list.element),
    update: () =>
      list.show(
        organiser.overview.rooms.map((room) => ({
          title: room.name,
          note: describeRoom(room),
          actions: [{ label: "Open", href: viewLink("rooms", room.name) }],
        })),
      ),
  };
}

/** @param {Organiser} organiser */
function askForRoom(organiser) {
  const [name, rules] = [nameField(organiser.catalog), rulesField(organiser.catalog)];
  const holdText = (/** @type {boolean} */ held) => (held ? "When you say" : "When all are ready");
  const hold = choiceField("Matches start", [true, false], holdText, true);
  async function create() {
    const body = { name: name.input.value, rules: rules.value, hold_start: hold.value };
    location.hash = viewLink("rooms", (await organiser.send("POST", "rooms", body)).room.name);
  }
  organiser.ask("New room", "Create", create, name.element, rules.element, hold.element);
}
