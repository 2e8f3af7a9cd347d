// A room's settings and options. The host changes them, and everyone can look.

import { named, optionText, speedsOf } from "../catalog.js";
import { button, h, isolated, withClass } from "../dom.js";
import { TICKS_PER_SECOND } from "../generated/constants.js";
import { tr, trContext } from "../translation.js";
import { gameName, rulesName } from "../words.js";
import { choice, section, TextField, toggle } from "./controls.js";
import {
  BOSS_NAMES,
  CHANGE_PASSWORD,
  NO_PASSWORD_HINT,
  RESET_OPTIONS,
  ROOM_PASSWORD,
  SET_PASSWORD,
  SPEED_A_SECOND,
  WIN_BY_TWO,
} from "./generated/words.js";
import { promptDialog } from "./prompts.js";

/** @typedef {import("../catalog.js").Catalog} Catalog */
/** @typedef {import("../catalog.js").OptionValue} OptionValue */
/** @typedef {Omit<import("../net/messages.js").Configure, "type">} RoomChange */
/**
 * @typedef {Pick<import("../generated/events.js").RoomState, "rules" | "mode" | "teams" | "speed" |
 *   "first_to" | "win_by_two" | "ranked" | "pauses" | "seats" | "auto_start" | "hold_start" |
 *   "guest_bots" | "options" | "playing" | "locked" | "host"> & {boss?: number}} ShownRoom
 */
/**
 * @typedef {object} SettingsOwner The game's page, or the console.
 * @property {Catalog} catalog
 * @property {import("./dialogs.js").Dialogs} dialogs
 * @property {boolean} isHost
 * @property {ShownRoom | null} room
 * @property {{configure: (change: RoomChange) => void}} hostChanges
 */

const CROWDS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 16, 20, 24, 32, 50, 100];
const SETS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 20];
/** The settings that can change during a match. */
const AT_ANY_TIME = ["auto_start", "hold_start", "guest_bots", "boss"];
/** The settings and options that mean nothing in a climb or against a boss. */
const NOT_FOR_PARTIES = ["first_to", "win_by_two", "ranked", "margin_time"];

/**
 * @param {SettingsOwner} owner
 * @param {string[]} omitted Settings that do not apply, and games that are not offered.
 * @returns {import("./dialogs.js").Dialog}
 */
export function roomSettingsDialog(owner, omitted = []) {
  const view = () => owner.room && settingsView(owner, owner.room, omitted);
  return { title: tr("Room settings"), wide: true, view };
}

/** @type {(owner: SettingsOwner, room: ShownRoom, never: string[]) => import("../dom.js").Child} */
function settingsView(owner, room, never) {
  const { catalog, hostChanges, isHost } = owner;
  const mode = named(catalog.room_modes, room.mode);
  const omitted = [
    ...never,
    ...(mode.party ? NOT_FOR_PARTIES : []),
    ...(mode.takes_teams ? [] : ["teams"]),
    ...(mode.name === "boss" ? [] : ["boss"]),
  ];
  const mayChangeTerms = isHost && !room.playing;
  const mayChange = (/** @type {string} */ field) =>
    AT_ANY_TIME.includes(field) ? isHost : mayChangeTerms;
  /** @type {(field: string) => (value: unknown) => void} */
  const change = (field) => (value) => {
    if (field === "rules") setOptions(owner, String(value), room.options);
    else hostChanges.configure({ [field]: value });
  };

  /** @type {<K extends keyof ShownRoom>(field: K, label: string, values: ShownRoom[K][], text: (value: ShownRoom[K]) => string, help?: string) => import("../dom.js").Child} */
  const list = (field, label, values, text, help) =>
    !omitted.includes(field) &&
    choice(label, values, text, room[field], change(field), { help, enabled: mayChange(field) });
  /** @type {(field: keyof ShownRoom, label: string, help: string) => import("../dom.js").Child} */
  const onOff = (field, label, help) =>
    !omitted.includes(field) &&
    toggle(label, Boolean(room[field]), change(field), { help, enabled: mayChange(field) });
  const namesOf = (/** @type {{name: string}[]} */ entries) => entries.map(({ name }) => name);
  const games = namesOf(catalog.room_modes).filter((name) => !never.includes(name));

  const game = section(
    tr("The game"),
    list("rules", tr("Rules"), namesOf(catalog.rule_sets), rulesName),
    list("mode", tr("Game"), games, gameName, mode.party ? mode.summary : ""),
    list("boss", tr("Next boss"), [...BOSS_NAMES.keys()], (boss = 0) => BOSS_NAMES[boss]),
    list("teams", tr("Teams"), [0, 2, 3, 4], (teams) => (teams ? String(teams) : tr("None"))),
    list("speed", tr("Starting speed"), speedsOf(catalog), speedText),
    list("first_to", tr("First to"), SETS, String, tr("The wins that take a set")),
    onOff("win_by_two", WIN_BY_TWO, tr("A set goes on until someone is two ahead")),
    onOff("ranked", tr("Ranked"), tr("Matches here can move ratings")),
    onOff("pauses", tr("Pauses"), tr("A match can be paused")),
  );
  const password = room.locked ? CHANGE_PASSWORD : SET_PASSWORD;
  const place = section(
    tr("The room"),
    list("seats", tr("Seats"), CROWDS, String),
    list(
      "auto_start",
      tr("Automatic start"),
      [0, ...CROWDS],
      (count) => (count ? tr("{count} ready", { count }) : tr("Off")),
      tr("With this many ready, a count starts without the rest"),
    ),
    onOff("hold_start", tr("Hold the start"), tr("Every match waits for the host")),
    onOff("guest_bots", tr("Guests' bots"), tr("Anyone may bring a bot")),
    isHost && button(password, () => askForPassword(owner), "small"),
  );
  const reset = () => mayChangeTerms && hostChanges.configure({ options: {} });
  const mayReset = mayChangeTerms && Object.keys(room.options).length > 0;
  const options = section(
    tr("Options"),
    catalog.options.map(
      (option) => !omitted.includes(option.name) && optionRow(owner, room, option),
    ),
    isHost && button(RESET_OPTIONS, reset, "small", { "aria-disabled": String(!mayReset) }),
  );
  return h(
    "div.stack",
    null,
    h("p.muted", null, whoMayChange(room, isHost)),
    h("div.columns", null, game, place, options),
  );
}

