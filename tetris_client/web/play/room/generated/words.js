/* Generated from the Python by `make generate`. Do not edit. */

import { tr } from "../../../shared/translation.js";

/** @type {string} */
export const ADD_BOT = tr("Add bot");
/** @type {string} */
export const ALL_ON_ONE_TEAM = tr("Everyone is on one team");
/** @type {string} */
export const CLEAR_HANDICAPS = tr("No handicaps");
/** @type {string} */
export const JUMP_IN = tr("Jump in");
/** @type {string} */
export const MATCH_IS_ON = tr("A match is on");
/** @type {string} */
export const NO_FREE_SEAT = tr("No seat is free");
/** @type {string} */
export const PLAY_WHILE_WAITING = tr("Play while you wait");
/** @type {(values: {ready: string | number, total: string | number}) => string} */
export const READY_BUT_HOST_HOLDS = (values) => tr("{ready} of {total} ready, and the host is holding the start", values);
/** @type {(values: {ready: string | number, total: string | number}) => string} */
export const READY_BUT_ORGANISER_HOLDS = (values) => tr("{ready} of {total} ready, and the organiser is holding the start", values);
/** @type {(values: {ready: string | number, total: string | number}) => string} */
export const READY_COUNT = (values) => tr("{ready} of {total} ready", values);
/** @type {string} */
export const SOMEONE_ELSES_TURN = tr("Someone else's turn");
/** @type {string} */
export const SUGGEST_HANDICAPS = tr("Suggest handicaps");
/** @type {string} */
export const TAKE_SEAT = tr("Take a seat");
/** @type {string} */
export const WAITING_FOR_OPPONENT = tr("Waiting for an opponent…");
/** @type {string} */
export const WAITING_FOR_ORGANISER = tr("Waiting for the organiser");
/** @type {string} */
export const WAITING_FOR_PLAYERS = tr("Waiting for players…");
