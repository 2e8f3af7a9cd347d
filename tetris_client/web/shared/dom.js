/**
 * Views, and the one patcher that makes the page match them.
 *
 * A view is a function from state to a description made with `h`. `mount` ties a view to an element,
 * and `redraw` runs every mounted view again and changes only what differs. So an element keeps its
 * focus, selection and animation. A redraw follows each event that a view handles. Whatever else
 * changes the state calls `redraw`, and a view that shows the time calls `redrawIn`.
 *
 * Text goes in only as text nodes, so no name can become markup.
 */

/**
 * What a view returns. An empty child keeps its place, so `isOn && h(...)` disturbs no sibling.
 * A real node, such as a canvas that is drawn on at each frame, is put in as it is.
 * @typedef {Description | Node | string | null | undefined | false | Children} Child
 * @typedef {{length: number, [index: number]: Child}} Children
 * @typedef {{tag: string, properties: Record<string, any>, children: Child[]}} Description
 */
/**
 * @template {HTMLElement} E
 * @typedef {Partial<Omit<E, "style">> & Record<`${string}-${string}`, string | undefined> & {
 *   key?: string | number, style?: Record<string, string>,
 *   created?: (element: E) => void, patched?: (element: E) => void}} Properties
 * A name with a dash, or `role`, is an attribute. `key` tells the rows of a list apart, and a new
 * key makes a new element. `created` is called once, and `patched` after every patch. An element that
 * is given the very same description again is skipped.
 */

const NOT_PROPERTIES = new Set(["key", "created", "patched", "inputs", "inside"]);
/** The user changes these too, so they are compared with the element and not with the last view. */
const EDITABLE = new Set(["value", "checked", "selectedIndex"]);
/** @type {Record<string, string>} */
const ATTRIBUTES = { className: "class", htmlFor: "for" };
const SVG_TAGS = new Set(["svg", "path"]);

/** @type {WeakMap<Element, Record<string, any>>} */
const propertiesOf = new WeakMap();
/** @type {WeakMap<Element, Map<unknown, ChildNode>>} By key. Other children are left alone. */
const childrenOf = new WeakMap();
/** @type {Map<Element, () => Child>} */
const mounted = new Map();
let isDue = false;
let timer = 0;
let timerAt = Infinity;

/**
 * Describe an element. In `tag.one.two` the words after the dots are classes.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T | `${T}.${string}`} selector
 * @param {Properties<HTMLElementTagNameMap[T]> | null} [properties]
 * @param {Child[]} children
 * @returns {Description}
 */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const className = [...classes, properties?.className].filter(Boolean).join(" ") || undefined;
  return { tag, properties: { ...properties, className }, children };
}

/**
 * Describe an element whose children are described and compared only when `inputs` changes. This
 * keeps a long list cheap. Children that are kept also keep their handlers.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T | `${T}.${string}`} selector
 * @param {Properties<HTMLElementTagNameMap[T]> | null} properties
 * @param {unknown} inputs All that the children depend on. It is compared as JSON.
 * @param {() => Child} inside
 * @returns {Description}
 */
export function memo(selector, properties, inputs, inside) {
  const description = h(selector, properties);
  Object.assign(description.properties, { inputs: JSON.stringify(inputs), inside });
  return description;
}

/**
 * The same description with one more class.
 * @param {string} className
 * @param {Description} description
 * @returns {Description}
 */
export function withClass(className, { tag, properties, children }) {
  const classes = [properties.className, className].filter(Boolean).join(" ");
  return { tag, properties: { ...properties, className: classes }, children };
}

/**
 * A real element, for what is drawn on or measured outside any view.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T | `${T}.${string}`} selector
 * @param {Properties<HTMLElementTagNameMap[T]> | null} [properties]
 * @param {Child[]} children
 */
export function create(selector, properties, ...children) {
  const description = h(selector, properties, ...children);
  const element = document.createElement(/** @type {T} */ (description.tag));
  update(element, description);
  return element;
}

/**
 * Make an element's children match a description. The first patch replaces those that it had.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, ...children) {
  const before = childrenOf.get(parent);
  if (!before) parent.replaceChildren();
  const wanted = keyed(children, "", new Map());
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && focused !== parent && parent.contains(focused);
  let lostRow = false;
  for (const [key, node] of before ?? []) {
    if (wanted.has(key) || node.parentNode !== parent) continue;
    lostRow ||= hadFocus && node.contains(focused) && isRow(node);
    node.remove();
  }
  /** @type {Map<unknown, ChildNode>} */
  const nodes = new Map();
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = before?.get(key) ?? newNode(child);
    nodes.set(key, node);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof child === "string") {
      // A screen reader would say the same text again.
      if (node.nodeValue !== child) node.nodeValue = child;
    } else if (!(child instanceof Node)) update(/** @type {HTMLElement} */ (node), child);
  }
  childrenOf.set(parent, nodes);
  // Moving a row takes the focus from it. If the row has gone, its list takes the focus.
  if (hadFocus && document.activeElement === document.body) {
    if (focused.isConnected) focused.focus({ preventScroll: true });
    else if (lostRow && parent instanceof HTMLElement) {
      parent.tabIndex = -1;
      parent.focus({ preventScroll: true });
    }
  }
}

