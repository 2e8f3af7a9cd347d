// How an entrant stands in their tournament, for the pages that they wait on.

import { button, h, isolated } from "../../shared/dom.js";
import { say, tr, trPlural } from "../../shared/translation.js";
import { secondsUntil } from "../../shared/ui/counts.js";
import { ordinal } from "../../shared/words.js";
import { YOU_CAME } from "./generated/words.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../shared/generated/events.js").TournamentState} Tournament */

/**
 * How the entrant stands, as a heading and as a sentence.
 * @param {Tournament} tournament
 */
function entryWords({ state, place, out, opponent, stage_phrase }) {
  const values = {
    place: place ? ordinal(place) : "",
    name: isolated(opponent ?? ""),
    stage: stage_phrase ? say(stage_phrase) : "",
  };
  if (state === "open") return [tr("You have entered"), tr("You have entered.")];
  if (state === "finished" && place) {
    return [YOU_CAME(values), tr("You came {place}.", values)];
  }
  if (out && place) {
    return [
      tr("You are out, in {place} place", values),
      tr("You are out, in {place} place.", values),
    ];
  }
  if (out) return [tr("You are out"), tr("You are out.")];
  if (!opponent)
    return [tr("Waiting for your next opponent"), tr("Waiting for your next opponent.")];
  return [tr("You play {name} ({stage})", values), tr("You play {name} ({stage}).", values)];
}

/** @param {Tournament} tournament */
export function describeEntry(tournament) {
  return entryWords(tournament)[0];
}

/** @param {Tournament} tournament */
export function entrySentence(tournament) {
  return entryWords(tournament)[1];
}

/**
 * Who forfeits the player's set, and when. Empty while both are there.
 * @param {App["session"]} session
 */
export function describeForfeit({ tournament, room, clock }) {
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

/** @type {(app: App, tournament: Tournament) => import("../../shared/dom.js").Child} */
export function entryCard(app, tournament) {
  const { name, out, opponent } = tournament;
  const call = !out && !opponent && tr("You are called when your set is due.");
  const back = () => app.enter({ type: "join", room: name, create: false });
  return h(
    "div.card.bar",
    null,
    h(
      "div.words",
      null,
      h("b", { dir: "auto" }, name),
      h("small", null, entrySentence(tournament), call && ` ${call}`),
      h("small.warning", null, describeForfeit(app.session)),
    ),
    button(tr("Go back"), back, "small accent"),
  );
}
