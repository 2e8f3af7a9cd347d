/** What a game has around it: scenery, music and vibration. */

import { rowsWaiting } from "../../shared/draw/effects.js";
import { OnDemand } from "../on-demand.js";
import { landscapeAt, showLandscape } from "./landscape.js";
import { vibrate } from "./vibration.js";

/** A game fetches it only if the music is on. */
const MUSIC = new OnDemand(() => import("./music.js"));
/** @type {ReturnType<typeof MUSIC.get>} */
let music = null;
let removal = 0;

/**
 * Call this on every frame of a game.
 * @param {import("../../shared/settings.js").Settings} settings
 * @param {import("../../shared/net/client-match.js").ClientMatch} match
 * @param {string[]} sounds Those of the followed board and of the match, on this frame.
 * @param {boolean} isPlaying False while the player only watches.
 */
export function frame(settings, match, sounds, isPlaying) {
  cancelAnimationFrame(removal);
  const { ruleData, seat } = match;
  const view = seat === null ? null : match.confirmed(seat);
  const hasScenery = settings.values.scenery === "on" && !ruleData.mode.party;
  const landscape = view ? landscapeAt(ruleData, view.status) : 0;
  showLandscape(hasScenery ? landscape : null, !settings.reducedMotion);
  if (settings.values.music) music ??= MUSIC.get();
  const isInPlay = view && !view.status.outcome && ["countdown", "running"].includes(match.phase);
  const rows = isInPlay ? view.well.length + rowsWaiting(view.status) : null;
  music?.playMusic(rows, settings.values.music / 100);
  if (sounds.length && isPlaying && settings.vibrates) vibrate(sounds);
}

/** The game's screen has gone. */
export function close() {
  music?.playMusic(null, 0);
  // A game that starts again at once keeps its landscape, with no flash of the bare page.
  removal = requestAnimationFrame(() => showLandscape(null));
}
