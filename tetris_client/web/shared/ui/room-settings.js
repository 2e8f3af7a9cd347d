// A room's settings and options. The host changes them, and everyone can look.

import { named, optionText, speedsOf } from "../catalog.js";
import { choice, section, textField, toggle } from "../old/controls.js";
import { button, h, isolated, setAvailable, setText } from "../old/dom.js";
import { promptDialog } from "../old/prompts.js";
import { capitalised, gameName } from "../words.js";

/** @typedef {import("../../play/app.js").App} App */
/** @typedef {import("../catalog.js").Catalog} Catalog */
/** @typedef {import("../catalog.js").OptionValue} OptionValue */
/** @typedef {import("../net/events.js").RoomState} RoomState */
/**
 * @typedef {Pick<RoomState, "rules" | "mode" | "teams" | "speed" | "first_to" | "win_by_two" | "ranked" |
 *   "pauses" | "seats" | "auto_start" | "hold_start" | "guest_bots" | "options" | "playing" | "locked" |
 *   "host">} ShownRoom
 * @typedef {Pick<App, "catalog" | "dialogs" | "isHost"> & {room: ShownRoom | null,
 *   hostChanges: Pick<App["hostChanges"], "configure">}} SettingsOwner The game, or the console.
 */

const CROWDS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 16, 20, 24, 32, 50, 100];
const SETS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 20];

/**
 * @param {SettingsOwner} app
 * @param {string[]} omitted Settings that do not apply.
 * @returns {import("../old/dialogs.js").DialogView}
 */
export function roomSettingsDialog(app, omitted = []) {
  const { catalog, hostChanges } = app;
  /** @type {((room: ShownRoom) => void)[]} */
  const updates = [];
  const mayChangeTerms = () => app.isHost && !app.room?.playing;

  /**
   * Options that the rules do not take are dropped, so that any rules can be chosen.
   * @param {string} rules
   * @param {Record<string, OptionValue>} wanted
   */
  function setOptions(rules, wanted) {
    const own = named(catalog.rule_sets, rules).options;
    const differing = Object.entries(wanted).filter(
      ([name, value]) => name in own && own[name] !== value,
    );
    hostChanges.configure({ rules, options: Object.fromEntries(differing) });
  }

  /**
   * @template {keyof ShownRoom & keyof import("../../play/host-changes.js").RoomChange} K
   * @param {K} field
   * @param {(change: (value: ShownRoom[K]) => void) => {element: HTMLElement, set: (value: ShownRoom[K], enabled: boolean) => void}} make
   */
  function setting(field, make, isTerm = true) {
    const control = make((value) => {
      if (field === "rules") setOptions(String(value), app.room?.options ?? {});
      else hostChanges.configure({ [field]: value });
    });
    control.element.hidden = omitted.includes(field);
    updates.push((room) => control.set(room[field], isTerm ? mayChangeTerms() : app.isHost));
    return control.element;
  }

  /** @param {Catalog["options"][number]} option */
  function optionRow(option) {
    const { name, label, help, values } = option;
    const text = (/** @type {OptionValue} */ value) => capitalised(optionText(option, value));
    const control = choice(
      label,
      values.map(([value]) => value),
      text,
      (value) => {
        if (app.room) setOptions(app.room.rules, { ...app.room.options, [name]: value });
      },
    );
    updates.push((room) => {
      const own = named(catalog.rule_sets, room.rules).options[name];
      control.element.hidden = own === undefined;
      if (own === undefined) return;
      const isChanged = name in room.options;
      control.set(room.options[name] ?? own, mayChangeTerms());
      control.element.classList.toggle("changed", isChanged);
      setText(
        control.note,
        isChanged ? `${help}. ${capitalised(room.rules)} has ${optionText(option, own)}.` : help,
      );
    });
    return control.element;
  }

  const password = button(
    "",
    () => {
      const field = textField("Leave it empty for none", {
        type: "password",
        maxLength: catalog.limits.password,
      });
      app.dialogs.open(
        promptDialog("The room's password", field, "Set", (text) =>
          hostChanges.configure({ password: text }),
        ),
      );
    },
    "small",
  );
  const reset = button(
    "Reset the options",
    () => mayChangeTerms() && hostChanges.configure({ options: {} }),
    "small",
  );
  const who = h("p.muted");
  const namesOf = (/** @type {{name: string}[]} */ entries) => entries.map(({ name }) => name);

  const columns = h(
    "div.columns",
    null,
    section(
      "The game",
      setting("rules", (set) => choice("Rules", namesOf(catalog.rule_sets), capitalised, set)),
      setting("mode", (set) => choice("Game", namesOf(catalog.room_modes), gameName, set)),
      setting("teams", (set) => choice("Teams", [0, 2, 3, 4], (n) => String(n || "None"), set)),
      setting("speed", (set) =>
        choice("Starting speed", speedsOf(catalog), (n) => `${n} a second`, set),
      ),
      setting("first_to", (set) =>
        choice("First to", SETS, String, set, "The wins that take a set"),
      ),
      setting("win_by_two", (set) =>
        toggle("Win by two", set, "A set goes on until someone is two ahead"),
      ),
      setting("ranked", (set) => toggle("Ranked", set, "Matches here can move ratings")),
      setting("pauses", (set) => toggle("Pauses", set, "A match can be paused")),
    ),
    section(
      "The room",
      setting("seats", (set) => choice("Seats", CROWDS, String, set)),
      setting(
        "auto_start",
        (set) =>
          choice(
            "Automatic start",
            [0, ...CROWDS],
            (n) => (n ? `${n} ready` : "Off"),
            set,
            "With this many ready, a count starts without the rest",
          ),
        false,
      ),
      setting(
        "hold_start",
        (set) => toggle("Hold the start", set, "Every match waits for the host"),
        false,
      ),
      setting("guest_bots", (set) => toggle("Guests' bots", set, "Anyone may bring a bot"), false),
      password,
    ),
    section("Options", ...catalog.options.map(optionRow), reset),
  );
  return {
    title: "Room settings",
    wide: true,
    element: h("div.stack", null, who, columns),
    update() {
      const { room, isHost } = app;
      if (!room) return;
      for (const update of updates) update(room);
      const host = room.host ? `the host, ${isolated(room.host)},` : "the organiser";
      const own = room.playing
        ? "Most of these wait until the match is over."
        : "A change to the game asks everyone to get ready again.";
      setText(who, isHost ? own : `Only ${host} can change these.`);
      setText(password, room.locked ? "Change the password" : "Set a password");
      password.hidden = reset.hidden = !isHost;
      setAvailable(reset, mayChangeTerms() && Object.keys(room.options).length > 0);
    },
  };
}
