import { icon } from "../art/icons.js";
import { h } from "../lib/dom.js";
import { explain } from "../net/http.js";
import { toast } from "./notices.js";

/** @typedef {import("../lib/dom.js").Props} Props */

/** By element, because a redraw gives a button a new listener. @type {WeakSet<Element>} */
const busy = new WeakSet();

/**
 * A button that ignores presses while its action is under way, and shows why if it fails.
 * @param {Child} label @param {() => unknown} action
 * @param {string} [look] classes, such as `primary` or `quiet`
 * @param {Props} [attributes]
 */
export function button(label, action, look = "", attributes = {}) {
  /** @param {{currentTarget: Element}} event */
  const onclick = async ({ currentTarget: pressed }) => {
    if (busy.has(pressed)) return;
    busy.add(pressed);
    try {
      await action();
    } catch (error) {
      toast(explain(error));
    } finally {
      busy.delete(pressed);
    }
  };
  return h("button", { type: "button", class: `button ${look}`, onclick, ...attributes }, label);
}

/** @param {import("../art/icons.js").IconName} name @param {string} label
 * @param {() => unknown} action @param {Props} [attributes] */
export function iconButton(name, label, action, attributes = {}) {
  const named = { "aria-label": label, title: label, ...attributes };
  return button(icon(name), action, "quiet square", named);
}

/** A link that looks like a button. @param {Child} label @param {string} href */
export function linkButton(label, href, look = "") {
  return h("a", { class: `button ${look}`, href }, label);
}

/** @param {Child} label @param {string} href */
export function link(label, href) {
  return h("a", { href }, label);
}

/** @param {string} title @param {Child[]} children */
export function panel(title, ...children) {
  return h("section", "panel", h("h2", "", title), children);
}

/** @param {Child[]} buttons */
export function actions(...buttons) {
  return h("div", "actions", buttons);
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} onChange */
export function checkbox(label, checked, onChange) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => onChange(target.checked);
  return h("label", "field", label, h("input", { type: "checkbox", checked, onchange }));
}

/**
 * @param {string} label @param {Record<string, string>} options labels by value
 * @param {string | number} chosen @param {(value: string) => unknown} onChange
 */
export function chooser(label, options, chosen, onChange) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => onChange(target.value);
  const choices = Object.entries(options).map(([value, text]) =>
    h("option", { value, selected: value === String(chosen) }, text),
  );
  return h("label", "field", label, h("select", { onchange, "aria-label": label }, choices));
}

/**
 * A table whose first row names its columns. A heading's class goes to its whole column.
 * @param {string} label
 * @param {[heading: string, look?: string][]} columns
 * @param {{cells: Child[], mine?: boolean}[]} rows
 */
export function dataTable(label, columns, rows) {
  const headings = columns.map(([text, look]) =>
    h("th", { scope: "col", class: look ?? null }, text),
  );
  const body = rows.map(({ cells, mine }) =>
    h(
      "tr",
      mine ? "mine" : "",
      cells.map((cell, index) => h("td", columns[index][1], cell)),
    ),
  );
  const attributes = { class: "data", "aria-label": label };
  return h("table", attributes, h("thead", "", h("tr", "", headings)), h("tbody", "", body));
}

/** A large figure over its caption. @param {Child} figure @param {string} caption */
export function stat(figure, caption) {
  return h("div", "stat", h("strong", "", figure), " ", h("span", "", caption));
}
