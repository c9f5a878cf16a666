import { h, setText } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { explain } from "../net/http.js";
import { actions, button, iconButton } from "./controls.js";
import { ignoreStrayTaps } from "./stray-taps.js";

ignoreStrayTaps();

/** @param {Child} title @param {Child[]} children */
export function openDialog(title, ...children) {
  closeDialogs();
  const heading = h("h2", "", title);
  const dialog = h("dialog", { "aria-label": heading.textContent });
  dialog.addEventListener("close", () => dialog.remove());
  const close = iconButton("close", t("Close"), () => dialog.close());
  dialog.append(h("div", "dialog-body", h("header", "", heading, close), children));
  // The body fills the dialog, so only the backdrop is pressed as the dialog itself.
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Holds the place of content on its way, so that its dialog can open at once. One that opened
 * late could cover a race that had begun meanwhile.
 * @param {Promise<Element[]>} content @param {string} meanwhile
 */
export function placeholder(content, meanwhile) {
  const notice = h("p", { class: "placeholder muted centred", role: "status" }, meanwhile);
  content.then(
    (elements) => notice.replaceWith(...elements),
    (error) => setText(notice, explain(error)),
  );
  return notice;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {Child} question @param {Child} consequence @param {string} yes
 * @returns {Promise<boolean>} */
export function confirmed(question, consequence, yes, look = "primary") {
  const dialog = openDialog(
    question,
    h("p", "", consequence),
    actions(
      button(t("Cancel"), () => dialog.close(), "", { autofocus: true }),
      button(yes, () => dialog.close("yes"), look),
    ),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/**
 * A dialog that stays open, with the reason, until its answer is accepted.
 * @param {string} title @param {Child} fields @param {string} submitLabel
 * @param {() => Promise<string | undefined>} submit returns a problem, or throws one
 */
export function openForm(title, fields, submitLabel, submit) {
  const problem = h("p", { class: "problem", role: "alert" });
  const send = h("button", "button primary", submitLabel);
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    send.disabled = true;
    const reason = await submit().catch(explain);
    send.disabled = false;
    if (reason) setText(problem, reason);
    else dialog.close();
  };
  const dialog = openDialog(title, h("form", { onsubmit }, fields, problem, actions(send)));
}

/** @param {string} label @param {import("../lib/dom.js").Props} attributes */
export function textField(label, attributes) {
  const input = h("input", {
    type: "text",
    autocomplete: "off",
    spellcheck: "false",
    ...attributes,
  });
  return { input, field: h("label", "field stacked", label, input) };
}
