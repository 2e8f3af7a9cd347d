// Building and updating the page. Text goes in only as text nodes, so no name can become markup.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * An element. In `tag.one.two` the words after the dots are classes. A property whose name has a
 * dash, or is `role`, is set as an attribute.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T | `${T}.${string}`} selector
 * @param {Partial<HTMLElementTagNameMap[T]> & Record<`${string}-${string}`, string> | null} [properties]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(/** @type {T} */ (tag));
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (name.includes("-") || name === "role") element.setAttribute(name, String(value));
    else Reflect.set(element, name, value);
  }
  fill(element, ...children);
  return element;
}

/**
 * Replace an element's children, leaving out those that are empty.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * @param {Child} label
 * @param {() => void} onclick
 * @param {string} [classes] Such as "primary" or "quiet small".
 */
export function button(label, onclick, classes = "") {
  return h("button", { type: "button", className: classes, onclick: () => onclick() }, label);
}

/**
 * A player's text, whose direction does not spread to the words around it.
 * @param {string} text
 */
export function bdi(text) {
  return h("bdi", null, text);
}

/**
 * The same for a player's text that goes inside a string.
 * @param {string} text
 */
export function isolated(text) {
  return `\u2068${text}\u2069`;
}

/**
 * Text that is the same is left alone, so that a screen reader does not say it again. Other text
 * goes into the node that is there, since a new node would have styles worked out afresh.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  const { firstChild, lastChild } = node;
  if (text && firstChild instanceof Text && firstChild === lastChild) {
    if (firstChild.data !== text) firstChild.data = text;
  } else if (node.textContent !== text) node.textContent = text;
}

/**
 * Unlike a disabled control, this keeps the focus. Its handler has to check for itself.
 * @param {Element} control
 * @param {boolean} available
 */
export function setAvailable(control, available) {
  control.setAttribute("aria-disabled", String(!available));
}

/**
 * Keeps an element's children in step with a list. A row stays for as long as its key does, so it
 * keeps the focus, and it is filled again only when its item has changed.
 * @template T
 * @param {HTMLElement} parent
 * @param {(item: T) => string} keyOf
 * @param {(item: T) => {element: HTMLElement, show: (item: T) => void}} makeRow
 * @returns {(items: readonly T[]) => void}
 */
export function keyedList(parent, keyOf, makeRow) {
  /** @type {Map<string, ReturnType<typeof makeRow> & {shown?: string}>} */
  const rows = new Map();
  return (items) => {
    const focused = document.activeElement;
    const hadFocus = focused instanceof HTMLElement && parent.contains(focused);
    const keys = new Set(items.map(keyOf));
    for (const [key, row] of rows) {
      if (!keys.has(key)) {
        row.element.remove();
        rows.delete(key);
      }
    }
    let next = parent.firstChild;
    for (const item of items) {
      const row = rows.get(keyOf(item)) ?? { ...makeRow(item), shown: "" };
      rows.set(keyOf(item), row);
      const shown = JSON.stringify(item);
      if (row.shown !== shown) row.show(item);
      row.shown = shown;
      if (row.element === next) next = next.nextSibling;
      else parent.insertBefore(row.element, next);
    }
    // Moving a row takes the focus from it. If the row has gone, the list takes its place.
    if (hadFocus && document.activeElement !== focused) {
      parent.tabIndex = -1;
      (focused.isConnected ? focused : parent).focus({ preventScroll: true });
    }
  };
}
