import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { button } from "./controls.js";
import { openDialog } from "./dialog.js";
import { toast } from "./notices.js";

/** @param {string} text @param {string} done what to say once it is copied */
export async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Plain http has no clipboard API, and a browser may refuse the use of it.
    if (!copyBySelecting(text)) return offerToCopy(text);
  }
  toast(done);
}

/** @param {string} text */
function copyBySelecting(text) {
  const focused = document.activeElement;
  const scratch = h("textarea", { class: "unseen", readonly: true }, text);
  // Nothing outside a modal dialog can be selected.
  (document.querySelector("dialog[open]") ?? document.body).append(scratch);
  scratch.select();
  const copied = document.execCommand("copy");
  scratch.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

/** @param {string} text */
function offerToCopy(text) {
  const area = h("textarea", { readonly: true, rows: 4, "aria-label": t("Text to copy") }, text);
  openDialog(t("Copy this"), area);
  area.select();
}

/** A link on show, beside a button that copies it. @param {string} label @param {string} url */
export function linkField(label, url) {
  const input = h("input", {
    type: "text",
    dir: "ltr",
    readonly: true,
    value: url,
    "aria-label": label,
  });
  input.addEventListener("focus", () => input.select());
  const copyButton = button(t("Copy link"), () => copy(url, t("Link copied.")));
  return h("div", "link-field", input, copyButton);
}
