// The colours of the pieces. A test holds them equal to the window's.

/**
 * @typedef {object} Palette
 * @property {Record<string, string>} cells By the letter that stands for a cell in a well.
 * @property {boolean} patterns Whether each kind of piece also bears a mark of its own.
 */

/** @type {Record<string, Palette>} */
export const PALETTES = {
  standard: {
    cells: {
      I: "#3dd5eb",
      O: "#f7d742",
      T: "#b06bf2",
      S: "#5cd975",
      Z: "#f2596b",
      J: "#5686f7",
      L: "#f79a3d",
      X: "#666f85",
    },
    patterns: false,
  },
  "colour-blind": {
    cells: {
      I: "#56b4e9",
      O: "#f0e442",
      T: "#cc79a7",
      S: "#009e73",
      Z: "#d55e00",
      J: "#0072b2",
      L: "#e69f00",
      X: "#70747c",
    },
    patterns: true,
  },
};

export const TEAM_COLOURS = ["#f2596b", "#6e9cff", "#5cd975", "#f7d742"];
