// The panel that lies over the cards when a game has ended.
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { iconButton } from "../ui/controls.js";
import { holdOffTaps } from "../ui/stray-taps.js";

/** It starts hidden. @param {Child[]} children */
export function resultSheet(...children) {
  const attributes = {
    class: "panel sheet",
    "aria-label": t("Result"),
    tabindex: -1,
    hidden: true,
  };
  const close = iconButton("close", t("Look at the table"), () => {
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

/** Shows it unasked. @param {HTMLElement} sheet */
export function openSheet(sheet) {
  showSheet(sheet);
  holdOffTaps(sheet);
}
