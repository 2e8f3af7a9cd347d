// A duel of the ladder: who the opponent is and which stars can still be won, and then its results.

import { button, create, h, patchOnChange } from "../../shared/dom.js";
import { TICKS_PER_SECOND } from "../../shared/generated/constants.js";
import { STAR_SECONDS } from "../../shared/generated/ladder.js";
import { tr } from "../../shared/translation.js";
import { icon } from "../../shared/ui/icons.js";
import { clockText, wasStopped } from "../../shared/words.js";
import { usualStage } from "../game/stage.js";
import { resultsScreen as usualResults } from "../results/results.js";
import { face } from "./face.js";
import {
  BOT_LEVEL,
  BOT_TRAITS,
  BOT_WON,
  EASIER_LEVEL,
  FOR_NEXT_STAR,
  GOOD_TRY,
  HAS_EVERY_STAR,
  HOW_TO_BEAT,
  NEW_STARS,
  NEXT_LEVEL,
  PLAY_BOT_AGAIN,
  YOU_BEAT_LEVEL,
  YOUR_TIME,
} from "./generated/words.js";
import { STAR_TIMES, starRow } from "./stars.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../shared/net/client-match.js").ClientMatch} ClientMatch */

/** @type {import("../game/stage.js").MakeStage} */
export function stage(app, match, openMenu) {
  const usual = usualStage(app, match, openMenu);
  const level = match.start.bot_level;
  const race = create("div.star-race");
  const showRace = patchOnChange(
    race,
    (/** @type {number} */ stars, /** @type {string} */ time) => [
      starRow(stars),
      h("span.clock.muted", null, time),
    ],
  );
  const menu = button(icon("menu"), openMenu, "", { "aria-label": tr("Menu") });
  return {
    ...usual,
    top() {
      const title = h(
        "div.duel-title",
        null,
        face(app, level),
        h("h1", null, BOT_LEVEL({ level })),
      );
      return h("header.duel", null, title, h("div", null, race, menu));
    },
    about: () => BOT_LEVEL({ level }),
    frame(time, look) {
      const inTime = STAR_SECONDS.filter((seconds) => match.tick <= seconds * TICKS_PER_SECOND);
      showRace(1 + inTime.length, clockText(match.tick));
      return usual.frame(time, look);
    },
  };
}

/** @type {(match: ClientMatch, ticks: number) => import("../../shared/dom.js").Child} */
function winStory({ stars }, ticks) {
  if (!stars) return null;
  const { earned, before } = stars;
  const time = STAR_TIMES[Math.max(1, earned, before) - 1];
  return [
    h("div.prize", null, starRow(earned)),
    earned > before && h("p.gold.situation", null, NEW_STARS({ count: earned - before })),
    h("p", null, YOUR_TIME({ time: clockText(ticks) })),
    earned > 0 && h("p.muted", null, time ? FOR_NEXT_STAR({ time }) : HAS_EVERY_STAR),
  ];
}

/** @type {typeof usualResults} */
export function resultsScreen(app, match, result) {
  const level = match.start.bot_level;
  const hasWon = result.winners.includes(match.seat ?? 0);
  const hasLost = !hasWon && result.winners.length > 0 && !wasStopped(result);
  /** @type {(label: string, to: number) => import("../results/results.js").Step} */
  const step = (label, to) => ({ label, act: () => app.playBot(to) });
  const steps = [step(PLAY_BOT_AGAIN, level)];
  if (hasWon && level < BOT_TRAITS.length) steps.unshift(step(NEXT_LEVEL, level + 1));
  if (hasLost && level > 1) steps.push(step(EASIER_LEVEL, level - 1));

  /** @param {import("../results/result-report.js").Report} usual */
  function report(usual) {
    if (hasWon) {
      const story = [winStory(match, result.ticks)];
      return { ...usual, title: YOU_BEAT_LEVEL({ level }), story, figures: [] };
    }
    if (!hasLost) return usual;
    const story = [face(app, level), h("p", null, BOT_WON), h("p.muted", null, HOW_TO_BEAT)];
    return { ...usual, title: GOOD_TRY, story, figures: [] };
  }
  return usualResults(app, match, result, undefined, { report, steps });
}
