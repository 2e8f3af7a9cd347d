/** What a climb or a fight with a boss came to: first for the player, and then for the room. */

import { bdi, h } from "../../shared/dom.js";
import { badge } from "../../shared/draw/badge.js";
import { FULL_BAR } from "../../shared/generated/party.js";
import { zoneAt } from "../../shared/party/zones.js";
import { grouped, tr, trPlural } from "../../shared/translation.js";
import { section } from "../../shared/ui/controls.js";
import { dotted, ordinal, teamName, verdict, wasStopped } from "../../shared/words.js";
import { rowWords } from "../page.js";
import { podium } from "../results/places.js";
import { bossBar, bossVerdict } from "./boss-fight.js";
import { bossPicture } from "./boss-picture.js";
import { skyStyle } from "./climb.js";
import {
  AWARD_DETAILS,
  AWARD_TITLES,
  BOSS_NAMES,
  METRES,
  NEXT_BOSS,
  PLACE_AMONG,
  TOGETHER,
  YOUR_BEST,
  ZONE_NAMES,
} from "./generated/words.js";

/** @typedef {import("../../shared/dom.js").Child} Child */
/** @typedef {import("../../shared/net/client-match.js").ClientMatch} ClientMatch */
/** @typedef {import("../../shared/generated/events.js").Result} Result */
/** @typedef {import("../../shared/generated/events.js").Award} Award */
/** @typedef {import("../../shared/generated/tables.js").Palette} Palette */
/** @typedef {{own: Child, room: Child, celebrates: boolean}} Report */

/** @param {readonly {height: number}[]} standings */
function totalOf(standings) {
  return standings.reduce((sum, { height }) => sum + height, 0);
}

/** @param {ClientMatch} match */
function ownAward({ end, seat }) {
  const award = end?.awards.find((it) => it.seat === seat);
  if (!award) return null;
  // By how much stands just above.
  const detail =
    award.kind === "improved" ? tr("Nobody improved more") : AWARD_DETAILS[award.kind](award);
  const words = rowWords(AWARD_TITLES[award.kind], detail);
  return h("div.card.party-card.award", null, h("i.star"), words);
}

/** @type {(title: string, match: ClientMatch, palette: Palette) => Child} */
function othersAwards(title, { end, seat, names, start }, palette) {
  const rows = (end?.awards ?? [])
    .filter((award) => award.seat !== seat)
    .map((award) =>
      h(
        "li",
        null,
        badge(names[award.seat], palette, 36, start.badges[award.seat]),
        rowWords(bdi(names[award.seat]), AWARD_DETAILS[award.kind](award)),
        h("b.gold", null, AWARD_TITLES[award.kind]),
      ),
    );
  return rows.length > 0 && section(title, h("ul.list.awards", null, rows));
}

/** @type {(height: number, best: number | undefined) => string} */
function compareWithBest(height, best) {
  if (!height) return tr("Fill a row from side to side, and up you go.");
  if (best === undefined) return tr("Your first climb!");
  if (height > best) return AWARD_DETAILS.improved({ value: height - best });
  return height === best ? tr("As high as your best!") : YOUR_BEST({ best });
}

/** @param {number[]} heights Oldest first. */
function climbBars(heights) {
  const most = Math.max(1, ...heights);
  const bars = heights.map((height) =>
    h("li", null, String(height), h("i", { style: { "--share": `${height / most}` } })),
  );
  return section(tr("Your last climbs"), h("ol.climbs", null, bars));
}

/** @type {(match: ClientMatch, result: Result, palette: Palette) => Report} */
export function climbReport(match, result, palette) {
  const { seat, setup, names, climbs } = match;
  const { standings } = result;
  const stopped = wasStopped(result);
  /** @param {number} of A seat. A team's height is its mean. */
  function sideHeight(of) {
    const side = standings.filter((_, it) => (setup.teams[it] ?? it) === (setup.teams[of] ?? of));
    return METRES({ height: Math.round(totalOf(side) / side.length) });
  }
  const room = setup.seats > 1 && [
    !stopped && podium(match, result, palette, sideHeight),
    h("p.situation", null, TOGETHER({ height: grouped(totalOf(standings)) })),
    othersAwards(tr("Awards"), match, palette),
  ];
  if (seat === null) {
    const own = h("h1.long", null, verdict(setup.teams, result, names));
    return { own, room, celebrates: false };
  }
  const { height, place, lines } = standings[seat];
  const zone = zoneAt(height);
  const isBest = !stopped && height > (climbs?.best ?? 0);
  const placed = setup.teams.length
    ? tr("{team}: {place}", { team: teamName(setup.teams[seat]), place: ordinal(place) })
    : PLACE_AMONG({ place: ordinal(place), players: setup.seats });
  const rows = trPlural("{count} row", "{count} rows", lines);
  const own = [
    h(
      "div.summit",
      null,
      h("div.sky", { style: skyStyle(zone) }),
      h("h1.gold", null, METRES({ height })),
      h("p.situation", null, stopped ? tr("Stopped") : compareWithBest(height, climbs?.best)),
      h("p", null, dotted(ZONE_NAMES[zone], !stopped && setup.seats > 1 && placed, rows)),
    ),
    ownAward(match),
    climbs && !stopped && climbBars([...climbs.recent, height]),
  ];
  return { own, room, celebrates: isBest || (height > 0 && result.winners.includes(seat)) };
}

/**
 * @type {(match: ClientMatch, result: Result, palette: Palette, next: number | undefined) => Report}
 *   `next` is the boss that the room meets next, if it does.
 */
export function bossReport(match, result, palette, next) {
  const { seat, setup } = match;
  const isBeaten = result.winners.length > 0;
  const bar = match.boss?.bar ?? FULL_BAR;
  const left = tr("It had {percent}% left.", { percent: Math.ceil((100 * bar) / FULL_BAR) });
  const damage =
    seat !== null && tr("Your damage: {damage}", { damage: result.standings[seat].height });
  const together = tr("Damage by everyone: {damage}", { damage: totalOf(result.standings) });
  const own = [
    bossPicture(setup.boss, palette, isBeaten),
    h("h1.long", { className: isBeaten ? "gold" : "" }, bossVerdict(match, result)),
    !isBeaten && [bossBar(bar), h("p", null, left)],
    h("div", null, h("p.situation", null, damage), setup.seats > 1 && h("p", null, together)),
    ownAward(match),
    next !== undefined &&
      next !== setup.boss &&
      h(
        "div.card.party-card",
        null,
        bossPicture(next, palette),
        h("b", null, NEXT_BOSS({ boss: BOSS_NAMES[next] })),
      ),
  ];
  return {
    own,
    room: othersAwards(tr("Well done, everyone"), match, palette),
    celebrates: isBeaten,
  };
}
