/** After a match or a tournament: a podium, and every place. */

import { h, isolated, memo } from "../shared/dom.js";
import { badge } from "../shared/draw/badge.js";
import { tr, trContext, trPlural } from "../shared/translation.js";
import { confetti } from "../shared/ui/confetti.js";
import { roomCount } from "../shared/ui/counts.js";
import { clockText, dotted, ordinal, teamName, verdict } from "../shared/words.js";
import { AND_MORE, PLACE_NOTES } from "./generated/words.js";
import { look, nameTag, sizedFor } from "./look.js";
import { PagedGrid } from "./paged-grid.js";
import { upperPlaces } from "./upper-places.js";
import { describeResult, describeScore, describeTerms } from "./words.js";

/**
 * @typedef {{name: string, chosen: string, place: number, note: string, team?: number}} Place
 *   The place is 0 for someone who never played.
 */
/** @typedef {{heading: string, detail: string, places: Place[], won: boolean}} Outcome */
/** @typedef {import("./spectator.js").Spectator} Spectator */

const ROW = { aspect: 7.5, least: 2.7, most: 5 };
const MOST_ON_A_STEP = 2;
/** The pieces that have the teams' colours. */
const TEAM_BADGES = ["ZZ", "JJ", "SS", "OO"];

/** @param {Place} place */
function placeRow({ name, chosen, place, note, team }) {
  const rank = h("b.place", null, place ? ordinal(place) : "–");
  return h(`li.team-${team}`, null, rank, nameTag(name, chosen), h("small", null, note));
}

/**
 * A name, set small enough that no word has to be broken.
 * @param {string} text
 */
function stepName(text) {
  const longest = Math.max(...text.split(" ").map((word) => word.length));
  return h("b", { dir: "auto", style: sizedFor(longest) }, text);
}

/**
 * Places 1 to 3. Those who share one share its step, which leaves the next step out.
 * @param {Place[]} places
 * @param {boolean} withNotes Whether a step bears the note of its place.
 */
export function steps(places, withNotes = false) {
  return [1, 2, 3].map((step) => {
    const here = places.filter(({ place }) => place === step);
    if (!here.length) return null;
    const label = (/** @type {Place} */ it) =>
      it.team === undefined ? it.name : teamName(it.team);
    const sides = [...new Map(here.map((it) => [label(it), it]))];
    const people = sides
      .slice(0, MOST_ON_A_STEP)
      .map(([text, { name, chosen, team }]) =>
        h(
          `div.team-${team}`,
          null,
          badge(name, look.palette, 160, team === undefined ? chosen : TEAM_BADGES[team]),
          stepName(text),
        ),
      );
    const more = sides.length - people.length;
    return h(
      `li.step-${step}`,
      { className: people.length > 1 ? "shared" : "" },
      people,
      more > 0 && h("p", null, AND_MORE({ count: more })),
      h("span", null, `${step}`, withNotes && h("small", null, here[0].note)),
    );
  });
}

/**
 * @param {Spectator} spectator
 * @param {() => Outcome | null} outcomeNow
 */
function resultsScreen(spectator, outcomeNow) {
  const grid = new PagedGrid(tr("Places"), ROW, placeRow);
  const celebration = look.reducedMotion ? null : confetti(look.palette);

  /** @param {number} now */
  function view(now) {
    const outcome = outcomeNow();
    if (!outcome) return null;
    const { heading, detail, won } = outcome;
    const places = spectator.showsLowerPlaces ? outcome.places : upperPlaces(outcome.places);
    const title = h("h1", { dir: "auto" }, spectator.title);
    return h(
      "div.outcome",
      null,
      h("header", null, title, h("h2", null, heading), h("p", null, detail)),
      memo("ol.steps", { "aria-label": tr("Podium") }, places, () => won && steps(places)),
      grid.view(places, now),
      won && celebration?.view(),
    );
  }
  return { grid, view, frame: celebration?.frame };
}

/**
 * @param {Spectator} spectator
 * @param {import("../shared/net/client-match.js").ClientMatch} match
 * @param {import("../shared/generated/events.js").Result} result
 */
export function matchResults(spectator, match, result) {
  const { setup } = match;
  const places = result.standings.map(({ place, outcome, ticks, lines }, seat) => {
    const knockouts = setup.seats > 2 && match.confirmed(seat)?.counts.knockouts;
    const time = clockText(ticks, outcome === "finished");
    const figure = setup.seats > 2 ? time : trPlural("{count} row", "{count} rows", lines);
    const note = dotted(
      knockouts && trPlural("{count} KO", "{count} KOs", knockouts),
      outcome === "left" ? trContext("has left the room", "left") : figure,
    );
    return { seat, chosen: match.start.badges[seat], place, note, team: setup.teams[seat], ticks };
  });
  places.sort((one, other) => one.place - other.place || other.ticks - one.ticks);
  return resultsScreen(spectator, () => {
    const { session } = spectator;
    return {
      heading: verdict(setup.teams, result, match.names),
      detail: dotted(describeScore(spectator, session.room), roomCount(session)),
      places: places.map((it) => ({ ...it, name: match.names[it.seat] })),
      won: result.winners.length > 0,
    };
  });
}

/** @param {Spectator} spectator */
export function tournamentResults(spectator) {
  return resultsScreen(spectator, () => {
    const { scoreboard, results } = spectator.state ?? {};
    if (!scoreboard || !results) return null;
    const places = results.standings.map((rank) => {
      const result =
        rank.points === null
          ? describeResult(scoreboard, rank)
          : trPlural("{count} point", "{count} points", rank.points);
      const through = scoreboard.through.includes(rank.entrant) && PLACE_NOTES.through;
      return {
        name: scoreboard.entrants[rank.entrant],
        chosen: scoreboard.badges[rank.entrant],
        place: rank.came ? rank.place : 0,
        note: dotted(through, rank.came ? result : PLACE_NOTES.absent),
      };
    });
    const champions = places.filter(({ place }) => place === 1);
    let heading = champions.length ? tr("A shared first place") : tr("There is no champion");
    if (champions.length === 1) heading = tr("{name} wins", { name: isolated(champions[0].name) });
    return { heading, detail: describeTerms(scoreboard), places, won: champions.length > 0 };
  });
}