/**
 * Show a view in an element, now and at every redraw. Returns the function that stops that.
 * @param {Element} parent
 * @param {() => Child} view
 */
export function mount(parent, view) {
  mounted.set(parent, view);
  patch(parent, view());
  return () => void mounted.delete(parent);
}

/**
 * For a small view that can change at any animation frame. Call the result at each frame with the
 * view's arguments: it patches only when one of them has changed.
 * @template {unknown[]} A
 * @param {Element} parent
 * @param {(...values: A) => Child} view
 * @returns {(...values: A) => void}
 */
export function patchOnChange(parent, view) {
  /** @type {A | undefined} */
  let shown;
  return (...values) => {
    if (shown?.every((value, index) => value === values[index])) return;
    shown = values;
    patch(parent, view(...values));
  };
}

/** Run every mounted view again, once, when the code that is running has finished. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    for (const [parent, view] of mounted) patch(parent, view());
  });
}

/**
 * A view calls this each time that it runs, with how long what it shows will hold.
 * @param {number} seconds
 */
export function redrawIn(seconds) {
  const at = performance.now() + seconds * 1000;
  if (at >= timerAt) return;
  clearTimeout(timer);
  timerAt = at;
  timer = setTimeout(
    () => {
      timerAt = Infinity;
      redraw();
    },
    Math.ceil(seconds * 1000),
  );
}

/**
 * @param {Child} label
 * @param {() => void} onclick
 * @param {string} [className] Such as "primary" or "quiet small".
 * @param {Properties<HTMLButtonElement>} [properties]
 */
export function button(label, onclick, className, properties) {
  return h("button", { type: "button", className, onclick: () => onclick(), ...properties }, label);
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
 * The children that are not empty, each under what identifies it from one patch to the next.
 * @param {Child[]} children
 * @param {string} path
 * @param {Map<unknown, Description | Node | string>} found
 */
function keyed(children, path, found) {
  children.forEach((child, index) => {
    if (!child) return;
    if (Array.isArray(child)) keyed(child, `${path}${index}.`, found);
    else if (child instanceof Node) found.set(child, child);
    else if (typeof child === "string") found.set(`${path}${index}`, child);
    else {
      const description = /** @type {Description} */ (child);
      const { key } = description.properties;
      found.set(`${path}${key === undefined ? index : `=${key}`} ${description.tag}`, description);
    }
  });
  return found;
}

/** @param {Node} node */
function isRow(node) {
  return node instanceof Element && propertiesOf.get(node)?.key !== undefined;
}

/** @param {Description | Node | string} child */
function newNode(child) {
  if (child instanceof Node) return /** @type {ChildNode} */ (child);
  if (typeof child === "string") return new Text(child);
  if (!SVG_TAGS.has(child.tag)) return document.createElement(child.tag);
  return document.createElementNS("http://www.w3.org/2000/svg", child.tag);
}

/**
 * @param {HTMLElement} element
 * @param {Description} description
 */
function update(element, { properties, children }) {
  const before = propertiesOf.get(element);
  if (properties === before) return;
  propertiesOf.set(element, properties);
  for (const name in { ...before, ...properties }) {
    const [value, old] = [properties[name], before?.[name]];
    if (value !== old && !NOT_PROPERTIES.has(name) && !EDITABLE.has(name)) {
      setProperty(element, name, value, old);
    }
  }
  if (properties.inside) {
    if (properties.inputs !== before?.inputs) patch(element, properties.inside());
  } else if (children.length || childrenOf.has(element)) patch(element, ...children);
  // A list's value needs its options, and a slider's needs its range.
  for (const name of EDITABLE) {
    const value = properties[name];
    if (value !== undefined && Reflect.get(element, name) !== value)
      Reflect.set(element, name, value);
  }
  if (!before) properties.created?.(element);
  properties.patched?.(element);
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {any} value
 * @param {any} old
 */
function setProperty(element, name, value, old) {
  if (name.startsWith("on")) {
    if (!old) element.addEventListener(name.slice(2), handle);
  } else if (name === "style") {
    for (const part in { ...old, ...value }) {
      if (value?.[part] !== old?.[part]) element.style.setProperty(part, value?.[part] ?? "");
    }
  } else if (value === undefined) element.removeAttribute(ATTRIBUTES[name] ?? name);
  else if (name.includes("-") || name === "role" || element instanceof SVGElement) {
    /** @type {Element} */ (element).setAttribute(ATTRIBUTES[name] ?? name, value);
  } else Reflect.set(element, name, value);
}

/**
 * @this {Element}
 * @param {Event} event
 */
function handle(event) {
  propertiesOf.get(this)?.[`on${event.type}`]?.(event);
  redraw();
}
