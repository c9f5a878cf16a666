import { listen, redraw } from "./redraw.js";

/** @typedef {Record<string, string | number | boolean | null | ((event: any) => unknown)>} Props */

/**
 * Builds an element. Strings become text nodes, so nothing a player types is ever parsed.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Props} [props] a class list, or attributes and `on…` listeners
 * @param {Child[]} children
 */
export function h(tag, props, ...children) {
  return furnish(document.createElement(tag), props, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Props} [props]
 * @param {Child[]} children
 */
export function svg(tag, props, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {string | Props | undefined} props
 * @param {Child[]} children
 */
function furnish(element, props, children) {
  const all = typeof props === "string" ? { class: props || null } : (props ?? {});
  for (const [name, value] of Object.entries(all)) {
    if (typeof value === "function") listen(element, name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null) element.setAttribute(name, String(value));
  }
  element.append(...toNodes(children));
  return element;
}

/** @param {Child[]} children @returns {Node[]} */
function toNodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return toNodes(child);
    if (child instanceof Node) return [child];
    return child || child === 0 ? [new Text(String(child))] : [];
  });
}

/**
 * Makes `parent` hold `children`, keeping the elements that it has, so that a live update costs
 * nobody their focus, selection or half-made click. Do not change its children in any other way.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function update(parent, ...children) {
  redraw(parent, toNodes(children));
}

/** Writes only a change: rewriting the same text makes screen readers repeat it.
 * @param {Element} element @param {string} text */
export const setText = (element, text) => update(element, text);

/** @param {string} id an element of the shell */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
