// A try at today's challenge: the race with the leader, and the results.

import { bdi, create, h, patchOnChange } from "../../shared/dom.js";
import { TICKS_PER_SECOND } from "../../shared/generated/constants.js";
import { grouped, tr } from "../../shared/translation.js";
import { confirmDialog } from "../../shared/ui/prompts.js";
import { usualStage } from "../game/stage.js";
import { resultsScreen as usualResults } from "../results/results.js";
import {
  DAILY_TABLE,
  DAILY_TITLE,
  END_FIRST_TRY,
  END_FIRST_TRY_COST,
  PLAY_FOR_FUN,
  RACE_OWN_TRY,
  RACE_YOU,
} from "./generated/words.js";
import { freshDaily } from "./news.js";
import { describeOwnTry, tableView } from "./table.js";

/** @typedef {import("../app.js").App} App */

const REFRESH_SECONDS = 5;
const ROWS_IN_RESULTS = 1;

/**
 * A first try is not given up by one slip of a finger.
 * @param {App} app
 */
export function playAgain(app) {
  const { match } = app.session;
  const again = () => app.enter({ type: "solo", daily: true }, { restarts: true });
  if (match?.end || !match?.eligibility?.ranked) again();
  else app.dialogs.open(confirmDialog(END_FIRST_TRY, END_FIRST_TRY_COST, tr("New game"), again));
}

/**
 * The bars end at the leader's final score.
 * @type {(own: number, leader: string, theirs: number, final: number) => import("../../shared/dom.js").Child}
 */
function raceView(own, leader, theirs, final) {
  /** @type {(className: string, name: string, score: number) => import("../../shared/dom.js").Child} */
  const lane = (className, name, score) => {
    const width = `${(100 * score) / Math.max(1, own, final)}%`;
    const bar = h("span", null, h("i", { style: { width } }));
    return h("div", { className }, bdi(name), h("b", null, grouped(score)), bar);
  };
  return leader && [lane("leader", leader, theirs), lane("own", RACE_YOU, own)];
}

/** @type {import("../game/stage.js").MakeStage} */
export function stage(app, match, openMenu) {
  const usual = usualStage(app, match, openMenu);
  const { scene } = usual;
  const race = create("div.race");
  const showRace = patchOnChange(race, raceView);
  return {
    ...usual,
    update() {
      usual.update();
      const [leader] = freshDaily(app, REFRESH_SECONDS)?.rows ?? [];
      scene.record = leader ? { ...leader, ticks: 0 } : null;
    },
    frame(time, look) {
      const sounds = usual.frame(time, look);
      const { rows = [], pace = [], own } = app.session.daily ?? {};
      const [leader] = rows;
      const name = own && own.name === leader?.name ? RACE_OWN_TRY : (leader?.name ?? "");
      const seconds = Math.min(Math.floor(match.tick / TICKS_PER_SECOND), pace.length);
      if (race.parentNode !== scene.controls) scene.controls.append(race);
      showRace(match.game?.score ?? 0, name, pace[seconds - 1] ?? 0, leader?.score ?? 0);
      return sounds;
    },
  };
}

/** @type {typeof usualResults} */
export function resultsScreen(app, match, result) {
  const isInTheLead = match.eligibility?.ranked && app.session.daily?.own?.place === 1;
  function standing() {
    const daily = freshDaily(app, REFRESH_SECONDS);
    const own = h("p.gold", null, h("b", null, describeOwnTry(daily)));
    return daily?.first_try === "over" && [own, tableView(app, daily, ROWS_IN_RESULTS)];
  }
  function showTable() {
    app.leave();
    app.go("daily");
  }
  return usualResults(app, match, result, standing, {
    report: (usual) => ({
      ...usual,
      title: isInTheLead ? tr("You lead!") : usual.title,
      story: [h("p.muted", null, DAILY_TITLE), usual.story.slice(1)],
      celebrates: Boolean(isInTheLead),
    }),
    steps: [
      { label: PLAY_FOR_FUN, act: () => playAgain(app) },
      { label: DAILY_TABLE, act: showTable },
    ],
  });
}
