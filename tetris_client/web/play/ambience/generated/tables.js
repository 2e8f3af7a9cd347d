/* Generated from the Python by `make generate`. Do not edit. */

export const LANDSCAPE_COUNT = 8;

export const ROWS_A_LANDSCAPE = 10;

export const FADE_SECONDS = 1.5;

/** @type {Record<string, [number, number]>} */
export const VIBRATIONS = {
  lose: [300, 1],
  win: [200, 0.6],
  fall: [180, 0.8],
  danger: [110, 0.5],
  garbage: [70, 0.8],
  big_clear: [40, 0.6],
};
