// What the game's own words mean, for those who are new to it.

/** A test holds these equal to the window's. */
export const STATISTICS = {
  PPS: "pieces placed a second",
  APM: "rows of garbage made a minute",
  APP: "rows of garbage made a piece",
  KPP: "keys pressed a piece",
  Finesse: "pieces placed with no key wasted",
  B2B: "quads and spins in a row",
};

export const TERMS = {
  Well: "the box that the pieces fall into",
  "Soft drop": "make the piece fall faster",
  "Hard drop": "send the piece straight down, where it stays",
  Hold: "put the piece aside for later",
  Aim: "choose which rival gets your garbage",
  KO: "a rival who went out after your garbage",
  Quad: "four rows cleared at once",
  Combo: "clearing rows with one piece after another",
  Bag: "all seven pieces come before any comes again",
  "Wall kick": "a piece with no room to turn is nudged to where it has",
  Spin: "turning a piece into a tight gap. A T-spin is one with the T",
  Surge: "extra garbage that is sent when a long B2B ends",
};
