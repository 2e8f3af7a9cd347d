// Labelled form controls. Each shows the value that it is given, and reports a change to it.

import { h, redraw } from "../dom.js";
import { tr } from "../translation.js";

/** @typedef {import("../dom.js").Child} Child */
/** @typedef {{help?: string, enabled?: boolean}} ControlOptions */

let ids = 0;

/** An id that no other element has. */
export function newId() {
  ids += 1;
  return `id${ids}`;
}

/**
 * Point an attribute of one element at another, which gets an id for it.
 * @param {Element | null} from
 * @param {string} attribute
 * @param {Element | null} to
 */
function link(from, attribute, to) {
  if (!from || !to) return;
  to.id ||= newId();
  from.setAttribute(attribute, to.id);
}

/**
 * The form control that an event came from.
 * @param {Event} event
 */
export function inputOf(event) {
  return /** @type {HTMLInputElement & HTMLSelectElement} */ (event.target);
}

/**
 * @param {string} label
 * @param {string | undefined} help
 * @param {Child[]} controls The label belongs to the first.
 */
function settingRow(label, help, ...controls) {
  /** @param {HTMLElement} row */
  const created = (row) => {
    link(row.querySelector("label"), "for", row.children[1]);
    link(row.children[1], "aria-describedby", row.querySelector("small"));
  };
  const words = h("div", null, h("label", null, label), h("small", null, help));
  return h("div.setting", { key: label, created }, words, ...controls);
}

/**
 * A drop-down list.
 * @template T
 * @param {string} label
 * @param {readonly T[]} values
 * @param {(value: T) => string} text
 * @param {T} value One that is not in the list, as another client can set, is added.
 * @param {(value: T) => void} onChange
 * @param {ControlOptions} [options]
 */
export function choice(label, values, text, value, onChange, { help, enabled = true } = {}) {
  const listed = values.includes(value) ? values : [...values, value];
  const select = h(
    "select",
    {
      selectedIndex: listed.indexOf(value),
      disabled: !enabled,
      onchange: (event) => onChange(listed[inputOf(event).selectedIndex]),
    },
    listed.map((each) => h("option", null, text(each))),
  );
  return settingRow(label, help, select);
}

/**
 * @param {string} label
 * @param {boolean} isOn
 * @param {(isOn: boolean) => void} onChange
 * @param {ControlOptions} [options]
 */
export function toggle(label, isOn, onChange, { help, enabled = true } = {}) {
  const box = h("input", {
    type: "checkbox",
    role: "switch",
    checked: isOn,
    disabled: !enabled,
    onchange: (event) => onChange(inputOf(event).checked),
  });
  return settingRow(label, help, box);
}

/**
 * A slider, beside a field for the exact number.
 * @param {string} label
 * @param {[number, number]} range
 * @param {number} value
 * @param {(value: number) => void} onChange
 * @param {Pick<ControlOptions, "help">} [options]
 */
export function slider(label, [low, high], value, onChange, { help } = {}) {
  const limits = { min: String(low), max: String(high) };
  const bar = h("input", {
    type: "range",
    ...limits,
    value: String(value),
    oninput: (event) => onChange(inputOf(event).valueAsNumber),
  });
  const field = h("input", {
    type: "number",
    ...limits,
    "aria-label": tr("{setting}, exactly", { setting: label }),
    onchange(event) {
      const input = inputOf(event);
      const typed = input.value === "" ? value : Math.round(input.valueAsNumber);
      input.valueAsNumber = Math.max(low, Math.min(high, typed));
      onChange(input.valueAsNumber);
    },
    patched(input) {
      // A number that is half typed is left alone.
      if (document.activeElement !== input) input.valueAsNumber = value;
    },
  });
  return settingRow(label, help, bar, field);
}

/**
 * Radio buttons, drawn as a row of tabs.
 * @template T
 * @param {string} legend No other group on the page may have it.
 * @param {readonly T[]} values
 * @param {(value: T) => Child} text
 * @param {T} value
 * @param {(value: T) => void} onChange
 * @param {{help?: string, hidesLegend?: boolean}} [options]
 */
export function segments(legend, values, text, value, onChange, { help, hidesLegend } = {}) {
  /** @param {T} each */
  const segment = (each) => {
    const onchange = () => onChange(each);
    const radio = h("input", { type: "radio", name: legend, checked: each === value, onchange });
    return h("label", null, radio, h("span", null, text(each)));
  };
  return h(
    "fieldset.segments",
    { key: legend, created: (group) => link(group, "aria-describedby", group.lastElementChild) },
    h(hidesLegend ? "legend.unseen" : "legend", null, legend),
    h("div", null, values.map(segment)),
    h("small", null, help),
  );
}

/** What is typed into a labelled field, and what is wrong with it. Make it outside the view. */
export class TextField {
  value;
  /** Why what was typed will not do, or nothing. */
  problem = "";
  /** @type {(() => void) | undefined} */
  onInput;
  #label;
  #properties;
  #id = newId();
  #wantsFocus = false;

  /**
   * @param {string} label
   * @param {import("../dom.js").Properties<HTMLInputElement>} [properties]
   */
  constructor(label, { value = "", ...properties } = {}) {
    this.value = value;
    this.#label = label;
    this.#properties = properties;
  }

  /** The field takes the focus when it is next drawn. */
  focus() {
    this.#wantsFocus = true;
    redraw();
  }

  /**
   * @param {import("../dom.js").Properties<HTMLInputElement>} [properties] For this drawing.
   * @param {Child[]} beside What stands next to the box, such as a button.
   */
  view(properties, ...beside) {
    const id = this.#id;
    const input = h("input", {
      type: "text",
      id,
      dir: "auto",
      autocomplete: "off",
      spellcheck: false,
      "aria-describedby": `${id}-problem`,
      "aria-invalid": String(Boolean(this.problem)),
      ...this.#properties,
      ...properties,
      value: this.value,
      oninput: (event) => {
        this.value = inputOf(event).value;
        this.onInput?.();
      },
      patched: (element) => {
        if (this.#wantsFocus) element.focus();
        this.#wantsFocus = false;
      },
    });
    return h(
      "div.field",
      { key: id },
      h("label", { htmlFor: id }, this.#label),
      h("div", null, input, beside),
      h("p.problem", { id: `${id}-problem`, role: "alert" }, this.problem),
    );
  }
}

/**
 * @param {() => void} onSubmit
 * @param {Child[]} children
 */
export function form(onSubmit, ...children) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    onSubmit();
  };
  return h("form.stack", { noValidate: true, onsubmit }, ...children);
}

/**
 * A titled group, which a screen reader can jump to.
 * @param {string} title
 * @param {Child[]} children
 */
export function section(title, ...children) {
  /** @param {HTMLElement} card */
  const created = (card) => link(card, "aria-labelledby", card.firstElementChild);
  return h("section.card", { created }, h("h2", null, title), ...children);
}
