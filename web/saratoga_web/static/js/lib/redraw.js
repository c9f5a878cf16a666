// Brings elements on the page into line with freshly built ones. A browser's translator rewrites
// text and wraps it in elements of its own, so we compare with what we drew, not with the page.

/**
 * @typedef {object} Drawn
 * @property {string} key nodes with the same key stand for the same thing
 * @property {Map<string, string>} attributes
 * @property {Node[]} children
 */

/** @type {WeakMap<Node, Drawn>} */
const drawings = new WeakMap();
/** @type {WeakMap<Element, Map<string, (event: Event) => unknown>>} */
const listeners = new WeakMap();

/** Adds a listener that a redraw can replace.
 * @param {Element} element @param {string} type @param {(event: Event) => unknown} listener */
export function listen(element, type, listener) {
  listeners.set(element, (listeners.get(element) ?? new Map()).set(type, listener));
  element.addEventListener(type, dispatch);
}

/** @this {Element} @param {Event} event */
function dispatch(event) {
  listeners.get(this)?.get(event.type)?.(event);
}

/** @param {Element} parent @param {Node[]} wanted */
export function redraw(parent, wanted) {
  const drawing = drawingOf(parent);
  const before = drawing.children;
  const spare = before.filter((node) => !wanted.includes(node));
  const after = wanted.map((node) => {
    // A node that was drawn before is used as it is, since the caller keeps a reference to it.
    if (drawings.has(node)) return node;
    const key = keyOf(node);
    const index = spare.findIndex((old) => drawingOf(old).key === key);
    if (index < 0) return node;
    const [old] = spare.splice(index, 1);
    if (old instanceof Element) patch(old, /** @type {Element} */ (node));
    return old;
  });
  after.forEach(drawingOf);
  drawing.children = after;
  /** @param {Node} node @param {number} index */
  const inPlace = (node, index) =>
    node === before[index] && (node instanceof Text || parent.contains(node));
  if (after.length !== before.length || !after.every(inPlace)) arrange(parent, before, after);
}

/** @param {Node} node @returns {Drawn} */
function drawingOf(node) {
  let drawing = drawings.get(node);
  if (!drawing) {
    drawing = { key: keyOf(node), attributes: attributesOf(node), children: [...node.childNodes] };
    drawings.set(node, drawing);
    drawing.children.forEach(drawingOf);
  }
  return drawing;
}

/** @param {Node} node */
function attributesOf(node) {
  const attributes = node instanceof Element ? [...node.attributes] : [];
  return new Map(attributes.map(({ name, value }) => [name, value]));
}

/** @param {Node} node */
function keyOf(node) {
  if (!(node instanceof Element)) return `#${node.nodeValue}`;
  // Once a field has been touched, its attributes no longer set what it shows.
  if (node.matches("input, select, textarea")) return node.outerHTML;
  // A press must never land on a control that has come to mean something else.
  const identity = node.matches("button, a")
    ? (node.getAttribute("aria-label") ?? node.textContent)
    : node.getAttribute("class");
  const given = node.getAttribute("data-key") ?? node.getAttribute("data-player");
  return `${node.tagName} ${given ?? identity}`;
}

/** @param {Element} old @param {Element} fresh */
function patch(old, fresh) {
  const drawing = drawingOf(old);
  const attributes = attributesOf(fresh);
  for (const name of drawing.attributes.keys()) {
    if (!attributes.has(name)) old.removeAttribute(name);
  }
  for (const [name, value] of attributes) {
    if (drawing.attributes.get(name) === value) continue;
    // The content security policy forbids writing `style` as an attribute.
    if (name === "style") /** @type {HTMLElement} */ (old).style.cssText = value;
    else old.setAttribute(name, value);
  }
  drawing.attributes = attributes;
  listeners.delete(old);
  for (const [type, listener] of listeners.get(fresh) ?? []) listen(old, type, listener);
  redraw(old, [...fresh.childNodes]);
}

/** @param {Element} parent @param {Node[]} before @param {Node[]} after */
function arrange(parent, before, after) {
  const focused = document.activeElement;
  const focusedAt = before.findIndex((node) => node.contains(focused));
  for (const node of [...parent.childNodes]) if (!after.includes(node)) node.remove();
  after.forEach((node, index) => {
    const present = parent.childNodes[index] ?? null;
    if (present !== node) parent.insertBefore(node, present);
  });
  if (focusedAt < 0 || document.activeElement === focused) return;
  const heir = focused?.isConnected ? focused : after[focusedAt];
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}
