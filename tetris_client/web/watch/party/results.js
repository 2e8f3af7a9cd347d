/** After a climb or a boss. Nobody is named for doing badly. */

import { h, isolated, memo } from "../../shared/dom.js";
import { BOSS_PICTURES, PODIUM } from "../../shared/generated/party.js";
import { TEAM_NAMES } from "../../shared/generated/words.js";
import { LANGUAGE, tr } from "../../shared/translation.js";
import { confetti } from "../../shared/ui/confetti.js";
import { roomCount } from "../../shared/ui/counts.js";
import { verdict } from "../../shared/words.js";
import {
  AWARD_DETAILS,
  AWARD_TITLES,
  BOSS_BEATEN,
  BOSS_GOT_AWAY,
  BOSS_NAMES,
  METRES,
  TOGETHER,
} from "../generated/words.js";
import { look, nameTag } from "../look.js";
import { PagedGrid } from "../paged-grid.js";
import { steps } from "../results.js";
import { upperPlaces } from "../upper-places.js";
import { bossFigure } from "./boss-figure.js";

/** @typedef {import("../../shared/net/client-match.js").ClientMatch} ClientMatch */
/** @typedef {import("../../shared/generated/events.js").End} End */
/** @typedef {import("../spectator.js").Spectator} Spectator */
/** @typedef {import("../../shared/generated/events.js").Award & {name: string, badge: string}} Praise */

const CARD = { aspect: 3.6, least: 5.4, most: 8.6 };

/** @type {(teams: readonly number[], heights: readonly number[], team: number) => number} */
function meanOf(teams, heights, team) {
  const own = heights.filter((_, seat) => teams[seat] === team);
  return Math.round((10 * own.reduce((sum, each) => sum + each)) / own.length) / 10;
}

/** @type {(teams: readonly number[], heights: readonly number[]) => import("../../shared/dom.js").Child} */
export function teamMeans(teams, heights) {
  const means = [...new Set(teams)].sort().map((team) => {
    const mean = METRES({ height: meanOf(teams, heights, team) });
    return h(`span.team-${team}`, null, TEAM_NAMES[team], h("b", null, mean));
  });
  return h("p.means", null, means);
}

/** @param {Praise} praise */
function praiseRow({ name, badge, kind, value }) {
  const detail = h("small", null, AWARD_DETAILS[kind]({ value }));
  return h("li", null, nameTag(name, badge), h("b", null, AWARD_TITLES[kind]), detail);
}

/**
 * @param {Spectator} spectator
 * @param {ClientMatch} match
 * @param {End["result"]} result
 */
function climbSummary({ showsLowerPlaces }, { names, start, setup }, result) {
  const heights = result.standings.map(({ height }) => height);
  const places = result.standings.map(({ place }, seat) => {
    const team = setup.teams[seat];
    const height = team === undefined ? heights[seat] : meanOf(setup.teams, heights, team);
    return {
      name: names[seat],
      chosen: start.badges[seat],
      place,
      team,
      height,
      note: METRES({ height }),
    };
  });
  // In a small room the podium would reach down to the last place.
  const last = Math.max(2, ...places.map(({ place }) => place));
  const podium = (showsLowerPlaces ? places : upperPlaces(places)).filter(
    ({ place, height }) => place <= PODIUM && place < last && height > 0,
  );
  const winners = new Set(
    podium.filter(({ place }) => place === 1).map((it) => it.team ?? it.name),
  );
  let heading = winners.size ? tr("A shared first place") : tr("Time is up!");
  if (winners.size === 1) heading = verdict(setup.teams, result, names);
  if (names.length === 1) heading = tr("Well climbed, {name}!", { name: isolated(names[0]) });
  return {
    heading,
    detail: TOGETHER({ height: heights.reduce((sum, each) => sum + each) }),
    picture: memo("ol.steps", { "aria-label": tr("Podium") }, podium, () => steps(podium, true)),
  };
}

/**
 * @param {Spectator} spectator
 * @param {ClientMatch} match
 * @param {End} end
 */
export function partyResults(spectator, match, { result, awards }) {
  const { boss } = match.setup;
  const isFight = Boolean(match.ruleData.mode.party?.boss);
  const isWon = !isFight || match.boss?.bar === 0;
  const grid = new PagedGrid(tr("Awards"), CARD, praiseRow);
  const celebration = isWon && !look.reducedMotion ? confetti(look.palette) : null;
  const figures = isFight ? BOSS_PICTURES.map((_, number) => bossFigure(number)) : [];
  const nextBoss = () => spectator.session.room?.boss ?? boss;

  function fightSummary() {
    const [values, next] = [{ boss: BOSS_NAMES[boss] }, nextBoss()];
    const percent = Math.ceil((match.boss?.bar ?? 0) / 10);
    const caption =
      next === boss ? tr("Try again!") : tr("Next: {boss}", { boss: BOSS_NAMES[next] });
    return {
      heading: (isWon ? BOSS_BEATEN : BOSS_GOT_AWAY)(values),
      detail: isWon
        ? tr("You did it together")
        : tr("It had {percent}% of its health left", { percent }),
      picture: h("div.next-boss", null, figures[next].element, h("h3", null, caption)),
    };
  }

  /** @param {number} now */
  function view(now) {
    const { heading, detail, picture } = isFight
      ? fightSummary()
      : climbSummary(spectator, match, result);
    const praise = awards.map((it) => ({
      ...it,
      name: match.names[it.seat],
      badge: match.start.badges[it.seat],
    }));
    // Any other order could be read as a ranking.
    if (isFight)
      praise.sort((one, other) => one.name.localeCompare(other.name, LANGUAGE, { numeric: true }));
    const header = h(
      "header",
      null,
      h("h1", { dir: "auto" }, spectator.title),
      h("h2", null, heading),
      h("p.together", null, detail),
      h("p", null, roomCount(spectator.session)),
    );
    return h(
      "div.outcome.praise",
      { className: isFight ? "of-all" : "" },
      header,
      picture,
      grid.view(praise, now),
      celebration?.view(),
    );
  }

  /** @param {number} now */
  function frame(now) {
    celebration?.frame(now);
    figures[nextBoss()]?.draw({ time: now });
  }

  function close() {
    for (const figure of figures) figure.close();
  }

  return { grid, view, frame, close };
}