/** @param {number | null} speed Null for a player who has no speed of their own. */
export function speedText(speed) {
  return speed ? SPEED_A_SECOND({ speed }) : tr("The room's");
}

/** @type {(room: ShownRoom, isHost: boolean) => string} */
function whoMayChange({ host, playing }, isHost) {
  if (isHost && playing) return tr("Most of these wait until the match is over.");
  if (isHost) return tr("A change to the game asks everyone to get ready again.");
  if (!host) return tr("Only the organiser can change these.");
  return tr("Only the host, {name}, can change these.", { name: isolated(host) });
}

/**
 * @param {SettingsOwner} owner
 * @param {ShownRoom} room
 * @param {import("../catalog.js").OptionEntry} option
 */
function optionRow(owner, room, { name, label, help, values, choices }) {
  const { rules, mode, options, playing } = room;
  const usual = usualOptions(owner.catalog, rules, mode)[name];
  if (usual === undefined) return null;
  // A game that only the clock ends cannot do without a limit.
  const isLength = name === "time_limit" && named(owner.catalog.room_modes, mode).party;
  const offered = values.map(([value]) => value).filter((value) => value || !isLength);
  if (isLength) help = tr("How long a match lasts");
  const isChanged = name in options;
  const remark = tr("{help}. {rules} has {value}.", {
    help,
    rules: isLength ? gameName(mode) : rulesName(rules),
    value: optionText(values, usual),
  });
  const row = choice(
    label,
    offered,
    (value) => optionText(choices, value),
    options[name] ?? usual,
    (value) => setOptions(owner, rules, { ...options, [name]: value }),
    { help: isChanged ? remark : help, enabled: owner.isHost && !playing },
  );
  return isChanged ? withClass("changed", row) : row;
}

/**
 * The value that each option has until it is changed. A party mode has a length of its own.
 * @type {(catalog: Catalog, rules: string, mode: string) => Record<string, OptionValue>}
 */
function usualOptions(catalog, rules, mode) {
  const { options } = named(catalog.rule_sets, rules);
  const { ticks } = named(catalog.room_modes, mode);
  return ticks ? { ...options, time_limit: ticks / TICKS_PER_SECOND } : options;
}

/**
 * Options that the rules do not take are dropped, so that any rules can be chosen.
 * @param {SettingsOwner} owner
 * @param {string} rules
 * @param {Record<string, OptionValue>} wanted
 */
function setOptions({ catalog, hostChanges, room }, rules, wanted) {
  const usual = usualOptions(catalog, rules, room?.mode ?? "");
  const differing = Object.entries(wanted).filter(
    ([name, value]) => name in usual && usual[name] !== value,
  );
  hostChanges.configure({ rules, options: Object.fromEntries(differing) });
}

/** @param {SettingsOwner} owner */
function askForPassword({ catalog, dialogs, hostChanges }) {
  const maxLength = catalog.limits.password;
  const field = new TextField(NO_PASSWORD_HINT, { type: "password", maxLength });
  const set = (/** @type {string} */ password) => hostChanges.configure({ password });
  dialogs.open(promptDialog(ROOM_PASSWORD, field, trContext("a verb", "Set"), set));
}
