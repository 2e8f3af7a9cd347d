/** The pictures on the game's buttons. Each is a path, because fonts differ in their arrows. */

/** @type {Record<string, string>} */
const PATHS = {
  left: "M20 12H5M11 5l-7 7 7 7",
  right: "M4 12h15M13 5l7 7-7 7",
  soft_drop: "M12 4v15M5 13l7 7 7-7",
  turn_left: "M9 7h3a7 7 0 1 1-7 7M12.5 2.5 8 7l4.5 4.5",
  turn_right: "M15 7h-3a7 7 0 1 0 7 7M11.5 2.5 16 7l-4.5 4.5",
  menu: "M5 7h14M5 12h14M5 17h14",
};

/** @param {string} action */
export function icon(action) {
  return pathIcon(PATHS[action]);
}

/**
 * @param {string} path In a square of 24 units.
 * @returns {import("../dom.js").Description}
 */
export function pathIcon(path) {
  return {
    tag: "svg",
    properties: { className: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    children: [{ tag: "path", properties: { d: path }, children: [] }],
  };
}
