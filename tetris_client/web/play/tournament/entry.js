// How an entrant stands in their tournament and what they can do, on any screen that they wait on.

import { button, h, isolated, redrawIn } from "../../shared/dom.js";
import { now } from "../../shared/net/link.js";
import { say, tr, trPlural } from "../../shared/translation.js";
import { secondsUntil } from "../../shared/ui/counts.js";
import { OFFER_LABELS, SITUATION_ADVICE } from "./generated/words.js";
import { describeSituation, entrantFigures, offerOf } from "./words.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../shared/dom.js").Child} Child */
/** @typedef {import("../../shared/generated/events.js").TournamentState} Tournament */

/**
 * Who forfeits the player's set, and when. Empty while both are there.
 * @param {App["session"]} session
 */
function describeForfeit({ tournament, room, clock }) {
  if (!tournament?.opponent || tournament.forfeit_at === null) return "";
  const seconds = secondsUntil(tournament.forfeit_at, clock);
  if (room?.name !== tournament.room) {
    return trPlural(
      "You forfeit in {count} second unless you go back.",
      "You forfeit in {count} seconds unless you go back.",
      seconds,
    );
  }
  return trPlural(
    "{name} forfeits in {count} second unless they come.",
    "{name} forfeits in {count} seconds unless they come.",
    seconds,
    { name: isolated(tournament.opponent) },
  );
}

/** @type {(app: App, tournament: Tournament) => void} */
export function takeOffer(app, tournament) {
  const [offer, { name, sprint, next_stage }] = [offerOf(tournament), tournament];
  if (offer === "enter") app.enter({ type: "join", room: name, create: false });
  else if (offer === "rest" || offer === "resume") {
    app.send({ type: "rest", tournament: name, resting: offer === "rest" });
  } else if (offer === "try" && sprint) {
    app.enter({ type: "solo", rules: sprint.rules, mode: sprint.mode }, { restarts: true });
  } else if (offer && next_stage) {
    app.enter({ type: "join", room: next_stage.name, watch: offer !== "go_on", create: false });
  }
}

/** @type {(app: App, tournament: Tournament) => Child} */
export function offerButton(app, tournament) {
  const offer = offerOf(tournament);
  const className = offer === "rest" ? "second" : "primary";
  return offer && button(OFFER_LABELS[offer], () => takeOffer(app, tournament), className);
}

/** @type {(app: App, tournament: Tournament) => Child} */
export function figuresView({ session }, tournament) {
  const age = now() - session.tournamentAt;
  const left = (tournament.seconds_left ?? 0) - age;
  if (left > 0 && tournament.state === "running" && !tournament.held) redrawIn(left % 1 || 1);
  const figures = entrantFigures(tournament, age).map(([value, caption]) =>
    h("li", null, h("b", null, value), " ", h("small", null, caption)),
  );
  return figures.length > 0 && h("ul.figures.entrant", null, figures);
}

/**
 * For the room of the player's set.
 * @type {(app: App, tournament: Tournament) => Child}
 */
export function setView(app, tournament) {
  const [headline, advice] = describeSituation(tournament);
  return [
    h("p", null, h("b", null, headline)),
    h("p", null, advice),
    h("p", null, describeForfeit(app.session)),
    figuresView(app, tournament),
    offerButton(app, tournament),
  ];
}

/**
 * For the results of a try or a round. An arena's next set comes straight after them, so they are
 * where a player asks to rest.
 * @type {(app: App, tournament: Tournament) => Child}
 */
export function afterGameView(app, tournament) {
  const [headline, advice] = describeSituation(tournament);
  const isPlayingOn = ["try", "rest"].includes(offerOf(tournament) ?? "");
  const standings = () => app.enter({ type: "join", room: tournament.name, create: false });
  const isTimed = tournament.seconds_left !== null;
  return [
    app.session.room?.tie_break && h("p", null, say(app.session.room.tie_break)),
    isTimed &&
      !isPlayingOn &&
      h("p", { role: "status" }, h("b", null, headline), h("br", null), advice),
    isTimed && [figuresView(app, tournament), offerButton(app, tournament)],
    tournament.sprint && button(tr("Standings"), standings, "second"),
  ];
}

/**
 * For the pages outside the tournament.
 * @type {(app: App, tournament: Tournament) => Child}
 */
export function entryCard(app, tournament) {
  const { name, state, sprint } = tournament;
  const [headline, usual] = describeSituation(tournament);
  const advice = state === "open" && !sprint ? SITUATION_ADVICE.waiting : usual;
  const back = () => app.enter({ type: "join", room: name, create: false });
  return h(
    "div.card.bar",
    null,
    h(
      "div.words",
      null,
      h("b", { dir: "auto" }, name),
      h("small", null, headline),
      h("small", null, offerOf(tournament) ? "" : advice),
      h("small.warning", null, describeForfeit(app.session)),
    ),
    button(tr("Go back"), back, "small accent"),
  );
}
