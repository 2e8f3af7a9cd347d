// How to play, in four pictures, with the controls for this device and the game's words.

import { WellCanvas } from "../../shared/draw/well.js";
import { STATISTICS, TERMS } from "../../shared/glossary.js";
import { isGamepad } from "../../shared/key-names.js";
import { ACTION_LABELS } from "../../shared/keymaps.js";
import { section } from "../../shared/old/controls.js";
import { button, fill, h } from "../../shared/old/dom.js";
import { capitalised } from "../../shared/words.js";
import { connectedPads } from "../input/gamepad.js";
import { BUTTON_ACTIONS, buttonFace } from "../input/touch-buttons.js";

/** Each is a title, a sentence, and a well in which a small letter is a ghost. */
const LESSONS = [
  [
    "Place the pieces",
    "Move and turn each piece as it falls, then drop it.",
    "...TTT.... ....T..... .......... .......... .......... J..ttt..OO JJJStZZ.OO",
  ],
  [
    "Fill rows",
    "A full row disappears. Clear four at once for the most points.",
    ".........I .........I .........I .........I LLSSTTTOOi LSSZZTJOOi LJJJZZJIIi OOLJTSJJZi",
  ],
  [
    "Send garbage",
    "Clear two rows or more, and grey rows rise under a rival. Fill the hole to clear yours.",
    "OO.....SS. OOTTT.SSLL XXX.XXXXXX XXX.XXXXXX XXXXXXX.XX",
  ],
  [
    "Stay below the top",
    "You are out when there is no room for a piece. The last one left wins.",
    "...ZZ..... ....ZZ.... ...LLL.... ..JLOO.S.. ..J.OO.SS. .JJIIII.S. TTT.XXXXXX XTXXXX.XXX",
  ],
];

/** @type {[string, string][]} */
const GESTURES = [
  ["Move", "Drag sideways"],
  ["Turn", "Tap left or right"],
  ["Half turn", "Tap with two fingers"],
  ["Soft drop", "Drag down"],
  ["Hard drop", "Flick down"],
  ["Hold", "Swipe up"],
];

function glossary() {
  const entries = Object.entries({ ...TERMS, ...STATISTICS }).map(([word, meaning]) =>
    h("div", null, h("dt", null, word), h("dd.muted", null, capitalised(meaning))),
  );
  return section("What the words mean", h("dl.legend.glossary", null, ...entries));
}

/**
 * @param {import("../app.js").App} app
 * @returns {import("../../shared/old/dialogs.js").DialogView}
 */
export function helpDialog(app) {
  const { settings } = app;
  const [lessons, legend] = [h("ol.lessons"), h("div.legend")];
  const controls = section(
    "",
    legend,
    button("Change the controls", () => app.openSettings(), "small"),
  );

  /** @returns {[string, [string, (string | Node)[]][]]} A title, and what does each thing. */
  function controlsHere() {
    const keymap = settings.keymap(app.ruleSet.style);
    const touch = matchMedia("(pointer: coarse)").matches ? settings.values.touch : "off";
    if (touch === "gestures") {
      /** @type {Record<string, boolean>} */
      const lacks = { Hold: !keymap.hold, "Half turn": !keymap.half_turn };
      const offered = GESTURES.filter(([name]) => !lacks[name]);
      return ["Gestures", offered.map(([name, how]) => [name, [how]])];
    }
    if (touch === "buttons") {
      const offered = BUTTON_ACTIONS.filter((action) => keymap[action]);
      return ["Buttons", offered.map((action) => [ACTION_LABELS[action], [buttonFace(action)]])];
    }

    return [
      `Keys for ${capitalised(app.ruleSet.name)}`,
      Object.entries(keymap).map(([action, keys]) => [
        ACTION_LABELS[action],
        keys.filter((key) => connectedPads().length > 0 || !isGamepad(key)),
      ]),
    ];
  }

  /** @type {unknown} */
  let shown;
  return {
    title: "How to play",
    wide: true,
    element: h("div.stack", null, lessons, controls, glossary()),
    update() {
      if (shown === settings.values) return;
      shown = settings.values;
      const pictures = LESSONS.map(([title, text, rows]) => {
        const well = new WellCanvas(8);
        well.resize(11);
        well.draw(rows.split(" "), null, { palette: settings.palette });
        well.element.setAttribute("aria-hidden", "true");
        return h(
          "li.card",
          null,
          well.element,
          h("div", null, h("h3", null, title), h("small", null, text)),
        );
      });
      fill(lessons, ...pictures);
      const [title, entries] = controlsHere();
      controls.children[0].textContent = title;
      const lines = entries.map(([label, keys]) =>
        h(
          "div.setting",
          null,
          h("div", null, label),
          h("div.keys", null, ...keys.map((key) => h("kbd", null, key))),
        ),
      );
      fill(legend, ...lines);
    },
  };
}
