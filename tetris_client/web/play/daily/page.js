// Today's challenge: what it is, the way to play it, and the day's table.

import { button, h } from "../../shared/dom.js";
import { picture } from "../../shared/draw/picture.js";
import { PICTURES } from "../../shared/generated/tables.js";
import { DAILY, tournamentLine } from "../on-demand.js";
import { titleBar } from "../page.js";
import {
  DAILY_ENDS_IN,
  DAILY_GOAL,
  DAILY_TITLE,
  PLAY_FIRST_TRY,
  PLAY_FOR_FUN,
} from "./generated/words.js";
import { freshDaily } from "./news.js";
import { describeOwnTry, tableView } from "./table.js";

/** @param {number} seconds */
function describeEnd(seconds) {
  const minutes = Math.floor(seconds / 60);
  return DAILY_ENDS_IN({ hours: Math.floor(minutes / 60), minutes: minutes % 60 });
}

/**
 * @param {import("../app.js").App} app
 * @returns {import("../app.js").Screen}
 */
export function dailyScreen(app) {
  DAILY.get(); // The game's screen is then there when the first try begins to count.
  const play = () => app.enter({ type: "solo", daily: true });

  function view() {
    const daily = freshDaily(app, 3);
    return h(
      "div.page.medium.daily",
      null,
      titleBar(app, DAILY_TITLE),
      tournamentLine(app),
      h(
        "div.card.stack.centred",
        null,
        picture(PICTURES.sun, app.settings.palette),
        h("p", null, DAILY_GOAL),
        h("p.gold", null, h("b", null, describeOwnTry(daily))),
        button(daily?.first_try === "over" ? PLAY_FOR_FUN : PLAY_FIRST_TRY, play, "primary"),
        h("small", null, daily && describeEnd(daily.seconds_left)),
      ),
      daily && tableView(app, daily),
    );
  }
  return { view, onEnter: play };
}
