// The panel that lies over the cards when a game has ended.
import { h } from "../lib/dom.js";
import { iconButton } from "../ui/controls.js";

const IGNORES_TAPS_MS = 600;

/** It starts hidden. @param {Child[]} children */
export function resultSheet(...children) {
  const attributes = { class: "panel sheet", "aria-label": "Result", tabindex: -1, hidden: true };
  const close = iconButton("close", "Look at the table", () => {
    sheet.hidden = true;
  });
  const sheet = h("section", attributes, close, children);
  return sheet;
}

/** @param {HTMLElement} sheet */
export function showSheet(sheet) {
  sheet.hidden = false;
  sheet.focus({ preventScroll: true });
}

/** Shows it unasked. It opens where a finger was playing, and the next tap was meant for the cards.
 * @param {HTMLElement} sheet */
export function openSheet(sheet) {
  showSheet(sheet);
  sheet.classList.add("arriving");
  setTimeout(() => sheet.classList.remove("arriving"), IGNORES_TAPS_MS);
}
