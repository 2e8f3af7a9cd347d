// Choosing a mode or the rules, by a picture and a child's words.

import { button, h, withClass } from "../../shared/dom.js";
import { picture } from "../../shared/draw/picture.js";
import { PICTURES } from "../../shared/generated/tables.js";
import { tr } from "../../shared/translation.js";
import { segments } from "../../shared/ui/controls.js";
import { gameName, rulesName } from "../../shared/words.js";

/** @typedef {import("../app.js").App} App */
/**
 * @typedef {object} Card
 * @property {string} title
 * @property {(values: {count: number}) => string} about `count` is the mode's length in rows.
 * @property {readonly string[]} rows Its picture.
 */
/** @typedef {{name: string, summary: string, length?: number | null}} Entry */

/** @type {(title: string, about: Card["about"], rows: string) => Card} */
const card = (title, about, rows) => ({ title, about, rows: rows.split(" ") });

/** By a mode's family. In each table, those that are always shown come first. */
const MODES = {
  endless: card(
    tr("Keep going"),
    () => tr("Play until your pieces reach the top."),
    PICTURES.alone.join(" "),
  ),
  zen: card(
    tr("No hurry"),
    () => tr("Pieces wait until you drop them."),
    ".SS.SS. SSSSSSS SSSSSSS .SSSSS. ..SSS.. ...S...",
  ),
  sprint: card(
    tr("Be quick"),
    (values) => tr("Rows to clear: {count}. How fast can you do it?", values),
    "...OO ..OO. .OOOO ..OO. .OO.. .O...",
  ),
  dig: card(
    tr("Go down deep"),
    (values) => tr("Grey rows to clear: {count}. Fill their holes to reach the floor.", values),
    "...L... ...L... ...LL.. XX.XXXX XXXXX.X",
  ),
  ultra: card(
    tr("Two minutes"),
    () => tr("Score all you can before the time is up."),
    "IIIII .IOI. ..O.. .I.I. IOOOI",
  ),
  marathon: card(
    tr("The long run"),
    () => tr("Clear 150 rows, and score all you can."),
    "XZZZZ XZZZ. XZZZZ X.... X....",
  ),
  survival: card(
    tr("Hang on"),
    () => tr("Grey rows keep rising. How long can you last?"),
    "...Z... ..ZZZ.. .Z.Z.Z. XXXXX.X X.XXXXX",
  ),
};

const ROOM_MODES = {
  endless: card(
    tr("Last one left"),
    () => tr("Your rows push the others up. The last one left wins."),
    PICTURES.swords.join(" "),
  ),
  race: card(
    tr("Who is fastest?"),
    () => tr("The first to clear 40 rows wins."),
    MODES.sprint.rows.join(" "),
  ),
  climb: card(
    tr("Go up high"),
    () => tr("Clear rows to climb. Nobody is ever out."),
    "...ZZ.. ...X... ..III.. .SSSSS. SSSSSSS",
  ),
  boss: card(
    tr("All together"),
    () => tr("Everyone fights one monster."),
    "T.....T .TTTTT. TTOTOTT TTTTTTT .T.T.T.",
  ),
};

const RULES = {
  modern: card(
    tr("New style"),
    () => tr("See where a piece will land, and keep one for later."),
    ".TTT. ..T.. ..... .ttt. JJtLL",
  ),
  classic: card(
    tr("Old style"),
    () => tr("A piece sticks as soon as it lands."),
    "..SS. .SS.. ..... J..OO JJJOO",
  ),
  league: card(
    tr("For experts"),
    () => tr("Like Modern, but spins and combos hit harder."),
    "OOOOO OOOOO .OOO. ..O.. .LLL.",
  ),
  bricks: card(
    tr("Flat start"),
    () => tr("Like Classic, but pieces start flat."),
    "..... .IIII ..... ZZLLL LZZ.L",
  ),
  centered: card(
    tr("Middle turn"),
    () => tr("Like Classic, but pieces turn about their middle."),
    "..j.. ..j.. JJOJJ ..j.. ..j..",
  ),
};

/**
 * One radio button for each entry. One that has no card is shown in the catalogue's words.
 * @template {Entry} T
 * @param {App} app
 * @param {{legend: string, cards: Record<string, Card>, nameOf: (entry: T) => string, few: number}} kind
 * @param {T[]} entries
 * @param {T} chosen
 * @param {(entry: T) => void} choose
 * @param {boolean} showsAll Otherwise only the first `few` are shown, with the chosen one.
 */
function cardChoice(app, { legend, cards, nameOf, few }, entries, chosen, choose, showsAll) {
  const order = Object.keys(cards);
  const rank = (/** @type {T} */ { name }) => (name in cards ? order.indexOf(name) : order.length);
  const shown = entries
    .filter((it) => showsAll || rank(it) < few || it.name === chosen.name)
    .sort((one, other) => rank(one) - rank(other));
  /** @param {T} entry */
  const face = (entry) => [
    picture(cards[entry.name]?.rows ?? PICTURES.logo, app.settings.palette),
    h("b", null, cards[entry.name]?.title, " ", h("i", null, nameOf(entry))),
  ];
  const help = cards[chosen.name]?.about({ count: chosen.length ?? 0 }) ?? chosen.summary;
  const value = shown.find(({ name }) => name === chosen.name) ?? chosen;
  return withClass("cards", segments(legend, shown, face, value, choose, { help }));
}

/**
 * A mode to play alone, apart from its length. The choice is kept in the settings.
 * @type {(app: App, mode: import("../../shared/catalog.js").ModeEntry, showsAll: boolean) => import("../../shared/dom.js").Child}
 */
export function modeChoice(app, mode, showsAll) {
  const families = app.catalog.modes.filter(({ name, family }) => name === family);
  const nameOf = (/** @type {typeof mode} */ { group }) => group;
  const kind = { legend: tr("Pick a game"), cards: MODES, nameOf, few: 4 };
  const choose = (/** @type {Entry} */ { name }) => app.settings.change({ mode: name });
  return cardChoice(app, kind, families, { ...mode, name: mode.family }, choose, showsAll);
}

/** @type {(app: App, mode: Entry, choose: (mode: Entry) => void) => import("../../shared/dom.js").Child} */
export function roomModeChoice(app, mode, choose) {
  const nameOf = (/** @type {Entry} */ { name }) => gameName(name);
  const kind = { legend: tr("Pick a game"), cards: ROOM_MODES, nameOf, few: 4 };
  return cardChoice(app, kind, app.catalog.room_modes, mode, choose, true);
}

/**
 * The choice is kept in the settings.
 * @type {(app: App, showsAll: boolean) => import("../../shared/dom.js").Child}
 */
export function rulesChoice(app, showsAll) {
  const nameOf = (/** @type {Entry} */ { name }) => rulesName(name);
  const kind = { legend: tr("Rules"), cards: RULES, nameOf, few: 2 };
  const choose = (/** @type {Entry} */ { name }) => app.settings.change({ rules: name });
  return cardChoice(app, kind, app.catalog.rule_sets, app.ruleSet, choose, showsAll);
}

/**
 * The button that shows the rest of the choices, or puts them away.
 * @type {(isOpen: boolean, setOpen: (isOpen: boolean) => void) => import("../../shared/dom.js").Child}
 */
export function moreChoices(isOpen, setOpen) {
  const label = isOpen ? tr("Fewer choices") : tr("More choices");
  return button(label, () => setOpen(!isOpen), "quiet small", { "aria-expanded": String(isOpen) });
}
