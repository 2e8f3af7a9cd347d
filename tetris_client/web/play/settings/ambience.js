// The settings for music, vibration, scenery and skins.

import { h } from "../../shared/dom.js";
import { contextOf, pixelRatio, tile } from "../../shared/draw/tiles.js";
import { RANGES, SKINS } from "../../shared/generated/tables.js";
import { tr } from "../../shared/translation.js";
import { segments, slider, toggle } from "../../shared/ui/controls.js";
import { sampleMusic } from "../ambience/music.js";
import { canVibrate, vibrate } from "../ambience/vibration.js";
import { SKIN_NAMES } from "./generated/words.js";

/** @typedef {import("../../shared/settings.js").Settings} Settings */

const SAMPLE = "TOIZ";
/** In CSS pixels. At this size, all the skins fit in one row on a phone. */
const SAMPLE_CELL = 17;

/**
 * Four cells in a skin, above its name.
 * @param {string} skin
 * @param {Settings} settings
 */
function preview(skin, { palette, values }) {
  const size = Math.round(SAMPLE_CELL * pixelRatio());
  /** @param {HTMLCanvasElement} canvas */
  const created = (canvas) => {
    [...SAMPLE].forEach((letter, place) => {
      const picture = tile(letter, size, { ...palette, skin });
      contextOf(canvas).drawImage(picture, (place & 1) * size, (place >> 1) * size);
    });
  };
  const style = { width: `${2 * SAMPLE_CELL}px`, margin: "8px 0 2px" };
  const key = `${values.palette} ${size}`;
  const shape = { width: 2 * size, height: 2 * size, "aria-hidden": "true" };
  return [
    h("canvas", { key, style, created, ...shape }),
    h("small", { style: { margin: "0 -4px 4px", fontSize: "0.75rem" } }, SKIN_NAMES[skin]),
  ];
}

/** @param {Settings} settings */
export function soundSettings(settings) {
  /** @param {number} music */
  function setMusic(music) {
    settings.change({ music });
    sampleMusic(music / 100);
  }
  /** @param {boolean} isOn */
  function setVibration(isOn) {
    settings.change({ vibration: isOn ? "on" : "off" });
    if (isOn) vibrate(["danger"]);
  }
  return [
    slider(tr("Music"), RANGES.music, settings.values.music, setMusic, {
      help: tr("It speeds up as your stack grows"),
    }),
    canVibrate() &&
      toggle(tr("Vibration"), settings.vibrates, setVibration, { help: tr("At the big moments") }),
  ];
}

/** @param {Settings} settings */
export function lookSettings(settings) {
  const { skin, scenery } = settings.values;
  const setScenery = (/** @type {boolean} */ on) => settings.change({ scenery: on ? "on" : "off" });
  const setSkin = (/** @type {string} */ skin) => settings.change({ skin });
  return [
    segments(tr("Blocks"), Object.keys(SKINS), (each) => preview(each, settings), skin, setSkin),
    toggle(tr("Scenery"), scenery === "on", setScenery, { help: tr("It changes with the level") }),
  ];
}
