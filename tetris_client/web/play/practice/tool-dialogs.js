// The tools that are one step further in: gravity, variants, the queue, garbage and fumen.

import { button, h } from "../../shared/dom.js";
import { GARBAGE_ROWS, LONGEST_QUEUE, MAX_FUMEN_BYTES } from "../../shared/generated/practice.js";
import { say, tr } from "../../shared/translation.js";
import { form, segments, slider, TextField, toggle } from "../../shared/ui/controls.js";
import { toast } from "../../shared/ui/messages.js";
import {
  CLEAR_THE_BOARD,
  QUEUE_HELP,
  QUEUE_HELP_WITH_HOLD,
  SET_THE_QUEUE,
  TYPE_A_QUEUE,
} from "./generated/words.js";

/** @typedef {import("./panels.js").Practice} Practice */
/** @typedef {import("../../shared/ui/dialogs.js").Dialog} Dialog */

/** @type {(practice: Practice) => Dialog} */
export function toolsDialog(practice) {
  const { app, remote, requests } = practice;
  let { speed } = remote.state.status;
  /** @type {(label: string, make: (practice: Practice) => Dialog) => import("../../shared/dom.js").Child} */
  const opens = (label, make) =>
    button(
      label,
      () => {
        app.dialogs.closeAll();
        app.dialogs.open(make(practice));
      },
      "small",
    );

  /** @param {number} number */
  function setSpeed(number) {
    speed = number;
    requests.use("speed", { number });
  }

  function editingView() {
    const garbage = GARBAGE_ROWS.map((number) =>
      button(`+${number}`, () => requests.use("garbage", { number }), "small closes"),
    );
    return [
      h(
        "div.row",
        null,
        opens(TYPE_A_QUEUE, queueDialog),
        button(CLEAR_THE_BOARD, () => requests.use("clear"), "small closes"),
      ),
      h("fieldset", null, h("legend", null, tr("Garbage rows")), h("div.row", null, garbage)),
    ];
  }

  function view() {
    const { variants, variant, gravity, editable } = remote.state;
    const chosen = variants.find(({ value }) => value === variant);
    /** @param {(typeof variants)[number]} each */
    const choose = (each) => {
      requests.use("variant", { text: each.value });
      app.dialogs.closeAll();
    };
    const setGravity = (/** @type {boolean} */ on) =>
      requests.use("gravity", { number: Number(on) });
    return h(
      "div.stack.practice-tools",
      null,
      chosen && segments(tr("Which kind"), variants, ({ label }) => say(label), chosen, choose),
      toggle(tr("Pieces fall by themselves"), gravity, setGravity),
      gravity && slider(tr("Speed"), app.catalog.limits.speeds, speed, setSpeed),
      editable && editingView(),
      h(
        "div.row",
        null,
        opens(tr("Copy as a fumen"), copyDialog),
        editable && opens(tr("Paste a fumen"), pasteDialog),
      ),
      button(tr("Settings"), () => app.openSettings(), "small"),
    );
  }
  return { title: tr("More tools"), view };
}

/**
 * Asks for a text that changes the board. It stays, with the server's reason, until that has changed.
 * @param {Practice} practice
 * @param {{tool: string, title: string, help: string, verb: string, field: TextField}} words
 * @returns {Dialog}
 */
function textDialog({ app, remote }, { tool, title, help, verb, field }) {
  let isOpen = true;
  /** @type {string | null} */
  let askedOn = null;

  function submit() {
    const text = field.value.trim();
    // The server would hang up on a message that is larger than a frame.
    const isLong = new TextEncoder().encode(JSON.stringify(text)).length > MAX_FUMEN_BYTES;
    field.problem = isLong ? tr("That is too long for a browser. The window can open it.") : "";
    if (isLong) return;
    askedOn = remote.state.board;
    app.ask({ type: "use_tool", tool, text }, (why) => {
      if (isOpen) field.problem = why;
      else toast(why);
    });
  }

  return {
    title,
    view: () =>
      form(
        submit,
        field.view({ autofocus: true }),
        h("small", null, help),
        h("button.primary", null, verb),
      ),
    isOver: () => askedOn !== null && askedOn !== app.session.practice?.board,
    close() {
      isOpen = false;
    },
  };
}

/** @type {(practice: Practice) => Dialog} */
export function queueDialog(practice) {
  const typing = { maxLength: 3 * LONGEST_QUEUE, autocapitalize: "characters" };
  return textDialog(practice, {
    tool: "queue",
    title: TYPE_A_QUEUE,
    help: practice.remote.ruleData.rules.hold ? QUEUE_HELP_WITH_HOLD : QUEUE_HELP,
    verb: SET_THE_QUEUE,
    field: new TextField(tr("Pieces, such as TILJ"), typing),
  });
}

/** @type {(practice: Practice) => Dialog} */
function pasteDialog(practice) {
  return textDialog(practice, {
    tool: "paste",
    title: tr("Paste a fumen"),
    help: tr("A fumen is a board written as text. A link that holds one will do."),
    verb: tr("Put it on the board"),
    field: new TextField(tr("Fumen"), { autocapitalize: "none" }),
  });
}

/**
 * A page on plain HTTP has no clipboard API, so the text is selected in a box and copied from there.
 * @type {(practice: Practice) => Dialog}
 */
function copyDialog({ remote, requests }) {
  /** @type {HTMLTextAreaElement} */
  let box;
  requests.use("copy");

  function copy() {
    box.focus();
    box.setSelectionRange(0, box.value.length);
    toast(document.execCommand("copy") ? tr("Copied.") : tr("Copy the selected text yourself."));
  }

  function view() {
    const { fumen } = remote.state;
    const text = h("textarea.fumen", {
      value: fumen,
      readOnly: true,
      rows: 4,
      "aria-label": tr("Fumen"),
      created(element) {
        box = element;
      },
    });
    return h(
      "div.stack",
      null,
      text,
      h("small", null, tr("This text holds the board and its pieces. A friend can paste it.")),
      button(tr("Copy"), copy, "primary", { disabled: !fumen }),
    );
  }
  return { title: tr("Copy as a fumen"), view };
}
