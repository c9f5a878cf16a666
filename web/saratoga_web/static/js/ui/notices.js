import { byId, h } from "../lib/dom.js";

const TOAST_MS = 4000;
const ANNOUNCEMENTS_KEPT = 4;
let toastTimer = 0;

/** Speaks to screen readers only. A new line each time, so that a repeat is spoken too.
 * @param {string} text */
export function announce(text) {
  const announcer = byId("announcer");
  announcer.append(h("p", "", text));
  if (announcer.childElementCount > ANNOUNCEMENTS_KEPT) announcer.firstElementChild?.remove();
}

/** @param {string} text */
export function toast(text) {
  const element = byId("toast");
  element.textContent = text;
  // Opened afresh, so that it lies above any dialog.
  element.togglePopover(false);
  element.togglePopover(true);
  announce(text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.togglePopover(false), TOAST_MS);
}
