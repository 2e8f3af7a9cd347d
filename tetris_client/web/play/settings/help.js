// How to play, in four pictures, with the controls for this device and the game's words.

import { button, h, memo } from "../../shared/dom.js";
import { WellCanvas } from "../../shared/draw/well.js";
import { isGamepad, keyLabel } from "../../shared/key-names.js";
import { tr, trContext } from "../../shared/translation.js";
import { section } from "../../shared/ui/controls.js";
import { rulesName } from "../../shared/words.js";
import { connectedPads } from "../input/gamepad.js";
import { BUTTON_ACTIONS, buttonFace } from "../input/touch-buttons.js";
import { ACTION_LABELS } from "./generated/words.js";
import { GLOSSARY } from "./glossary.js";

/** Each is a title, a sentence, and a well in which a small letter is a ghost. */
const LESSONS = [
  [
    tr("Place the pieces"),
    tr("Move and turn each piece as it falls, then drop it."),
    "...TTT.... ....T..... .......... .......... .......... J..ttt..OO JJJStZZ.OO",
  ],
  [
    tr("Fill rows"),
    tr("A full row disappears. Clear four at once for the most points."),
    ".........I .........I .........I .........I LLSSTTTOOi LSSZZTJOOi LJJJZZJIIi OOLJTSJJZi",
  ],
  [
    tr("Send garbage"),
    tr("Clear two rows or more, and grey rows rise under a rival. Fill the hole to clear yours."),
    "OO.....SS. OOTTT.SSLL XXX.XXXXXX XXX.XXXXXX XXXXXXX.XX",
  ],
  [
    tr("Stay below the top"),
    tr("You are out when there is no room for a piece. The last one left wins."),
    "...ZZ..... ....ZZ.... ...LLL.... ..JLOO.S.. ..J.OO.SS. .JJIIII.S. TTT.XXXXXX XTXXXX.XXX",
  ],
];

const NEVER_OUT = [
  tr("You are never out"),
  tr("If your pieces reach the top, they are swept away and you go on. You keep what you earned."),
  LESSONS[3][2],
];

/**
 * In these modes, they take the place of the lessons on garbage and going out.
 * @type {Record<string, string[][]>}
 */
const PARTY_LESSONS = {
  climb: [
    [
      tr("Climb the mountain"),
      tr(
        "Each row takes you a metre higher, and several at once take you further. How high can you get before the time is up?",
      ),
      "....O..... ....I..... ...III.... ..JJJJJ... ..JJJJJJ.. .SSSSSSSS. SSSSSSSSSS",
    ],
    NEVER_OUT,
  ],
  boss: [
    [
      tr("Beat the boss together"),
      tr(
        "Every row that anyone clears hurts the boss. When it warns you, clear a row to block its attack.",
      ),
      "T........T .TTTTTTTT. .TOOTTOOT. TTO.TT.OTT TTTTTTTTTT .TT....TT. .TTTTTTTT. .LL....LL.",
    ],
    NEVER_OUT,
  ],
};

/** Each is an action that the rules must have, a label, and the gesture. */
const GESTURES = [
  ["left", tr("Move"), tr("Drag sideways")],
  ["turn_left", trContext("rotating a piece", "Turn"), tr("Tap left or right")],
  ["half_turn", tr("Half turn"), tr("Tap with two fingers")],
  ["soft_drop", tr("Soft drop"), tr("Drag down")],
  ["hard_drop", tr("Hard drop"), tr("Flick down")],
  ["hold", tr("Hold"), tr("Swipe up")],
];

/**
 * @param {import("../app.js").App} app
 * @returns {import("../../shared/ui/dialogs.js").Dialog}
 */
export function helpDialog(app) {
  const { settings } = app;
  const entries = GLOSSARY.map(([word, meaning]) =>
    h("div", null, h("dt", null, word), h("dd.muted", null, meaning)),
  );
  const glossary = section(tr("What the words mean"), h("dl.legend.glossary", null, entries));

  function view() {
    const [title, controls] = controlsHere(app);
    const lines = controls.map(([label, keys]) => {
      const caps = keys.map((key) => h("kbd", null, key));
      return h("div.setting", null, h("div", null, label), h("div.keys", null, caps));
    });
    const ofMode = PARTY_LESSONS[app.match?.setup.mode ?? app.room?.mode ?? ""];
    const taught = ofMode ? [...ofMode, ...LESSONS.slice(0, 2)] : LESSONS;
    const change = button(tr("Change the controls"), () => app.openSettings(), "small");
    return h(
      "div.stack",
      null,
      memo("ol.lessons", null, [settings.values.palette, taught], () =>
        lessons(taught, settings.palette),
      ),
      section(title, h("div.legend", null, lines), change),
      glossary,
    );
  }
  return { title: tr("How to play"), wide: true, view };
}

/**
 * @param {string[][]} taught
 * @param {import("../../shared/generated/tables.js").Palette} palette
 */
function lessons(taught, palette) {
  return taught.map(([title, text, rows]) => {
    const well = new WellCanvas(8);
    well.resize(11);
    well.draw(rows.split(" "), null, { palette });
    well.element.setAttribute("aria-hidden", "true");
    const words = h("div", null, h("h3", null, title), h("small", null, text));
    return h("li.card", null, well.element, words);
  });
}

/**
 * A title, and what does each thing on this device.
 * @param {import("../app.js").App} app
 * @returns {[string, [string, import("../../shared/dom.js").Child[]][]]}
 */
function controlsHere({ settings, ruleSet }) {
  const keymap = settings.keymap(ruleSet.style);
  const touch = matchMedia("(pointer: coarse)").matches ? settings.values.touch : "off";
  if (touch === "gestures") {
    const offered = GESTURES.filter(([action]) => keymap[action]);
    return [tr("Gestures"), offered.map(([, label, how]) => [label, [how]])];
  }
  if (touch === "buttons") {
    const offered = BUTTON_ACTIONS.filter((action) => keymap[action]);
    return [tr("Buttons"), offered.map((action) => [ACTION_LABELS[action], [buttonFace(action)]])];
  }
  const hasPad = connectedPads().length > 0;
  return [
    tr("Keys for {rules}", { rules: rulesName(ruleSet.name) }),
    Object.entries(keymap).map(([action, keys]) => [
      ACTION_LABELS[action],
      keys.filter((key) => hasPad || !isGamepad(key)).map(keyLabel),
    ]),
  ];
}
