// A name for this device that its owner would recognise in a list.

import { tr } from "./translation.js";

/** @typedef {[RegExp, string][]} Names The first that fits wins, since browsers name each other. */

/** @type {Names} */
const DEVICES = [
  [/iPhone/, tr("iPhone")],
  [/iPad/, tr("iPad")],
  [/Android.*Mobile/, tr("Android phone")],
  [/Android/, tr("Android tablet")],
  [/CrOS/, tr("Chromebook")],
  [/Windows/, tr("Windows computer")],
  // An iPad calls itself a Mac, and only its touch screen gives it away.
  [/Macintosh/, navigator.maxTouchPoints ? tr("iPad") : tr("Mac")],
  [/Linux/, tr("Linux computer")],
];

/** @type {Names} */
const BROWSERS = [
  [/Edg/, tr("Edge")],
  [/SamsungBrowser/, tr("Samsung Internet")],
  [/Firefox|FxiOS/, tr("Firefox")],
  [/Chrome|CriOS/, tr("Chrome")],
  [/Safari/, tr("Safari")],
];

export function deviceName() {
  const [device = tr("Unknown device"), browser] = [DEVICES, BROWSERS].map(
    (names) => names.find(([pattern]) => pattern.test(navigator.userAgent))?.[1],
  );
  return browser ? tr("{device} ({browser})", { device, browser }) : device;
}
