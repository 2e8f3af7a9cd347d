// What the server offers: its rule sets, modes, options and limits.

import { LANGUAGE, tr } from "./translation.js";

/** @typedef {boolean | number | string} OptionValue */
/**
 * @typedef {object} RuleSetEntry
 * @property {string} name
 * @property {string} summary
 * @property {string} style Which keys it is played with.
 * @property {boolean} has_slider
 * @property {Record<string, OptionValue>} options Its own value of each option that it takes.
 */
/**
 * @typedef {object} ModeEntry
 * @property {string} name
 * @property {string} title
 * @property {string} family The name of the usual one of the modes that differ only in length.
 * @property {string} group The heading of the family.
 * @property {number | null} length
 * @property {string} summary
 * @property {"score" | "time" | "survival" | null} ranked_by
 * @property {number} split_rows
 * @property {number | null} ticks How long it lasts, if the clock ends it.
 * @property {boolean} attacks
 * @property {boolean} takes_teams
 * @property {boolean} party
 */
/**
 * @typedef {object} OptionEntry
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {[OptionValue, string][]} values The text of each value after a label, such as "off".
 * @property {[OptionValue, string][]} choices The same for a value that stands alone, such as "Off".
 */
/**
 * @typedef {object} Catalog
 * @property {string} build Changes whenever the client's files do.
 * @property {RuleSetEntry[]} rule_sets
 * @property {ModeEntry[]} modes
 * @property {ModeEntry[]} room_modes
 * @property {OptionEntry[]} options
 * @property {{name: number, chat: number, password: number, seats: number, page: number,
 *   speeds: [number, number]}} limits
 */

/** @returns {Promise<Catalog>} */
export async function fetchCatalog() {
  const response = await fetch(`/catalog.json?lang=${LANGUAGE}`, { cache: "no-cache" });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.json();
}

/**
 * The entry of that name. The first entry stands in for a name that this server lacks.
 * @template {{name: string}} T
 * @param {T[]} entries
 * @param {string} name
 */
export function named(entries, name) {
  return entries.find((entry) => entry.name === name) ?? entries[0];
}

/** @type {(catalog: Catalog, mode: string) => boolean} */
export function isParty({ room_modes }, mode) {
  return named(room_modes, mode).party;
}

/** @param {Catalog} catalog */
export function speedsOf({
  limits: {
    speeds: [low, high],
  },
}) {
  return Array.from({ length: high - low + 1 }, (_, n) => low + n);
}

/**
 * @param {OptionEntry["values"]} texts
 * @param {OptionValue} value
 */
export function optionText(texts, value) {
  return texts.find(([each]) => each === value)?.[1] ?? String(value);
}

/**
 * A few words for each option that is set.
 * @param {Catalog} catalog
 * @param {Readonly<Record<string, OptionValue>>} chosen
 */
export function describeOptions({ options }, chosen) {
  const set = options.filter(({ name }) => name in chosen);
  return set.map((option) =>
    // Translators: an option's label and its value, such as "Garbage cap 3 rows".
    tr("{option} {value}", {
      option: option.label,
      value: optionText(option.values, chosen[option.name]),
    }),
  );
}
