/* Generated from the Python by `make generate`. Do not edit. */

import { tr, trContext } from "../../shared/translation.js";

/** @type {(values: {game: string | number}) => string} */
export const AGAINST_OTHERS = (values) => tr("{game}, against others", values);
/** @type {string} */
export const CHART_COMES = tr("One more game like this starts a chart.");
/** @type {Record<string, string>} */
export const CHART_NOTES = {
  score: tr("Higher is better."),
  time: tr("Higher up is faster."),
  survival: tr("Higher up is longer."),
  height: tr("The best climb has a star."),
  speed: tr("Higher up is faster."),
  rating: tr("Higher is better."),
};
/** @type {(values: {value: string | number}) => string} */
export const DOWN_FROM = (values) => tr("Down from {value}!", values);
/** @type {(values: {lost: string | number, won: string | number}) => string} */
export const DUELS_WON_AND_LOST = (values) => tr("{won} won, {lost} lost", values);
/** @type {string} */
export const FIGURES_NOTE = tr("Each line is the latest ten games of its kind.");
/** @type {string} */
export const FIND_MATCH = tr("Find a match");
/** @type {string} */
export const FIRST_STAR = tr("Beat a bot to win your first star.");
/** @type {(values: {count: string | number}) => string} */
export const FROM_LATEST_GAMES = (values) => tr("Totals and charts are from the latest {count} games.", values);
/** @type {(values: {games: string | number, wins: string | number}) => string} */
export const GAMES_WON = (values) => tr("won {wins} of {games}", values);
/** @type {string} */
export const GO_TO_GAME = tr("Go to the game");
/** @type {Record<string, string>} */
export const LESSON_STATES = {
  done: trContext("the lesson", "Done"),
  to_do: trContext("the lesson", "Not yet"),
};
/** @type {(values: {height: string | number}) => string} */
export const METRES = (values) => tr("{height} m", values);
/** @type {string} */
export const MISTAKES_FIXED = tr("Mistakes fixed");
/** @type {Record<string, string>} */
export const NOTHING_YET = {
  bests: tr("Play a game by yourself to set your first best."),
  ratings: tr("Play a match against a person to get a rating."),
};
/** @type {string} */
export const NO_SUCH_PAGE = tr("No games under that name.");
/** @type {string} */
export const ONLY_YOU_SEE = tr("Only you and the organiser can see your stars and your learning.");
/** @type {Record<string, string>} */
export const PAGE_TITLES = {
  stars: tr("Stars"),
  bests: tr("Bests"),
  speeds: trContext("a player's pace", "Speed"),
  climbs: tr("Climbs"),
  learning: tr("Learning"),
  ratings: tr("Ratings"),
  rivals: tr("Head to head"),
  figures: tr("Figures"),
  history: tr("Latest games"),
};
/** @type {Record<string, string>} */
export const PAGE_TOTALS = {
  games: tr("Games"),
  rows: tr("Rows"),
  wins: tr("Wins"),
};
/** @type {(values: {count: string | number}) => string} */
export const PIECES_A_MINUTE = (values) => tr("{count} pieces a minute", values);
/** @type {(values: {level: string | number}) => string} */
export const PLAY_LEVEL = (values) => tr("Play level {level}", values);
/** @type {Record<string, string>} */
export const RATE_NAMES = {
  pps: tr("PPS"),
  apm: tr("APM"),
  app: tr("APP"),
  kpp: tr("KPP"),
  finesse: tr("Finesse"),
};
/** @type {(values: {rules: string | number}) => string} */
export const RULES_BATTLE = (values) => tr("{rules} battle", values);
/** @type {(values: {count: string | number, total: string | number}) => string} */
export const STARS_EARNED = (values) => tr("{count} of {total} stars", values);
/** @type {(values: {count: string | number, level: string | number, total: string | number}) => string} */
export const STARS_OF_LEVEL = (values) => tr("Stars on level {level}: {count} of {total}", values);
/** @type {string} */
export const START_LESSON = tr("Start the lesson");
/** @type {Record<string, string>} */
export const STATISTIC_MEANINGS = {
  pps: tr("pieces placed a second"),
  apm: tr("rows of garbage made a minute"),
  app: tr("rows of garbage made a piece"),
  kpp: tr("keys pressed a piece"),
  finesse: tr("pieces placed with no key wasted"),
};
/** @type {string} */
export const THE_LESSON = tr("The lesson");
/** @type {(values: {name: string | number}) => string} */
export const TITLE_WITH_NAME = (values) => tr("Tetris – {name}", values);
/** @type {string} */
export const TRY_A_DRILL = tr("Try a drill");
/** @type {(values: {value: string | number}) => string} */
export const UP_FROM = (values) => tr("Up from {value}!", values);
