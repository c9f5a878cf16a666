import { h } from "../lib/dom.js";

/** Something short for the eye, which a screen reader reads out in full.
 * @param {Child} short @param {string} full */
export function abbreviated(short, full) {
  return [h("span", { class: "short", "aria-hidden": "true" }, short), h("span", "unseen", full)];
}
