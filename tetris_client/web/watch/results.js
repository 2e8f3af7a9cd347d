/** After a match or a tournament: a podium, and every place. */

import { badge } from "../shared/old/badge.js";
import { fill, h, isolated, setText } from "../shared/old/dom.js";
import { confetti } from "../shared/ui/confetti.js";
import {
  clockText,
  counted,
  describeCount,
  describeSet,
  dotted,
  ordinal,
  teamName,
  verdict,
} from "../shared/words.js";
import { look, nameTag } from "./look.js";
import { PagedGrid } from "./paged-grid.js";
import { describeTerms } from "./words.js";

/** @typedef {{name: string, place: number, note: string, team?: number}} Place */
/** @typedef {{heading: string, detail: string, places: Place[], won: boolean}} Outcome */
/** @typedef {import("./spectator.js").Spectator} Spectator */

const ROW = { aspect: 7.5, least: 2.7, most: 5 };
const MOST_ON_A_STEP = 2;

/** @param {Place} place */
function placeRow({ name, place, note, team }) {
  const rank = h("b.place", null, ordinal(place));
  return h(`li.team-${team}`, null, rank, nameTag(name), h("small", null, note));
}

/**
 * It is set small enough that no word has to be broken.
 * @param {string} text
 */
function stepName(text) {
  const element = h("b", { dir: "auto" }, text);
  const longest = Math.max(...text.split(" ").map((word) => word.length));
  element.style.setProperty("--letters", `${longest}`);
  return element;
}

/**
 * The best three places. Those who share one share its step.
 * @param {Place[]} places
 */
function steps(places) {
  return [1, 2, 3].flatMap((step) => {
    const ranks = [...new Set(places.map(({ place }) => place))];
    const here = places.filter(({ place }) => place === ranks[step - 1]);
    if (!here.length) return [];
    const label = (/** @type {Place} */ it) =>
      it.team === undefined ? it.name : teamName(it.team);
    const sides = [...new Map(here.map((it) => [label(it), it]))];
    const people = sides
      .slice(0, MOST_ON_A_STEP)
      .map(([text, { name, team }]) =>
        h(`div.team-${team}`, null, badge(name, look.palette, 160), stepName(text)),
      );
    const more = sides.length - people.length;
    const block = h("span", null, `${here[0].place}`);
    const element = h(
      `li.step-${step}`,
      null,
      ...people,
      more > 0 && h("p", null, `and ${more} more`),
      block,
    );
    element.classList.toggle("shared", people.length > 1);
    return [element];
  });
}

/**
 * @param {Spectator} spectator
 * @param {(now: number) => Outcome | null} outcomeAt
 */
function resultsView(spectator, outcomeAt) {
  const [heading, detail] = [h("h2"), h("p")];
  const podium = h("ol.steps", { "aria-label": "Podium" });
  const grid = new PagedGrid("Places", ROW, placeRow);
  const header = h("header", null, h("h1", { dir: "auto" }, spectator.title), heading, detail);
  const element = h("div.outcome", null, header, podium, grid.element);
  const celebration = look.reducedMotion ? null : confetti(look.palette);
  let shown = "";
  return {
    element,
    grid,
    frame: celebration?.frame,
    /** @param {number} now */
    update(now) {
      const outcome = outcomeAt(now);
      if (!outcome) return;
      setText(heading, outcome.heading);
      setText(detail, outcome.detail);
      if (!shown && outcome.won && celebration) element.append(celebration.element);
      if (shown !== JSON.stringify(outcome.places))
        fill(podium, ...(outcome.won ? steps(outcome.places) : []));
      shown = JSON.stringify(outcome.places);
      grid.show(outcome.places, now);
    },
  };
}

/**
 * @param {Spectator} spectator
 * @param {import("../shared/net/client-match.js").ClientMatch} match
 * @param {import("../shared/net/events.js").Result} result
 */
export function matchResults(spectator, match, result) {
  const { setup } = match;
  const places = result.standings.map(({ place, outcome, ticks, lines }, seat) => {
    const knockouts = setup.seats > 2 && match.confirmed(seat)?.counts.knockouts;
    const time = clockText(ticks, outcome === "finished");
    const figure = setup.seats > 2 ? time : counted(lines, "row");
    const note = dotted(
      knockouts && counted(knockouts, "KO"),
      outcome === "left" ? "left" : figure,
    );
    return { seat, place, note, team: setup.teams[seat], ticks };
  });
  places.sort((one, other) => one.place - other.place || other.ticks - one.ticks);
  return resultsView(spectator, (now) => {
    const { room, clock } = spectator.session;
    return {
      heading: verdict(setup.teams, result, match.names),
      detail: room ? dotted(describeSet(room), describeCount(room, clock.read(now))) : "",
      places: places.map((it) => ({ ...it, name: match.names[it.seat] })),
      won: result.winners.length > 0,
    };
  });
}

/** @param {Spectator} spectator */
export function tournamentResults(spectator) {
  return resultsView(spectator, () => {
    const { scoreboard, results } = spectator.state ?? {};
    if (!scoreboard || !results) return null;
    const places = results.standings.map(({ entrant, place, sets_won, sets_lost }) => ({
      name: scoreboard.entrants[entrant],
      place,
      note: `${sets_won}–${sets_lost}`,
    }));
    const heading =
      places[1].place === 1 ? "A shared first place" : `${isolated(places[0].name)} wins`;
    return { heading, detail: describeTerms(scoreboard), places, won: true };
  });
}
