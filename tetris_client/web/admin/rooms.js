// Every room, and making one of the organiser's.

import { button, h, isolated } from "../shared/dom.js";
import { tr, trContext } from "../shared/translation.js";
import { section } from "../shared/ui/controls.js";
import { dotted, gameName } from "../shared/words.js";
import { choiceField, nameField, rulesField } from "./forms.js";
import { pageLink, rowList } from "./rows.js";

/** @typedef {import("./organiser.js").Organiser} Organiser */

const STATES = {
  waiting: tr("Waiting"),
  held: tr("Start held"),
  playing: tr("Playing"),
  paused: tr("Paused"),
};

/** @param {import("./answers.js").RoomRow} room */
export function describeRoom({ state, seated, watching, host, tournament, is_class }) {
  const yours = is_class ? tr("your class") : tr("yours");
  const owner = host ? tr("hosted by {name}", { name: isolated(host) }) : yours;
  return dotted(
    STATES[state],
    tr("{count} seated", { count: seated }),
    watching && tr("{count} watching", { count: watching }),
    tournament ? tr("a set of {tournament}", { tournament: isolated(tournament) }) : owner,
  );
}

/**
 * @param {Organiser} organiser
 * @returns {import("./organiser.js").Page}
 */
export function roomsPage(organiser) {
  function view() {
    const create = button(tr("New room"), () => askForRoom(organiser), "primary small");
    const rows = organiser.overview.rooms.map((room) => ({
      title: room.name,
      note: describeRoom(room),
      actions: [{ label: trContext("a verb", "Open"), href: pageLink("rooms", room.name) }],
    }));
    const empty = tr("There are no rooms. Yours have no host, and stay when empty.");
    return section(
      tr("Rooms"),
      h("div.buttons", null, create),
      rowList(tr("Rooms"), rows, empty, true),
    );
  }
  return { view };
}

/** @param {Organiser} organiser */
function askForRoom(organiser) {
  const [name, rules] = [nameField(organiser.catalog), rulesField(organiser.catalog)];
  const games = organiser.catalog.room_modes.map((it) => it.name);
  const game = choiceField(tr("Game"), games, gameName, "endless");
  /** @param {boolean} held */
  const holdText = (held) => (held ? tr("When you say") : tr("When all are ready"));
  const hold = choiceField(tr("Matches start"), [true, false], holdText, true);
  async function create() {
    const body = { name: name.value, rules: rules.value, mode: game.value, hold_start: hold.value };
    location.hash = pageLink("rooms", (await organiser.send("POST", "rooms", body)).room.name);
  }
  organiser.ask(tr("New room"), tr("Create"), create, () => [
    name.view(),
    rules.view(),
    game.view(),
    hold.view(),
  ]);
}
