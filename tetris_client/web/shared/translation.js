/**
 * Marking text for the catalogue, and putting it into the page's language.
 * `tetris_core/translation.py` has the rules. A page's catalogue comes inside its HTML, and changes
 * only with a reload, so a constant can be translated as its module loads. English needs none.
 */

/** @typedef {Record<string, string | number>} Values */
/** @typedef {{code: string, text: string, values?: {[name: string]: string | number | Phrase}}} Phrase */

const PLACEHOLDER = /\{(\w+)\}/g;

/** The language's tag, as `Intl` takes it. */
export const LANGUAGE = globalThis.document?.documentElement?.lang || "en";

/** @type {Map<string, string | Record<string, string>>} */
const catalogue = new Map(
  Object.entries(
    JSON.parse(globalThis.document?.getElementById?.("catalogue")?.textContent ?? "{}"),
  ),
);
const plurals = new Intl.PluralRules(LANGUAGE);
const numbers = new Intl.NumberFormat(LANGUAGE);

/**
 * @param {string} key
 * @param {unknown} [count]
 */
function lookUp(key, count) {
  const forms = catalogue.get(key);
  return typeof forms === "object" ? (forms[plurals.select(Number(count))] ?? forms.other) : forms;
}

/**
 * @param {string} text
 * @param {Values} [values]
 */
function filled(text, values) {
  if (!values) return text;
  return text.replace(PLACEHOLDER, (placeholder, name) => {
    const value = values[name] ?? placeholder;
    return typeof value === "number" ? grouped(value) : value;
  });
}

/**
 * Such as "1,000".
 * @param {number} number
 */
export function grouped(number) {
  return numbers.format(number);
}

/**
 * @param {string} english
 * @param {Values} [values]
 */
export function tr(english, values) {
  return filled(lookUp(english) ?? english, values);
}

/**
 * Either form may use `{count}`.
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Values} [values]
 */
export function trPlural(one, many, count, values) {
  return filled(lookUp(one, count) ?? (count === 1 ? one : many), { ...values, count });
}

/**
 * For English that has several meanings.
 * @param {string} context Two or more words for the translator, or a phrase's code.
 * @param {string} english
 * @param {Values} [values]
 */
export function trContext(context, english, values) {
  const key = `${context}\x04${context.includes(" ") ? english : ""}`;
  return filled(lookUp(key) ?? english, values);
}

/**
 * One of the server's sentences. It is left in English if the catalogue has nothing that fits.
 * @param {Phrase} phrase
 * @returns {string}
 */
export function say({ code, text, values = {} }) {
  const form = lookUp(`${code}\x04`, values.count);
  if (!form || [...form.matchAll(PLACEHOLDER)].some(([, name]) => !(name in values))) return text;
  const said = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === "object" ? say(value) : value,
  ]);
  return filled(form, Object.fromEntries(said));
}
