/** What a solo game, a battle or a race shows: every board, and the lines above and below them. */

import { h } from "../../shared/dom.js";
import { Scene } from "../../shared/draw/scene.js";
import { tr } from "../../shared/translation.js";
import { header } from "./header.js";
import { sideControls } from "./side-controls.js";
import { splitsOf } from "./splits.js";
import { seatNotes } from "./standing.js";

/** @typedef {import("../../shared/dom.js").Child} Child */
/**
 * @typedef {object} Stage The part of the game's screen that differs between kinds of match.
 * @property {Scene} scene
 * @property {boolean} aims Whether the player chooses whom to attack.
 * @property {() => boolean} isPlaying False while the player only watches.
 * @property {(action: string) => boolean} command Says whether it has dealt with the action.
 * @property {() => void} update
 * @property {() => Child} top
 * @property {(hints: Child) => Child} bottom
 * @property {() => Child} [hint] How to choose whom to watch.
 * @property {() => string} about
 * @property {(time: number, look: import("../../shared/draw/board.js").Look) => string[]} frame
 *   Returns the sounds to play.
 */
/**
 * @typedef {(app: import("../app.js").App,
 *   match: import("../../shared/net/client-match.js").ClientMatch,
 *   openMenu: () => void) => Stage} MakeStage
 */

/** How long a player who is out of a crowd still sees their own board large. */
const OUT_SECONDS = 1.2;

/** @type {MakeStage} */
export function usualStage(app, match, openMenu) {
  const { session } = app;
  const { setup, ruleData } = match;
  const scene = new Scene(setup, ruleData, match.names, match.seat);
  const lines = header(app, match, openMenu);
  const side = sideControls(app, match, scene.controls);
  let playing = match.seat !== null;
  let outAt = Infinity;

  scene.live = true;
  scene.own = match.seat;
  scene.record = match.start.record;
  // A phone sends no click for a touch whose default is prevented.
  scene.element.onpointerup = (event) => {
    const seat = scene.seatAt(event);
    if (!playing && seat >= 0) scene.follow = seat === scene.follow ? null : seat;
  };

  /**
   * Step through the seats, and the view of them all.
   * @param {string} way
   */
  function followNext(way) {
    const { seats } = setup;
    const next = ((scene.follow ?? seats) + (way === "left" ? seats : 1)) % (seats + 1);
    scene.follow = next === seats ? null : next;
  }

  /**
   * The match goes on without a player who is out, so after a moment the others fill the screen.
   * @param {number} time
   */
  function watchOnceOut(time) {
    if (!playing || setup.seats <= 2 || match.end) return;
    if (match.confirmed(match.seat ?? 0)?.status.outcome) outAt = Math.min(outAt, time);
    if (time - outAt < OUT_SECONDS) return;
    playing = false;
    scene.follow = null;
  }

  return {
    scene,
    aims: side.aims,
    isPlaying: () => playing,
    command(action) {
      if (action === "aim") side.nextAim();
      else if (action === "slower") side.changeSpeed(-1);
      else if (action === "faster") side.changeSpeed(1);
      else if (!playing && (action === "left" || action === "right")) followNext(action);
      else return false;
      return true;
    },
    update() {
      scene.names = match.names;
      if (session.room && !match.isSolo) scene.notes = seatNotes(match, session.room);
      lines.update();
    },
    top: lines.top,
    bottom: lines.bottom,
    hint: () => h("span", null, tr("Pick a board to follow it")),
    about: lines.about,
    frame(time, look) {
      watchOnceOut(time);
      scene.target = playing ? match.nextTarget : null;
      scene.split = splitsOf(match).at(-1) ?? null;
      const sounds = scene.update(match.views(), match.tick, time, look, match.end !== null);
      lines.frame(time, scene.wide);
      side.frame(playing);
      return sounds;
    },
  };
}
