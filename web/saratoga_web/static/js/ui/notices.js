import { byId, h } from "../lib/dom.js";

const TOAST_MS = 4000;
const ANNOUNCEMENTS_KEPT = 4;
const element = h("div", { id: "toast", "aria-hidden": "true" });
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
  element.textContent = text;
  // Nothing outside a modal dialog can lie above it. Closing the dialog must not take it along.
  const dialog = document.querySelector("dialog[open]");
  (dialog ?? document.body).append(element);
  dialog?.addEventListener("close", () => element.parentNode && document.body.append(element));
  announce(text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.remove(), TOAST_MS);
}
