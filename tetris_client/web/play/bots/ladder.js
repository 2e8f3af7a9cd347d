// The ladder: every built-in bot, the stars that the player has from it, and the way to a duel.

import { button, h } from "../../shared/dom.js";
import { MOST_STARS } from "../../shared/generated/constants.js";
import { tr } from "../../shared/translation.js";
import { BOT_DUEL } from "../on-demand.js";
import { titleBar } from "../page.js";
import {
  BOT_TRAITS,
  GOAL_WIN,
  GOAL_WIN_WITHIN,
  HOW_TO_BEAT,
  PLAY_LEVEL,
  STARS_EARNED,
} from "./generated/words.js";
import { nextLevel } from "./next-level.js";
import { opponentCard, opponentChoice } from "./opponents.js";
import { STAR_TIMES, star } from "./stars.js";

const GOALS = [GOAL_WIN, ...STAR_TIMES.map((time) => GOAL_WIN_WITHIN({ time }))];

/** @param {number} won */
function goalList(won) {
  const goals = GOALS.map((goal, index) =>
    h("li", { className: index === won ? "" : "muted" }, star(index < won), goal),
  );
  return h("ul.goals", null, goals);
}

/** @param {readonly number[]} stars */
function total(stars) {
  const count = stars.reduce((sum, each) => sum + each, 0);
  const label = STARS_EARNED({ count, total: MOST_STARS * BOT_TRAITS.length });
  return h("b.star-total", { role: "img", "aria-label": label }, star(true), String(count));
}

/**
 * @param {import("../app.js").App} app
 * @returns {import("../app.js").Screen}
 */
export function ladderScreen(app) {
  /** The player's own choice, or 0 until they make one. */
  let chosen = 0;
  /** @type {unknown} The welcome after which the stars were asked for. */
  let askedAfter = null;
  const starsNow = () => app.session.progress?.stars ?? [];
  const levelNow = () => chosen || nextLevel(starsNow());
  const play = () => app.entering || app.enter({ type: "play_bot", level: levelNow() });

  /** @param {KeyboardEvent} event Enter does nothing of its own on a radio button. */
  function onkeydown({ key, repeat, target }) {
    if (key === "Enter" && !repeat && target instanceof HTMLInputElement) play();
  }

  function update() {
    BOT_DUEL.get();
    if (app.name && app.session.inLobby && askedAfter !== app.session.welcome) {
      askedAfter = app.session.welcome;
      app.send({ type: "fetch_progress" });
    }
  }

  function view() {
    const [stars, level] = [starsNow(), levelNow()];
    return h(
      "div.page.ladder",
      { onkeydown },
      titleBar(app, tr("Play a bot"), total(stars)),
      opponentCard(app, level, goalList(stars[level - 1] ?? 0)),
      opponentChoice(app, level, (to) => (chosen = to), stars),
      h("small.centred", null, HOW_TO_BEAT),
      h("div.actions.row", null, button(PLAY_LEVEL({ level }), play, "primary")),
    );
  }
  return { update, view, onEnter: play };
}
