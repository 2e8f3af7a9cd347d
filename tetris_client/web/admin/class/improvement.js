// Who in a class is improving, and who may need help.

import { PageView } from "../../player-page/page-view.js";
import { kindName } from "../../player-page/trends.js";
import { h, isolated } from "../../shared/dom.js";
import { playerPage } from "../../shared/generated/player-page.js";
import { PALETTES } from "../../shared/generated/tables.js";
import { tr, trPlural } from "../../shared/translation.js";
import { section } from "../../shared/ui/controls.js";
import { dotted } from "../../shared/words.js";
import { call, segment } from "../api.js";
import { showRefusal } from "../organiser.js";
import { timeOrDay } from "../people/descriptions.js";
import { rowList, withCount } from "../rows.js";

/** @typedef {import("../organiser.js").Organiser} Organiser */
/**
 * @typedef {object} Improvement
 * @property {string} id
 * @property {string} name
 * @property {string} full_name
 * @property {"improving" | "no_clear_change" | "slowing" | "too_few_games"} verdict
 * @property {"few_rows" | "far_behind" | null} concern
 * @property {{rules: string, mode: string, versus: boolean, bot: string | null, games: number,
 *   first_date: string, before: number | null, now: number} | null} compared
 * @typedef {{least_games: number, players: Improvement[]}} Improvements
 */

const GROUPS = {
  help: tr("May need help"),
  improving: tr("Improving"),
  no_clear_change: tr("No clear change"),
  too_few_games: tr("Cannot tell yet"),
};
const CONCERNS = {
  few_rows: tr("Clears one row or none in most games. The lesson may help."),
  far_behind: tr("Clears rows at under half the class's usual pace."),
  slowing: tr("Clears rows more slowly than before."),
};

/** @param {Improvement} pupil */
const concernOf = ({ concern, verdict }) => concern ?? (verdict === "slowing" ? verdict : null);

/**
 * @param {Improvement["compared"]} compared
 * @param {number} least
 */
function describe(compared, least) {
  if (!compared) return tr("No finished game yet");
  const { before, now, games, bot } = compared;
  const game = dotted(kindName(compared), bot && tr("Against {name}", { name: isolated(bot) }));
  if (before === null) {
    const sofar = tr("{count} of the {least} games that are needed", { count: games, least });
    return dotted(sofar, game);
  }
  return dotted(
    tr("Rows a minute: from {before} to {now}", { before, now }),
    game,
    trPlural("{count} game since {when}", "{count} games since {when}", games, {
      when: timeOrDay(compared.first_date),
    }),
  );
}

/**
 * The page is shown here, since the admin key stays in this tab.
 * @param {Organiser} organiser
 * @param {Improvement} pupil
 */
async function openPage({ catalog, dialogs }, { name, full_name }) {
  try {
    const page = playerPage(await call("GET", `players/${segment(name)}/page`));
    const shown = new PageView(page, catalog, PALETTES.standard, "_blank");
    dialogs.open({ title: full_name, wide: true, view: () => shown.view("b") });
  } catch (error) {
    showRefusal(error);
  }
}

/**
 * @param {Organiser} organiser
 * @param {Improvements | null | undefined} answer
 */
export function improvementView(organiser, answer) {
  if (!answer) return h("p.muted", null, tr("Loading…"));
  const { players, least_games: least } = answer;
  const byName = [...players].sort((one, other) => one.full_name.localeCompare(other.full_name));
  const groups = Object.entries(GROUPS).map(([group, title]) => {
    const pupils = byName.filter((it) => (concernOf(it) ? "help" : it.verdict) === group);
    const rows = pupils.map((pupil) => {
      const concern = concernOf(pupil);
      return {
        key: pupil.id,
        title: pupil.full_name,
        note: describe(pupil.compared, least),
        status: concern ? CONCERNS[concern] : "",
        warns: true,
        actions: [{ label: tr("Page"), act: () => openPage(organiser, pupil) }],
        unshown: pupil.name,
      };
    });
    return rows.length > 0 && section(withCount(title, rows.length), rowList(title, rows));
  });
  const how = tr(
    "Each pupil's later games are compared with their own earlier ones, in the kind of game that they play most. A change counts only if luck is unlikely to explain it.",
  );
  return h(
    "div.stack.improvement",
    null,
    h("p.muted", null, players.length ? how : tr("Nobody has played yet.")),
    groups,
  );
}
