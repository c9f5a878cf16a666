// What surrounds the cards, in a race or a lesson.
import { icon } from "../art/icons.js";
import { h } from "../lib/dom.js";
import { button } from "../ui/controls.js";
import { brand } from "../ui/masthead.js";

/** @param {string} title @param {Node} caption @param {Child[]} parts placed by `table.css` */
export function tableFrame(title, caption, ...parts) {
  const head = h("header", "table-head", brand(), h("div", "", h("h1", "", title), caption));
  return h("div", "table felt", head, parts);
}

/** @param {import("../art/icons.js").IconName} name @param {string} label
 * @param {() => unknown} action */
export function tool(name, label, action, { disabled = false, look = "" } = {}) {
  return button([icon(name), h("span", "", label)], action, `tool ${look}`, { disabled });
}
