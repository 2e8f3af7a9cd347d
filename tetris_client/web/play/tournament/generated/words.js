/* Generated from the Python by `make generate`. Do not edit. */

import { tr, trContext } from "../../../shared/translation.js";

/** @type {(values: {stage: string | number, top: string | number}) => string} */
export const BEST_GO_THROUGH = (values) => tr("The best {top} go through to {stage}.", values);
/** @type {Record<string, string>} */
export const ENTRANT_CAPTIONS = {
  time_left: tr("time left"),
  place: trContext("in the standings", "place"),
  points: tr("points"),
  streak: tr("in a row"),
  best: tr("best time"),
  rows: tr("most rows"),
};
/** @type {Record<string, string>} */
export const FORMAT_NAMES = {
  knockout: tr("Knockout"),
  double: tr("Double elimination"),
  round_robin: tr("Round robin"),
  swiss: tr("Swiss"),
  arena: tr("Arena"),
  sprint: tr("Timed sprint"),
};
/** @type {(values: {number: string | number}) => string} */
export const GROUP_TITLE = (values) => tr("Group {number}", values);
/** @type {(values: {name: string | number}) => string} */
export const HAS_WON = (values) => tr("{name} has won", values);
/** @type {Record<string, string>} */
export const OFFER_LABELS = {
  enter: trContext("a tournament", "Enter"),
  try: tr("Start a try"),
  rest: trContext("a verb: take a break", "Rest"),
  resume: tr("Play again"),
  go_on: tr("Go to the next stage"),
  watch_next: tr("Watch the next stage"),
};
/** @type {(values: {place: string | number}) => string} */
export const OUT_IN_PLACE = (values) => tr("You are out, in {place} place", values);
/** @type {(values: {number: string | number}) => string} */
export const PLACE_IN_GROUP = (values) => tr("in group {number}", values);
/** @type {Record<string, string>} */
export const PLACE_NOTES = {
  still_in: tr("still in"),
  bye: tr("bye"),
  through: trContext("to the next stage", "through"),
  yet_to_play: tr("yet to play"),
  absent: tr("did not play"),
};
/** @type {Record<string, string>} */
export const SITUATIONS = {
  open: tr("Open for entries"),
  unstarted: tr("It has not started"),
  running: tr("Under way"),
  held: tr("Held by the organiser"),
  no_champion: tr("It is over, and nobody won"),
  shared: tr("It is over, and first place is shared"),
  entered: tr("You have entered"),
  champion: tr("You won the tournament!"),
  joint_champion: tr("You share first place!"),
  absent: tr("It is over, and you did not play"),
  withdrawn: tr("You are no longer in this tournament"),
  out: tr("You are out"),
  time_up: tr("Time is up"),
  done: tr("You have played your last set"),
  bye: tr("You have a bye"),
  missed: tr("You missed a set, so you are resting"),
  resting: tr("You are resting"),
  trying: tr("How fast can you go?"),
  pairing: tr("Finding you an opponent"),
  waiting: tr("Waiting for your next opponent"),
};
/** @type {Record<string, string>} */
export const SITUATION_ADVICE = {
  held: tr("Nothing new starts until the organiser goes on."),
  entered: tr("It starts when the organiser says."),
  time_up: tr("The last games are being finished."),
  done: tr("Your place can change until the others have finished."),
  bye: tr("You have no opponent in this round, so you go straight to the next."),
  missed: tr("You keep your points. Press Play again when you are ready."),
  resting: tr("You keep your points. Press Play again when you are ready."),
  trying: tr("Try as often as you like. A try that you pause sets no time."),
  pairing: tr("A win is worth 2 points, or 4 once you have won two in a row."),
  waiting: tr("You are called when your set is due."),
  last_before_rest: tr("You rest after this set."),
  stage_play_in: tr("This is an extra set for a latecomer. Whoever wins it stays in."),
  stage_catch_up: tr("This is an extra set, because one of you entered late."),
};
/** @type {string} */
export const SOMEONE_ELSES_TURN = tr("Someone else's turn");
/** @type {(values: {lost: string | number, won: string | number}) => string} */
export const WON_AND_LOST = (values) => tr("{won} won, {lost} lost", values);
/** @type {(values: {place: string | number}) => string} */
export const YOU_CAME = (values) => tr("You came {place}", values);
/** @type {(values: {name: string | number, stage: string | number}) => string} */
export const YOU_PLAY = (values) => tr("You play {name} ({stage})", values);
