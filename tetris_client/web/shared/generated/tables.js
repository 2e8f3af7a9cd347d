/* Generated from the Python by `make generate`. Do not edit. */

/** @typedef {{cells: Record<string, string>, patterns: boolean, skin?: string}} Palette */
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

/** @typedef {[string, number, number, number, number, number, number, number]} Coat */
/** @type {Record<string, [number, Coat[]]>} */
export const SKINS = {
  soft: [0.16, [["white", 0, 0, 1, 0.4, 0, 0.3, 0], ["black", 0, 0.72, 1, 0.28, 0, 0, 0.28]]],
  flat: [0, []],
  retro: [0, [["black", 0, 0, 1, 1, 0, 0.4, 0.4], ["own", 0, 0, 0.84, 0.84, 0, 1, 1], ["white", 0.12, 0.12, 0.28, 0.12, 0, 0.85, 0.85], ["white", 0.12, 0.24, 0.12, 0.14, 0, 0.85, 0.85]]],
  gem: [0.08, [["white", 0, 0, 1, 0.6, 0, 0.65, 0], ["black", 0, 0.3, 1, 0.7, 0, 0, 0.55], ["own", 0.19, 0.19, 0.62, 0.62, 0.05, 1, 1]]],
  jelly: [0.42, [["black", 0, 0.55, 1, 0.45, 0, 0, 0.35], ["white", 0.24, 0.1, 0.52, 0.26, 0.13, 0.8, 0.05]]],
};

export const USUAL_SKIN = "soft";

export const TEAM_COLOURS = ["#f2596b", "#6e9cff", "#5cd975", "#f7d742"];

export const SHAPES = {
  I: "0123",
  O: "0145",
  T: "1456",
  S: "1245",
  Z: "0156",
  J: "0456",
  L: "2456",
};

export const PICTURES = {
  logo: ["...T.....L", "JJTTTSS..L", "JOOZSS..LL", "JOOZZ.IIII"],
  alone: ["..TTT..", "...T...", "L.tttOO", "LSStJOO", "LLSSJJJ"],
  robot: ["...Z...", ".XXXXX.", "XXIXIXX", ".XXXXX.", ".XOOOX."],
  friends: ["....O....", ".S.OOO.Z.", "SSS.O.ZZZ", ".S.O.O.Z.", "S.S...Z.Z"],
  swords: ["I.....Z", ".I...Z.", "..I.Z..", "...I...", "O.Z.I.O", ".O...O.", "L.O.O.L"],
  lesson: ["OOO", "..O", ".OO", "...", ".O."],
  practice: [".ZZZ.", "Z...Z", "Z.O.Z", "Z...Z", ".ZZZ."],
  sun: ["O..O..O", "..OOO..", "OOOLOOO", "..OOO..", "O..O..O"],
  arrow: ["...S..", "...SS.", "SSSSSS", "...SS.", "...S.."],
};

/** @type {Record<string, [number, number[][]]>} */
export const EFFECTS = {
  move: [0.12, [[440, 400, 0.025]]],
  turn: [0.15, [[590, 700, 0.035]]],
  hold: [0.22, [[392, 392, 0.035], [523, 523, 0.035]]],
  lock: [0.3, [[200, 130, 0.06]]],
  drop: [0.45, [[190, 60, 0.1]]],
  clear: [0.35, [[523, 523, 0.055], [784, 784, 0.055]]],
  big_clear: [0.4, [[523, 523, 0.055], [659, 659, 0.055], [784, 784, 0.055], [1047, 1047, 0.055]]],
  spin: [0.4, [[622, 622, 0.05], [932, 932, 0.05], [784, 784, 0.05], [1245, 1245, 0.05]]],
  garbage: [0.4, [[150, 95, 0.16]]],
  danger: [0.25, [[880, 880, 0.09], [660, 660, 0.09]]],
  count: [0.25, [[440, 440, 0.09]]],
  go: [0.3, [[880, 880, 0.2]]],
  win: [0.4, [[523, 523, 0.11], [659, 659, 0.11], [784, 784, 0.11], [1047, 1047, 0.11], [1319, 1319, 0.11]]],
  fall: [0.25, [[660, 330, 0.18], [330, 440, 0.1]]],
  zone: [0.35, [[784, 784, 0.08], [988, 988, 0.08], [1175, 1175, 0.08], [1568, 1568, 0.08]]],
  warning: [0.3, [[311, 311, 0.12], [233, 233, 0.12], [311, 311, 0.12], [233, 233, 0.12]]],
  block: [0.35, [[1047, 1047, 0.06], [1568, 1568, 0.06]]],
  strike: [0.5, [[130, 45, 0.3]]],
  lose: [0.4, [[392, 392, 0.15], [330, 330, 0.15], [262, 262, 0.15], [196, 196, 0.15]]],
};

/** @type {Record<string, Record<string, string[]>>} */
export const DEFAULT_KEYMAPS = {
  classic: {
    left: ["Left", "Pad Left"],
    right: ["Right", "Pad Right"],
    soft_drop: ["Down", "Pad Down"],
    hard_drop: ["D", "Enter", "Pad Up"],
    turn_left: ["Up", "Z", "Pad A"],
    turn_right: ["X", "Pad B"],
    aim: ["T", "Pad X"],
    slower: ["-", "Pad LB"],
    faster: ["=", "+", "Pad RB"],
    pause: ["Space", "P"],
    new_game: ["N", "Pad Back"],
    menu: ["Esc", "Pad Start"],
  },
  modern: {
    left: ["Left", "Pad Left"],
    right: ["Right", "Pad Right"],
    soft_drop: ["Down", "Pad Down"],
    hard_drop: ["Space", "Pad Up"],
    turn_left: ["Z", "Ctrl", "Pad A"],
    turn_right: ["Up", "X", "Pad B"],
    half_turn: ["A", "Pad Y"],
    hold: ["C", "Shift", "Pad LB", "Pad RB"],
    aim: ["T", "Pad X"],
    pause: ["P"],
    new_game: ["N", "Pad Back"],
    menu: ["Esc", "Pad Start"],
  },
};

export const DEFAULT_NUMBERS = {
  das: 167,
  arr: 33,
  soft_drop: 20,
  das_cut: 0,
  drop_guard: 117,
  volume: 60,
  music: 0,
  speed: 1,
  countdown: 1.5,
};

/** @type {Record<string, [number, number]>} */
export const RANGES = {
  das: [0, 1000],
  arr: [0, 500],
  soft_drop: [1, 41],
  das_cut: [0, 500],
  drop_guard: [0, 500],
  volume: [0, 100],
  music: [0, 100],
  speed: [1, 20],
  countdown: [0, 1.5],
};
