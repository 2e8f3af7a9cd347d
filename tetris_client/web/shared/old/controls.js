// Labelled form controls. Each has `set`, which shows a value and never calls the handler.

import { fill, h, setText } from "./dom.js";

let ids = 0;

/** An id that no other element has. */
export function newId() {
  ids += 1;
  return `id${ids}`;
}

/**
 * @param {string} label
 * @param {string} help
 * @param {HTMLElement} control
 * @param {HTMLElement[]} more
 */
function settingRow(label, help, control, ...more) {
  control.id = newId();
  const note = h("small", { id: newId() }, help);
  control.setAttribute("aria-describedby", note.id);
  const words = h("div", null, h("label", { htmlFor: control.id }, label), note);
  return { element: h("div.setting", null, words, control, ...more), note };
}

/**
 * A drop-down list.
 * @template T
 * @param {string} label
 * @param {readonly T[]} values
 * @param {(value: T) => string} text
 * @param {(value: T) => void} onChange
 */
export function choice(label, values, text, onChange, help = "") {
  /** @type {readonly T[]} */
  let listed = [];
  const select = h("select", { onchange: () => onChange(listed[select.selectedIndex]) });
  return {
    ...settingRow(label, help, select),
    /** @param {T} value One that is not in the list, as another client can set, is added. */
    set(value, enabled = true) {
      if (!listed.includes(value)) {
        listed = values.includes(value) ? values : [...values, value];
        fill(select, ...listed.map((each) => h("option", null, text(each))));
      }
      const index = listed.indexOf(value);
      if (select.selectedIndex !== index) select.selectedIndex = index;
      select.disabled = !enabled;
    },
  };
}

/**
 * @param {string} label
 * @param {(on: boolean) => void} onChange
 */
export function toggle(label, onChange, help = "") {
  const box = h("input", { type: "checkbox", role: "switch" });
  box.onchange = () => onChange(box.checked);
  return {
    ...settingRow(label, help, box),
    /** @param {unknown} on */
    set(on, enabled = true) {
      box.checked = Boolean(on);
      box.disabled = !enabled;
    },
  };
}

/**
 * A slider, beside a field for the exact number.
 * @param {string} label
 * @param {[number, number]} range
 * @param {(value: number) => void} onChange
 */
export function slider(label, [low, high], onChange, help = "") {
  const limits = { min: String(low), max: String(high) };
  const bar = h("input", { type: "range", ...limits, oninput: () => onChange(bar.valueAsNumber) });
  const field = h("input", { type: "number", ...limits, "aria-label": `${label}, exactly` });
  field.onchange = () => {
    const typed = field.value === "" ? bar.valueAsNumber : Math.round(field.valueAsNumber);
    field.valueAsNumber = Math.max(low, Math.min(high, typed));
    onChange(field.valueAsNumber);
  };
  return {
    ...settingRow(label, help, bar, field),
    /** @param {number} value */
    set(value) {
      bar.valueAsNumber = value;
      if (document.activeElement !== field) field.valueAsNumber = value;
    },
  };
}

/**
 * Radio buttons, drawn as a row of tabs.
 * @template T
 * @param {string} legend
 * @param {readonly T[]} values
 * @param {(value: T) => string} text
 * @param {(value: T) => void} onChange
 */
export function segments(legend, values, text, onChange) {
  const name = newId();
  const radios = values.map((value) =>
    h("input", { type: "radio", name, onchange: () => onChange(value) }),
  );
  const labels = radios.map((radio, n) =>
    h("label", null, radio, h("span", null, text(values[n]))),
  );
  const note = h("small", { id: newId() });
  const parts = [h("legend", null, legend), h("div", null, ...labels), note];
  return {
    element: h("fieldset.segments", { "aria-describedby": note.id }, ...parts),
    /** @param {T} value */
    set(value, remark = "") {
      for (const [n, radio] of radios.entries()) radio.checked = values[n] === value;
      setText(note, remark);
    },
  };
}

/**
 * @param {string} label
 * @param {Partial<HTMLInputElement>} [properties]
 */
export function textField(label, properties) {
  const problem = h("p.problem", { id: newId(), role: "alert" });
  const input = h("input", { type: "text", id: newId(), dir: "auto", autocomplete: "off" });
  Object.assign(input, { spellcheck: false }, properties);
  input.setAttribute("aria-describedby", problem.id);
  const box = h("div", null, input);
  return {
    element: h("div.field", null, h("label", { htmlFor: input.id }, label), box, problem),
    input,
    /** @param {string} text Why what was typed will not do, or nothing. */
    showProblem(text) {
      setText(problem, text);
      input.setAttribute("aria-invalid", String(Boolean(text)));
    },
  };
}

/**
 * @param {() => void} onSubmit
 * @param {import("./dom.js").Child[]} children
 */
export function form(onSubmit, ...children) {
  const element = h("form.stack", { noValidate: true }, ...children);
  element.onsubmit = (event) => {
    event.preventDefault();
    onSubmit();
  };
  return element;
}

/**
 * A titled group, which a screen reader can jump to.
 * @param {string} title
 * @param {import("./dom.js").Child[]} children
 */
export function section(title, ...children) {
  const heading = h("h2", { id: newId() }, title);
  return h("section.card", { "aria-labelledby": heading.id }, heading, ...children);
}
